#pragma once

#include "level.hpp"

#include <wits/agent/body.hpp>
#include <wits/decision/behaviour_tree.hpp>
#include <wits/host/attack_places.hpp>
#include <wits/nav/doors.hpp>
#include <wits/nav/mesh_navigator.hpp>

namespace play {

/// What the agents share and change. It is saved and rewound with them.
struct SharedState {
    wits::Doors doors{};
    wits::AttackPlaces attackPlaces{};
    float hour = 9.f;
    glm::vec3 crate{0.f}; ///< the middle of its base

    void fields(auto&& field) {
        field("doors", doors);
        field("attackPlaces", attackPlaces);
        field("hour", hour, wits::Unit::hours, wits::between(0, 24));
        field("crate", crate, wits::Unit::point);
    }
};

/// The game as its agents see it. It inherits nothing: policies call these functions by name, and
/// leaving out one that they need is a compile error that says which.
class World {
public:
    World(const Level& level, const wits::NavMesh& mesh, Physics& physics, SharedState& shared);

    std::optional<wits::BehaviourTree> guardTree;

    // What agents ask during a tick.

    std::span<const wits::Target> targets() const { return targets_; }
    float hour() const { return shared_.hour; }
    const wits::BehaviourTree* tree(std::uint32_t /*id*/) const {
        return guardTree ? &*guardTree : nullptr;
    }
    wits::MeshNavigator& navigator() { return navigator_; }
    const wits::Doors& doors() const { return shared_.doors; }
    const wits::AttackPlaces& attackPlaces() const { return shared_.attackPlaces; }

    bool lineOfSight(const glm::vec3& from, const glm::vec3& to) const;
    wits::Sweep sweep(const glm::vec3& from, const glm::vec3& to, float radius) const;
    std::optional<float> groundHeight(const wits::GroundProbe& probe) const;

    void post(const wits::DoorRequest& request) { doorRequests_.push_back(request); }
    void post(const wits::PlaceRequest& request) { placeRequests_.push_back(request); }

    // What the game calls round the ticks.

    /// Brings the navigator and the physics into line with the shared state, which a rewind or a
    /// load may have replaced.
    void beginFrame();

    /// Slides the crate, unless the level or a character is in its way. Returns whether it moved.
    bool pushCrate(const glm::vec3& direction, float distance);

    /// Makes a character something to be seen and avoided in this frame.
    void add(EntityId id, const wits::Body& body, wits::Team team);

    /// Answers this frame's requests, so that none is left over to be saved.
    void endFrame(float deltaTime);

private:
    void placeCrate();

    const Level& level_;
    Physics& physics_;
    SharedState& shared_;
    wits::Blockers blockers_;
    wits::BlockerMap blockerMap_;
    wits::MeshNavigator navigator_;
    std::vector<std::size_t> doorBoxes_;
    std::vector<wits::Target> targets_;
    std::vector<wits::DoorRequest> doorRequests_;
    std::vector<wits::PlaceRequest> placeRequests_;
};

} // namespace play
