#pragma once

#include <wits/core/fields.hpp>
#include <wits/math/vector.hpp>

namespace wits::inline WITS_AXES {

/// How something moves: along a line, a parabola, a circle or a helix.
template <Real T = float>
struct Motion {
    Vec3<T> position{0};     ///< m
    Vec3<T> velocity{0};     ///< m/s
    Vec3<T> acceleration{0}; ///< m/s², besides the turn; fixed in the world, as gravity is
    Vec3<T> turn{0};         ///< rad/s about its axis; accelerates by `cross(turn, velocity)`

    /// The same motion `time` seconds later, or earlier if that is negative.
    Motion after(T time) const {
        Motion later{position + (velocity + acceleration * (time / 2)) * time,
                     velocity + acceleration * time, acceleration, turn};
        const T rate = length(turn);
        if (!detail::isUsableSquare(rate * rate)) return later;

        const Vec3<T> inward = cross(turn, velocity) / rate;
        const Vec3<T> backward = cross(turn, inward) / rate;
        const SineCosine<T> half = sineCosine(rate * time / 2);
        const T across = 2 * half.sine * half.cosine;
        const T fallen = 2 * half.sine * half.sine; // 1 - cosine, without the cancellation
        later.position += inward * (fallen / rate) + backward * (time - across / rate);
        later.velocity += inward * across + backward * fallen;
        return later;
    }

    void fields(auto&& field) {
        field("position", position, Unit::point);
        field("velocity", velocity, Unit::metresPerSecond);
        field("acceleration", acceleration, Unit::metresPerSecondSquared);
        field("turn", turn, Unit::radiansPerSecond);
    }
};

/// False if any number in it is NaN or infinite.
template <Real T>
bool isFinite(const Motion<T>& motion) {
    return isFinite(motion.position + motion.velocity + motion.acceleration + motion.turn);
}

namespace detail {

template <Real T>
Motion<double> inDouble(const Motion<T>& motion) {
    return {glm::dvec3(motion.position), glm::dvec3(motion.velocity),
            glm::dvec3(motion.acceleration), glm::dvec3(motion.turn)};
}

/// The turn and the steady acceleration together, at this instant.
template <Real T>
Vec3<T> wholeAcceleration(const Motion<T>& motion) {
    return motion.acceleration + cross(motion.turn, motion.velocity);
}

} // namespace detail

} // namespace wits::inline WITS_AXES
