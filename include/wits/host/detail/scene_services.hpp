#pragma once

#include <wits/agent/world/amenities.hpp>
#include <wits/host/detail/scene_navigator.hpp>
#include <wits/nav/collision.hpp>
#include <wits/search/target_index.hpp>

#include <memory>

namespace wits::inline WITS_AXES {
class BehaviourTree;
}

namespace wits::inline WITS_AXES::detail {

/// Held by pointer, so that a game without trees need not compile them.
struct SceneTree {
    std::uint32_t id = 0;
    std::shared_ptr<const BehaviourTree> tree{};
};

/// What all threads read during a frame.
struct SceneFrame {
    TargetIndex targets{};
    SceneState state{};
    std::vector<std::vector<glm::vec3>> patrolRoutes{};
    std::vector<SceneTree> trees{};
    std::vector<Amenity> amenities{};
    std::uint64_t updateCount = 0;
    std::vector<SceneSize> sizes{}; ///< from the narrowest; none on open ground

    static constexpr float rounding = 1.0001f; ///< radii within this factor count as the same

    /// The widest size that is no wider than this radius, or else the first.
    std::size_t sizeFor(float radius) const {
        std::size_t size = 0;
        while (size + 1 < sizes.size() && sizes[size + 1].radius <= radius * rounding) ++size;
        return size;
    }

    /// Whether the size for this radius keeps all of it from the walls.
    bool serves(float radius) const { return radius <= sizes[sizeFor(radius)].radius * rounding; }
};

/// What one thread writes during a frame.
struct alignas(threadSpacing) SceneScratch {
    SceneNavigator navigator{};
    std::vector<SceneNavigator> wider{}; ///< for each size after the first
    std::size_t thread = 0;

    SceneNavigator& navigatorOf(std::size_t size) {
        return size == 0 ? navigator : wider[size - 1];
    }
};

/// The services that policies ask a world for, from the parts of a Scene or of one thread's view
/// of it.
template <class World>
class SceneServices {
public:
    const TargetIndex& targets() const { return frame().targets; }
    float hour() const { return frame().state.hour; }
    const Doors& doors() const { return frame().state.doors; }
    const Factions& factions() const { return frame().state.factions; }
    const Blockers& blockers() const { return frame().state.blockers; }
    const AttackPlaces& attackPlaces() const { return frame().state.attackPlaces; }
    float terrainHeight(const glm::vec3& /*position*/) const { return frame().state.terrainHeight; }

    /// How often `update` has been called, by which a Watchdog notices that it is forgotten.
    std::uint64_t updateCount() const { return frame().updateCount; }

    std::span<const glm::vec3> patrolRoute(std::uint32_t id) const {
        if (id >= frame().patrolRoutes.size()) return {};
        return frame().patrolRoutes[id];
    }

    /// Null if none has been set under this id.
    const BehaviourTree* tree(std::uint32_t id) const {
        for (const SceneTree& each : frame().trees) {
            if (each.id == id) return each.tree.get();
        }
        return nullptr;
    }

    std::span<const Amenity> amenities() const { return frame().amenities; }

    /// That of the Scene's own mesh.
    SceneNavigator& navigator() { return navigatorOf(0); }

    /// That of the widest size that is no wider than this radius.
    SceneNavigator& navigator(float radius) { return navigatorOf(frame().sizeFor(radius)); }

    bool lineOfSight(const glm::vec3& from, const glm::vec3& to) {
        return navigator().lineOfSight(from, to, frame().state.sideReach);
    }

    Sweep sweep(const glm::vec3& from, const glm::vec3& to, float radius) {
        return sweepOver(navigator(radius), from, to, radius);
    }

    std::optional<float> groundHeight(const GroundProbe& probe) {
        return groundHeightOn(navigator(), probe);
    }

    /// One of the services in the SceneState, to read.
    template <SharedService Service>
    requires(SceneOffice::takes<typename Service::Request>) const Service& service() const {
        return serviceIn<Service>(frame().state);
    }

    /// Keeps a request to one of those until the next `update`.
    template <class Request>
    requires(SceneOffice::takes<Request>) void post(const Request& request) {
        office().post(request, scratch().thread);
    }

    /// The same, for a request that is written in braces with no type.
    void post(const DoorRequest& request) { post<DoorRequest>(request); }
    void post(const PlaceRequest& request) { post<PlaceRequest>(request); }

private:
    SceneNavigator& navigatorOf(std::size_t size) {
        SceneNavigator& chosen = scratch().navigatorOf(size);
        chosen.attach(frame().state, frame().sizes.empty() ? nullptr : &frame().sizes[size],
                      office().template outbox<SearchBudget>().forThread(scratch().thread));
        return chosen;
    }

    const SceneFrame& frame() const { return static_cast<const World&>(*this).frame_; }
    SceneScratch& scratch() { return static_cast<World&>(*this).scratch_; }
    SceneOffice& office() { return static_cast<World&>(*this).office_; }
};

} // namespace wits::inline WITS_AXES::detail
