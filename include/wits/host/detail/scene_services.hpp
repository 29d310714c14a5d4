#pragma once

#include <wits/host/detail/scene_outbox.hpp>
#include <wits/nav/collision.hpp>
#include <wits/nav/mesh_navigator.hpp>
#include <wits/search/target_index.hpp>

namespace wits::inline WITS_AXES::detail {

/// What all threads read during a frame.
struct SceneFrame {
    TargetIndex targets{};
    SceneState state{};
    std::vector<std::vector<glm::vec3>> patrolRoutes{};
    std::uint64_t updateCount = 0;
};

/// What one thread writes during a frame. As a navigator, it is the mesh's, held to the budget.
struct alignas(threadSpacing) SceneScratch : MeshNavigator {
    using MeshNavigator::MeshNavigator;

    SceneRequests outbox{};
    const SearchBudget* budget = nullptr; ///< set whenever it is handed out

    Route route(const RouteRequest& request, std::span<Corner> corners) {
        return budget->route(static_cast<MeshNavigator&>(*this), request, corners,
                             [this](const SearchRequest& wish) { postTo(outbox.searches, wish); });
    }
};

/// The services that policies ask a world for, from the `frame()` and `scratch()` of a Scene or of
/// one thread's view of it.
template <class World>
class SceneServices {
public:
    const TargetIndex& targets() const { return frame().targets; }
    float hour() const { return frame().state.hour; }
    const Doors& doors() const { return frame().state.doors; }
    const AttackPlaces& attackPlaces() const { return frame().state.attackPlaces; }
    float terrainHeight(const glm::vec3& /*position*/) const { return frame().state.terrainHeight; }

    /// How often `update` has been called, by which a Watchdog notices that it is forgotten.
    std::uint64_t updateCount() const { return frame().updateCount; }

    std::span<const glm::vec3> patrolRoute(std::uint32_t id) const {
        if (id >= frame().patrolRoutes.size()) return {};
        return frame().patrolRoutes[id];
    }

    SceneScratch& navigator() {
        scratch().setDoors(doors().states());
        scratch().budget = &frame().state.searchBudget;
        return scratch();
    }

    bool lineOfSight(const glm::vec3& from, const glm::vec3& to) {
        return navigator().lineOfSight(from, to, frame().state.sideReach);
    }

    Sweep sweep(const glm::vec3& from, const glm::vec3& to, float radius) {
        return sweepOver(navigator(), from, to, radius);
    }

    std::optional<float> groundHeight(const GroundProbe& probe) {
        return groundHeightOn(navigator(), probe);
    }

    void post(const DoorRequest& request) { postTo(scratch().outbox.doors, request); }
    void post(const PlaceRequest& request) { postTo(scratch().outbox.places, request); }

private:
    const SceneFrame& frame() const { return static_cast<const World&>(*this).frame_; }
    SceneScratch& scratch() { return static_cast<World&>(*this).scratch_; }
};

} // namespace wits::inline WITS_AXES::detail
