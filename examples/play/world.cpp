#include "world.hpp"

#include <algorithm>

namespace play {

World::World(const Level& level, const wits::NavMesh& mesh, Physics& physics, SharedState& shared)
    : level_(level), physics_(physics), shared_(shared), blockerMap_(mesh), navigator_(mesh) {
    physics_.addBox({{0, -1, 0}, {Level::width, 0, Level::depth}});
    for (const Box& wall : level.walls) physics_.addBox(wall);

    const glm::vec3 halfThickness{0.05f, 0, 0.05f};
    for (const LevelDoor& door : level.doors) {
        const glm::vec3 top = wits::withHeight(door.doorway.to, door.doorway.height);
        doorBoxes_.push_back(
            physics_.addBox({door.doorway.from - halfThickness, top + halfThickness}));
    }
}

bool World::lineOfSight(const glm::vec3& from, const glm::vec3& to) const {
    return !physics_.castRay(from, to);
}

wits::Sweep World::sweep(const glm::vec3& from, const glm::vec3& to, float radius) const {
    return physics_.slide(from, to, radius);
}

std::optional<float> World::groundHeight(const wits::GroundProbe& probe) const {
    const auto floor = physics_.castRay(probe.position + wits::upAxis() * probe.above,
                                        probe.position - wits::upAxis() * probe.below);
    if (!floor) return std::nullopt;
    return wits::heightOf(*floor);
}

void World::beginFrame() {
    navigator_.setDoors(shared_.doors.states());
    for (std::uint32_t door = 0; door < doorBoxes_.size(); ++door) {
        physics_.setSolid(doorBoxes_[door], shared_.doors[door].phase != wits::DoorPhase::open);
    }
    targets_.clear();
    placeCrate();
}

/// Setting a blocker where it already is costs next to nothing.
void World::placeCrate() {
    const glm::vec3 half{crateSide / 2};
    const glm::vec3 centre = shared_.crate + wits::upAxis() * half.y;
    physics_.placeCrate({centre - half, centre + half});
    if (blockers_.set(0, wits::Blocker::box(centre, half))) blockerMap_.update(blockers_);
    navigator_.setBlockers(blockerMap_);
}

bool World::pushCrate(const glm::vec3& direction, float distance) {
    const glm::vec3 next = shared_.crate + direction * distance;
    for (const float side : {-0.5f, 0.f, 0.5f}) {
        const glm::vec3 from =
            next + (wits::rightOf(direction) * side + wits::upAxis() / 2.f) * crateSide;
        if (physics_.castRay(from, from + direction * (crateSide / 2))) return false;
    }
    for (const wits::Target& target : targets_) {
        const glm::vec3 offset = glm::abs(target.position - next);
        const bool isAhead = wits::dot(target.position - next, direction) > 0;
        if (isAhead && wits::greater(offset.x, offset.z) < crateSide / 2 + target.radius)
            return false;
    }
    shared_.crate = next;
    placeCrate();
    return true;
}

void World::add(EntityId id, const wits::Body& body, wits::Team team) {
    targets_.push_back({id.packed(), body.position, body.velocity, team, characterRadius});
}

void World::endFrame(float deltaTime) {
    const auto isOccupied = [&](std::uint32_t door) {
        return door < level_.doors.size() &&
               std::any_of(targets_.begin(), targets_.end(), [&](const wits::Target& target) {
                   return wits::distance(target.position, level_.doors[door].centre()) < 0.9f;
               });
    };
    // The requests must be in order of id, and are: the game ticks its characters in that order.
    shared_.doors.settle(doorRequests_, deltaTime, isOccupied);
    shared_.attackPlaces.settle(placeRequests_, deltaTime);
    doorRequests_.clear();
    placeRequests_.clear();
}

} // namespace play
