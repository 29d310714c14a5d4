#pragma once

#include <wits/agent/armament.hpp>
#include <wits/agent/context.hpp>
#include <wits/agent/debug_draw.hpp>
#include <wits/agent/detail/friendly_fire.hpp>
#include <wits/agent/world/sight.hpp>
#include <wits/agent/world/targets.hpp>
#include <wits/aim/scatter.hpp>
#include <wits/core/timers.hpp>

namespace wits::inline WITS_AXES {

/// Message: change the magazine now, unless it is full.
struct Reload {};

/// Event: the gun cannot fire while its magazine is changed.
struct ReloadBegan {
    float duration = 0.f; ///< s
};

/// Emits Fired while `Intent::aim` says to fire and the barrel is on it. The barrel is a Gimbal's,
/// or else the body's nose. List it after the motor and the Gimbal.
class Gun {
public:
    using Events = EventList<Fired, ReloadBegan>;

    struct Config {
        Ballistics<> shot{};           ///< how its shots fly
        glm::vec3 muzzle{0.f};         ///< m from the body's position, in the body's own axes
        float interval = 0.5f;         ///< s between shots
        std::uint32_t burstLength = 1; ///< shots
        float burstPause = 0.f;        ///< s added to the interval after each burst
        float spread = 0.f;            ///< rad, the standard deviation on each axis
        float tolerance = fromDegrees(0.01f); ///< rad by which the barrel may be off the aim
        float missDistance = 0.05f; ///< m at the aim's point, if that allows more than `tolerance`
        std::uint32_t magazine = 0; ///< shots between reloads; with 0 it never reloads
        float reloadTime = 2.f;     ///< s
        /// For a flyer, whose barrel may be well off the aim: it does not fire while that points
        /// near somebody who is not hostile. Those on foot need SpareFriends.
        bool sparesFriends = false;

        void fields(auto&& field) {
            field("shot", shot);
            field("muzzle", muzzle, Unit::metres);
            field("interval", interval, Unit::seconds, atLeast(shortestInterval));
            field("burstLength", burstLength, Unit::none, atLeast(1));
            field("burstPause", burstPause, Unit::seconds, atLeast(0));
            field("spread", spread, Unit::radians, between(0, 1));
            field("tolerance", tolerance, Unit::radians, between(0, halfTurn<>));
            field("missDistance", missDistance, Unit::metres, atLeast(0));
            field("magazine", magazine);
            field("reloadTime", reloadTime, Unit::seconds, atLeast(0));
            field("sparesFriends", sparesFriends);
        }
    } config;

    using Follows = TypeList<MotorLimits, Barrel>;

    /// How many shots the magazine holds now.
    std::uint32_t shotsLeft() const {
        return isReloading_ ? 0 : config.magazine - lesser(spent_, config.magazine);
    }

    /// Whether the magazine is being changed.
    bool isReloading() const { return isReloading_; }

    void receive(const auto& /*view*/, const Reload& /*order*/) { isToldToReload_ = true; }

    void act(const auto& context, const Intent& intent, Body& body) {
        idleTime_ = cooldown_.isReady() ? idleTime_ + context.deltaTime : 0.f;
        cooldown_.advance(context.deltaTime);
        if (config.magazine > 0) mindMagazine(context, intent);
        if (!intent.aim || !intent.aim->fire || !cooldown_.isReady()) return;

        const glm::vec3 origin = shotOrigin(body);
        const glm::vec3 barrel = barrelOf(context);
        if (!isOn(*intent.aim, origin, barrel) ||
            hasSteppedBehindWall(context, *intent.aim, origin))
            return;
        const glm::vec3 inherited = config.shot.inheritsVelocity ? body.velocity : glm::vec3(0);
        const Motion<> line{origin, barrel * config.shot.muzzleSpeed + inherited,
                            upAxis() * -config.shot.gravity};
        if (config.sparesFriends && endangersFriend(context, line)) return;
        if (idleTime_ > config.burstPause) shotsInBurst_ = 0; // a broken-off burst has cooled

        while (cooldown_.isReady()) {
            cooldown_.trigger(countShot());
            const glm::vec3 direction = scattered(barrel, config.spread, context.random);
            context.emit(Fired{origin, direction * config.shot.muzzleSpeed + inherited});
            if (config.magazine > 0 && ++spent_ >= config.magazine) reload(context);
        }
    }

    Armament publish() const {
        constexpr float mostDeviations = 3.5f; // of Random::bell
        const float loaded = config.magazine == 0 ? 1.f
                                                  : static_cast<float>(shotsLeft()) /
                                                        static_cast<float>(config.magazine);
        return {config.shot, config.muzzle, mostDeviations * config.spread + config.tolerance,
                cooldown_.timeLeft(), loaded};
    }

    void draw(const auto& view, DebugDraw auto& canvas) const {
        if (!view.intent.aim) return;
        const glm::vec3 origin = shotOrigin(view.body);
        const float reach = distance(origin, view.intent.aim->point);
        canvas.line(origin, origin + barrelOf(view) * reach, Mark::attack);
    }

    void fields(auto&& field) {
        field("cooldown", cooldown_);
        field("shotsInBurst", shotsInBurst_);
        field("idleTime", idleTime_, Unit::seconds);
        field("spent", spent_);
        field("isReloading", isReloading_);
        field("isToldToReload", isToldToReload_);
    }

private:
    static constexpr float shortestInterval = 0.005f; // s; a hitch's shots fit the event queue

    /// In a lull twice as long as a reload, it tops the magazine up unasked.
    void mindMagazine(const auto& context, const Intent& intent) {
        isReloading_ = isReloading_ && !cooldown_.isReady();
        const bool isLull = !intent.aim && !intent.forced && idleTime_ > 2 * config.reloadTime;
        if (spent_ > 0 && (isToldToReload_ || isLull)) reload(context);
        isToldToReload_ = false;
    }

    void reload(const auto& context) {
        cooldown_.prolong(config.reloadTime);
        spent_ = 0;
        isReloading_ = true;
        context.emit(ReloadBegan{cooldown_.timeLeft()});
    }

    /// Where the muzzle is now. `muzzleOf` foretells this for the policies that run before the
    /// motor.
    glm::vec3 shotOrigin(const Body& body) const {
        return body.position + rotated(config.muzzle, normalized(body.rotation));
    }

    static glm::vec3 barrelOf(const auto& context) {
        return rotated(publishedOr(context, Barrel{}).direction, normalized(context.body.rotation));
    }

    bool isOn(const Aim& aim, const glm::vec3& origin, const glm::vec3& barrel) const {
        if (lengthSquared(aim.direction) == 0.f) return false;
        const float error = angleBetween(barrel, aim.direction);
        return error <= config.tolerance ||
               (error < halfTurn<> / 2 &&
                error * distance(origin, aim.point) < config.missDistance);
    }

    /// The aim was taken before the motor moved the body, which may have changed course since.
    static bool hasSteppedBehindWall([[maybe_unused]] const auto& context,
                                     [[maybe_unused]] const Aim& aim,
                                     [[maybe_unused]] const glm::vec3& origin) {
        if constexpr (HasLineOfSight<std::remove_reference_t<decltype(context.world)>>) {
            const glm::vec3 step = context.body.velocity * bodyLag(context);
            return lengthSquared(step) > 0.f && !context.world.lineOfSight(origin, aim.point) &&
                   context.world.lineOfSight(origin - step, aim.point);
        } else {
            return false;
        }
    }

    /// A shot that misses flies on, so it looks well beyond the gun's range. Friends are taken to
    /// turn as hard as its own motor can.
    bool endangersFriend([[maybe_unused]] const auto& context,
                         [[maybe_unused]] const Motion<>& shot) const {
        if constexpr (HasTargets<std::remove_reference_t<decltype(context.world)>>) {
            const MotorLimits limits = publishedOr(context, MotorLimits{});
            const detail::Leeway leeway{.margin = limits.radius / 2,
                                        .swerve = limits.acceleration +
                                                  limits.maxSpeed * limits.turnRate};
            const Armament gun = publish();
            const float range = 3 * config.shot.range.value_or(config.shot.muzzleSpeed);
            bool isInDanger = false;
            forEachTarget(
                context.world.targets(), shot.position,
                filterFor(context, Allegiance::peaceful, range), [&](const Target& other) {
                    isInDanger = isInDanger || detail::isInTheWay(other, shot, gun, leeway);
                });
            return isInDanger;
        } else {
            return false;
        }
    }

    /// Returns the wait that follows this shot.
    float countShot() {
        const float interval = greater(shortestInterval, config.interval);
        if (++shotsInBurst_ < config.burstLength) return interval;
        shotsInBurst_ = 0;
        return interval + greater(0.f, config.burstPause);
    }

    Cooldown cooldown_{};
    std::uint32_t shotsInBurst_ = 0;
    float idleTime_ = 0.f;
    std::uint32_t spent_ = 0; // shots since the last reload began
    bool isReloading_ = false;
    bool isToldToReload_ = false;
};

} // namespace wits::inline WITS_AXES
