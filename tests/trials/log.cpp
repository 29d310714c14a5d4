#include "log.hpp"

#include <iomanip>
#include <iostream>

namespace trials {
namespace {

std::ostream& operator<<(std::ostream& out, const glm::vec3& point) {
    return out << point.x << ' ' << point.y << ' ' << point.z;
}

void printLevel(const Level& level) {
    if (!level.mesh) return;
    for (const wits::WallSegment& wall : level.mesh->walls()) {
        const auto isNear = [&](const glm::vec3& spot) {
            return wits::distance(spot, wall.from) < 10 + wits::distance(wall.from, wall.to);
        };
        if (std::ranges::any_of(level.spots, isNear)) {
            std::cout << "wall " << wall.from << ' ' << wall.to << '\n';
        }
    }
    for (const wits::Link& link : level.mesh->links()) {
        std::cout << "link " << link.from << ' ' << link.to << '\n';
    }
    for (std::size_t id = 0; id < level.doors.size(); ++id) {
        constexpr const char* statuses[] = {"open", "shut", "locked"};
        const wits::Doorway& way = level.mesh->doorways()[id];
        const DoorPlan& door = level.doors[id];
        std::cout << "door " << way.from << ' ' << way.to << ' '
                  << statuses[static_cast<int>(door.state.status)] << " key " << door.state.keys
                  << " timer " << door.openTime << ' ' << door.lockedTime << '\n';
    }
}

void printWorks(const Stage& stage) {
    for (const Work& work : stage.works) {
        std::cout << "at " << work.time << (work.swapsMesh ? " swap" : " blocker ");
        if (!work.swapsMesh) std::cout << work.id;
        const wits::Blocker blocker = work.blocker.value_or(wits::Blocker{});
        for (const glm::vec2& corner : blocker.outline) {
            std::cout << ", " << corner.x << ' ' << corner.y;
        }
        std::cout << '\n';
    }
}

void printCharacter(const Character& character, float time) {
    constexpr const char* progress[] = {"none",        "underWay", "waiting", "arrived",
                                        "unreachable", "stuck",    "settled"};
    const wits::Body& body = character.body();
    const wits::Intent& intent = character.intent();
    const glm::vec3 nose = wits::forwardOf(body.rotation);
    std::cout << character.id() << ' ' << time << " at " << body.position << ' '
              << character.stateName() << " facing " << nose.x << ' ' << nose.z;
    if (const auto& target = character.percept().target) {
        std::cout << " target " << target->id << " age " << character.percept().age;
    }
    if (intent.destination) {
        std::cout << " to " << intent.destination->position << ' '
                  << progress[static_cast<int>(intent.progress)];
    }
    const Deeds& deeds = character.deeds;
    if (deeds.change) std::cout << " because " << deeds.change->reason;
    std::cout << (deeds.bitten ? " bites" : "") << (deeds.shot || deeds.launched ? " fires" : "")
              << '\n';
}

void printExtra(const Extra& extra, float time) {
    const char* side = extra.target.team == castTeam ? " bystander " : " enemy ";
    std::cout << extra.target.id << ' ' << time << " at " << extra.target.position << side
              << (extra.target.isDead ? "dead" : nameOf(extra.habit)) << '\n';
}

} // namespace

void printLog(Trial& trial) {
    const Stage& stage = trial.stage();
    std::cout << std::fixed << std::setprecision(2) << trial.summary() << '\n';
    for (const auto& character : stage.cast) {
        std::cout << character->id() << " is " << character->kind << " of radius "
                  << character->asTarget().radius << character->settings << '\n';
    }
    printLevel(stage.level);
    printWorks(stage);
    for (Every tenth{0.099f}; trial.step();) {
        const bool isDue = tenth.elapsed(stage.time) > 0.f;
        for (const auto& character : stage.cast) {
            if (isDue || character->deeds.eventCount > 0) printCharacter(*character, stage.time);
        }
        for (const Extra& extra : stage.extras) {
            if (isDue) printExtra(extra, stage.time);
        }
    }
}

} // namespace trials
