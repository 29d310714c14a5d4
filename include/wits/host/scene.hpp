#pragma once

#include <wits/agent/detail/think_clock.hpp>
#include <wits/agent/world/targets.hpp>
#include <wits/host/detail/scene_services.hpp>

namespace wits::inline WITS_AXES {

/// One thread's way into a Scene: a world with the same services, and its own scratch and outbox.
class SceneView : public detail::SceneServices<SceneView> {
    friend class Scene;
    friend detail::SceneServices<SceneView>;

    SceneView(const detail::SceneFrame& frame, detail::SceneScratch& scratch)
        : frame_(frame), scratch_(scratch) {}

    const detail::SceneFrame& frame_;
    detail::SceneScratch& scratch_;
};

/// A ready world, with every service that the library's policies use.
class Scene : public detail::SceneServices<Scene> {
public:
    /// Open, level ground, with nothing to block sight.
    Scene() = default;

    /// Walkers keep to the mesh, and its walls and shut doors block sight. Doors start open.
    explicit Scene(const NavMesh& mesh) : scratch_(mesh) { doors() = Doors{mesh.doorCount()}; }

    /// Call once a frame, before the ticks. It copies the targets, and settles what agents asked
    /// for in the last frame.
    void update(std::span<const Target> targets, float deltaTime) {
        frame_.targets.rebuild(targets);
        reserve(greater(targets.size(), 256));
        if (isFinite(deltaTime) && deltaTime > 0.f) settle(lesser(deltaTime, longestStep));
    }

    /// Sets the time of day, from 0 to 24.
    void setHour(float hour) {
        if (isFinite(hour)) frame_.state.hour = hour;
    }

    /// The doors, for the host to open, shut and lock between frames.
    Doors& doors() { return frame_.state.doors; }
    using SceneServices::doors;

    /// Keeps a copy of a patrol too long for an agent to hold, and returns its id.
    std::uint32_t addPatrolRoute(std::span<const glm::vec3> waypoints) {
        frame_.patrolRoutes.emplace_back(waypoints.begin(), waypoints.end());
        return static_cast<std::uint32_t>(frame_.patrolRoutes.size() - 1);
    }

    /// The state that agents share. To roll back, assign to it and to the agents between frames.
    /// Ask anew each time: the call gathers what the threads have posted.
    SceneState& state() {
        gather(scratch_.outbox);
        for (detail::SceneScratch& scratch : otherThreads_) gather(scratch.outbox);
        sorters_.forEachKind([](auto& sorter, auto& requests) { sorter.sort(requests); },
                             frame_.state.unsettled);
        return frame_.state;
    }

    /// Makes scratch for at least this many threads. Call it between frames.
    void setThreadCount(std::size_t count) {
        while (otherThreads_.size() + 1 < count) {
            if (const NavMesh* mesh = scratch_.mesh()) otherThreads_.emplace_back(*mesh);
            else otherThreads_.emplace_back();
        }
        reserve(std::exchange(room_, 0));
    }

    /// The world for the ticks on one thread, counted from 0. The Scene itself is thread 0's.
    SceneView forThread(std::size_t thread) {
        WITS_ASSERT(thread <= otherThreads_.size(), "wits: call setThreadCount with more threads");
        return {frame_, thread == 0 ? scratch_ : otherThreads_[thread - 1]};
    }

    /// Makes room for the requests of this many agents, so that no later frame allocates. By itself
    /// it makes room for as many as there are targets, and at least 256.
    void reserve(std::size_t agentCount) {
        if (agentCount <= room_ && frame_.state.unsettled.places.capacity() >= room_) return;
        room_ = greater(room_, agentCount + agentCount / 4);
        frame_.state.attackPlaces.reserve(room_);
        frame_.state.searchBudget.reserve(room_);
        frame_.state.unsettled.reserve(room_);
        scratch_.outbox.reserve(room_);
        for (detail::SceneScratch& scratch : otherThreads_) scratch.outbox.reserve(room_);
        sorters_.reserve(room_);
    }

private:
    friend detail::SceneServices<Scene>;

    void gather(detail::SceneRequests& outbox) {
        const auto move = [](auto& from, auto& to) {
            to.insert(to.end(), from.begin(), from.end());
            from.clear();
        };
        outbox.forEachKind(move, frame_.state.unsettled);
    }

    void settle(float deltaTime) {
        SceneState& shared = state();
        shared.doors.settle(shared.unsettled.doors, deltaTime,
                            [this](std::uint32_t door) { return isOccupied(door); });
        shared.attackPlaces.settle(shared.unsettled.places, deltaTime);
        shared.searchBudget.settle(shared.unsettled.searches, deltaTime);
        shared.unsettled.forEachKind([](auto& requests) { requests.clear(); });
    }

    /// Whether a target stands in a door. One that was marked by its faces could be anywhere.
    bool isOccupied(std::uint32_t door) const {
        const NavMesh* mesh = scratch_.mesh();
        if (mesh == nullptr) return false;
        glm::vec3 middle{0.f};
        TargetFilter filter;
        if (door < mesh->doorways().size()) {
            const Doorway& way = mesh->doorways()[door];
            middle = (way.from + way.to) / 2.f;
            filter.range = (distance(way.from, way.to) + way.thickness + way.height) / 2;
        }
        const auto isInside = [&](const Target& target) {
            return scratch_.doorAt({target.position}) == door;
        };
        return targets().nearest(middle, filter, isInside) != nullptr;
    }

    detail::SceneScratch scratch_;
    detail::SceneFrame frame_;
    std::vector<detail::SceneScratch> otherThreads_;
    detail::PerRequestKind<detail::IdSorter> sorters_;
    std::size_t room_ = 0; // agents
};

} // namespace wits::inline WITS_AXES
