#pragma once

#include <wits/aim/intercept.hpp>
#include <wits/aim/motion.hpp>

namespace wits::inline WITS_AXES {

/// Under gravity a target can be hit by a flat shot or by a lob.
enum class Arc : std::uint8_t {
    low,  ///< the first meeting
    high, ///< the last meeting
};

/// How a gun's shots fly.
template <Real T = float>
struct Ballistics {
    T muzzleSpeed = 50;            ///< m/s
    bool inheritsVelocity = false; ///< whether the shooter's velocity adds to the shot's
    T gravity = 0;                 ///< m/s², downward
    T drag = 0;                    ///< 1/s; slows the shot by this times its velocity
    Arc arc = Arc::low;            ///< matters only under gravity
    T delay = 0;                   ///< s between the decision to fire and the shot leaving
    std::optional<T> range{};      ///< m from the muzzle to the meeting point, at most
    T longestFlight = 120;         ///< s

    void fields(auto&& field) {
        field("muzzleSpeed", muzzleSpeed, Unit::metresPerSecond, aboveZero);
        field("inheritsVelocity", inheritsVelocity);
        field("gravity", gravity, Unit::metresPerSecondSquared);
        field("drag", drag, Unit::perSecond, atLeast(0));
        field("arc", arc);
        field("delay", delay, Unit::seconds, atLeast(0));
        field("range", range, Unit::metres, atLeast(0));
        field("longestFlight", longestFlight, Unit::seconds, aboveZero);
    }
};

/// The speed that an impulse (N·s) gives a shot of this mass (kg); 0 unless the mass is positive.
template <Real T>
T muzzleSpeedFrom(T impulse, Scalar<T> mass) {
    return mass > 0 && isFinite(impulse / mass) ? impulse / mass : 0;
}

namespace detail {

/// What linear drag has left, after some time, of a unit velocity and of a unit acceleration.
struct Damped {
    double speed = 1;  // of a shot that left at unit speed
    double travel = 0; // of that shot; also the speed gained from a unit acceleration
    double fall = 0;   // the distance gained from that acceleration
};

inline Damped damped(double drag, double time) {
    const double decay = drag * time;
    if (decay < 0.01) { // the closed form cancels here
        const double fall = squared(time) * factorialSeries<6, 2, 1>(-decay);
        const double travel = time - drag * fall;
        return {1 - drag * travel, travel, fall};
    }
    const double speed = exponential(-decay);
    const double travel = (1 - speed) / drag;
    return {speed, travel, (time - travel) / drag};
}

/// At any time, the shots fired in all directions lie on one sphere, which grows, drifts and
/// falls. A shot hits when the target is on that sphere.
struct ShotSphere {
    Motion<double> target{}; // from the muzzle, `delay` before the shot leaves
    double delay = 0;
    glm::dvec3 inherited{0};
    glm::dvec3 gravity{0};
    double muzzleSpeed = 0;
    double drag = 0;

    struct Gap {
        glm::dvec3 offset{0}; // from the sphere's centre to the target
        double size = 0;      // from its surface
        double rate = 0;
    };

    Gap gapAt(double time) const {
        const Damped shot = damped(drag, time);
        const Motion<double> then = target.after(delay + time);
        const glm::dvec3 offset = then.position - inherited * shot.travel - gravity * shot.fall;
        const glm::dvec3 drift = then.velocity - inherited * shot.speed - gravity * shot.travel;
        return {offset, length(offset) - muzzleSpeed * shot.travel,
                dot(withLength(offset, 1), drift) - muzzleSpeed * shot.speed};
    }

    /// The gap never bends toward zero faster than this.
    double hardestBend() const {
        return length(cross(target.turn, target.velocity)) + length(target.acceleration) +
               length(gravity - inherited * drag);
    }

    /// The meeting nearest to time `from`, on the way to time `to`. Each step is as long as it can
    /// be without jumping a meeting; close to one, that is Newton's method.
    std::optional<double> firstMeeting(double from, double to) const {
        constexpr int mostSteps = 200;
        const double bend = hardestBend();
        const double way = to > from ? 1 : -1;
        double time = from;
        for (int step = 0; step < mostSteps && (to - time) * way >= 0; ++step) {
            const Gap gap = gapAt(time);
            if (!isFinite(gap.size + gap.rate)) break;
            if (std::abs(gap.size) <= 1e-10 * length(gap.offset)) return time;
            const double closing = -gap.rate * way;
            if (gap.size < 0 || (closing <= 0 && bend == 0)) break;
            const double root = std::sqrt(squared(closing) + 2 * bend * gap.size);
            time += way * (closing > 0 ? 2 * gap.size / (root + closing) : (root - closing) / bend);
        }
        return std::nullopt;
    }

    std::optional<double> flightTime(Arc arc, double longest) const {
        if (arc == Arc::high && lengthSquared(gravity) > 0) return firstMeeting(longest, 0);
        if (drag > 0 || hardestBend() > 0) return firstMeeting(0, longest);
        const auto time =
            meetingTime(target.after(delay).position, target.velocity - inherited, muzzleSpeed);
        return time && *time <= longest ? time : std::nullopt;
    }
};

template <Real T>
bool canFly(const Ballistics<T>& shot) {
    return isFinite(shot.muzzleSpeed + shot.gravity + shot.drag + shot.delay + shot.longestFlight +
                    shot.range.value_or(T(0))) &&
           shot.muzzleSpeed > 0 && shot.drag >= 0 && shot.delay >= 0 && shot.longestFlight > 0;
}

} // namespace detail

/// Where a shot is, `time` seconds after it left `origin` at `velocity`.
template <Real T>
Vec3<T> shotPosition(const Vec3<T>& origin, const Vec3<T>& velocity, const Ballistics<T>& shot,
                     Scalar<T> time) {
    const auto flown = detail::damped(static_cast<double>(shot.drag), static_cast<double>(time));
    return origin + (velocity * static_cast<T>(flown.travel) -
                     upAxis<T>() * (shot.gravity * static_cast<T>(flown.fall)));
}

/// The earliest meeting (for a high arc, the last) of a shot with a target, if there is one.
template <Real T>
std::optional<Intercept<T>> intercept(const Motion<T>& shooter, const Ballistics<T>& shot,
                                      const Motion<T>& target) {
    if (!isFinite(shooter) || !isFinite(target) || !detail::canFly(shot)) return std::nullopt;
    const auto delay = static_cast<double>(shot.delay);
    const Motion<double> muzzle = detail::inDouble(shooter).after(delay);
    Motion<double> fromMuzzle = detail::inDouble(target);
    fromMuzzle.position -= muzzle.position;

    const detail::ShotSphere sphere{fromMuzzle,
                                    delay,
                                    shot.inheritsVelocity ? muzzle.velocity : glm::dvec3(0),
                                    upAxis<double>() * -static_cast<double>(shot.gravity),
                                    static_cast<double>(shot.muzzleSpeed),
                                    static_cast<double>(shot.drag)};
    const auto time = sphere.flightTime(shot.arc, static_cast<double>(shot.longestFlight));
    if (!time) return std::nullopt;

    const glm::dvec3 reach = fromMuzzle.after(delay + *time).position;
    if (shot.range && length(reach) > static_cast<double>(*shot.range)) return std::nullopt;
    return detail::interceptAlong<T>(sphere.gapAt(*time).offset, muzzle.position + reach, *time);
}

} // namespace wits::inline WITS_AXES
