#pragma once

#include <wits/agent/armament.hpp>
#include <wits/agent/crouch.hpp>
#include <wits/agent/world/sight.hpp>

namespace wits::inline WITS_AXES {

/// Keeps an enemy's head down: for a while after it has gone out of sight, fires at where it was
/// last known. It never fires into a wall on the way. Like LeadAim, it proposes only an aim.
struct Suppress {
    struct Config {
        float duration = 2.f;   ///< s after the target was last sensed
        float aimHeight = 1.3f; ///< m above where it stood
        float reserve = 0.6f; ///< the share of the magazine that it keeps for when the target shows

        void fields(auto&& field) {
            field("duration", duration, Unit::seconds, atLeast(0));
            field("aimHeight", aimHeight, Unit::metres);
            field("reserve", reserve, Unit::none, between(0, 1));
        }
    } config;

    void decide(const auto& context, const Percept& percept, Intent& intent) const {
        if (!percept.target || percept.age == 0.f || percept.age > config.duration) return;
        const Armament gun = published<Armament>(context);
        const Motion<> muzzle = muzzleOf(context, gun);
        const glm::vec3 point = percept.target->position + upAxis() * config.aimHeight;
        const auto solution = intercept(muzzle, gun.shot, Motion<>{point});
        if (!solution) return;
        const bool mayFire = gun.wait <= context.deltaTime && gun.loaded > config.reserve &&
                             !publishedOr(context, Crouch{}).isCrouching;
        intent.aim = Aim{solution->direction, point,
                         mayFire && isClear(context.world, muzzle.position, point) &&
                             isClear(context.world,
                                     muzzle.position - muzzle.velocity * bodyLag(context), point)};
    }

private:
    template <class World>
    static bool isClear([[maybe_unused]] World& world, [[maybe_unused]] const glm::vec3& from,
                        [[maybe_unused]] const glm::vec3& to) {
        if constexpr (HasLineOfSight<World>) return world.lineOfSight(from, to);
        else return true;
    }
};

} // namespace wits::inline WITS_AXES
