#pragma once

#include <wits/agent/detail/think_clock.hpp>
#include <wits/agent/world/targets.hpp>
#include <wits/host/detail/scene_services.hpp>

namespace wits::inline WITS_AXES {

/// One thread's way into a Scene: a world with the same services, and its own scratch and outbox.
class SceneView : public detail::SceneServices<SceneView> {
    friend class Scene;
    friend detail::SceneServices<SceneView>;

    SceneView(const detail::SceneFrame& frame, detail::SceneScratch& scratch,
              detail::SceneOffice& office)
        : frame_(frame), scratch_(scratch), office_(office) {}

    const detail::SceneFrame& frame_;
    detail::SceneScratch& scratch_;
    detail::SceneOffice& office_;
};

/// A ready world, with every service that the library's policies use.
class Scene : public detail::SceneServices<Scene> {
public:
    /// Open, level ground, with nothing to block sight.
    Scene() = default;

    /// Walkers keep to the mesh, and its walls and shut doors block sight. Doors start open.
    explicit Scene(const NavMesh& mesh);

    /// Call once a frame, before the ticks. It copies the targets, settles what agents asked for
    /// in the last frame, and puts the blockers in force.
    void update(std::span<const Target> targets, float deltaTime);

    /// The same, with its heavy parts on your threads. `runJobs(count, job)` must call `job(i)`
    /// once for each `i` below `count`, in any order or at once, and return when all are done.
    void update(std::span<const Target> targets, float deltaTime,
                std::invocable<std::size_t, void (*)(std::size_t)> auto&& runJobs) {
        beginUpdate(targets.size());
        runJobs(updateJobCount, [&](std::size_t job) { runUpdateJob(job, targets, deltaTime); });
        finishUpdate(deltaTime);
    }

    /// Sets the time of day, from 0 to 24.
    void setHour(float hour) {
        if (isFinite(hour)) frame_.state.hour = hour;
    }

    /// The doors, for the host to open, shut and lock between frames.
    Doors& doors();
    using SceneServices::doors;

    /// Adds a blocker, or moves the one with this id, from the next update on. After an error,
    /// nothing has changed.
    Result<> setBlocker(std::uint64_t id, Blocker blocker);

    /// Likewise. An unknown id is no error.
    void removeBlocker(std::uint64_t id) { frame_.state.blockers.remove(id); }

    /// Whether one more blocker would leave a walker of this radius no way from one point to
    /// another, where it has one now. Call it between frames; it puts those set so far in force.
    Result<bool> wouldCutOff(const Blocker& blocker, const glm::vec3& from, const glm::vec3& to,
                             const PathOptions& options = {}, float radius = 0.f);

    /// Gives walkers whose motor has this radius or more, up to the next size, a mesh that keeps
    /// them so far from walls and blockers. It builds that mesh, so call it while loading.
    Result<> addSize(float radius);

    /// Swaps the ground under the agents, between frames. Doors, links and blockers keep their ids
    /// and states. Each size is built again, unless `wider` has its mesh from `shrunkBy`; any other
    /// mesh there adds a size. False if a size does not fit: it then shares the next narrower mesh.
    bool setMesh(const NavMesh& mesh, std::span<const NavMesh> wider = {});

    /// Keeps a copy of a patrol too long for an agent to hold, and returns its id.
    std::uint32_t addPatrolRoute(std::span<const glm::vec3> waypoints);

    /// Adds or replaces the tree for Brains with this id, between frames. If it is written
    /// differently from the last, they start it afresh.
    template <std::same_as<BehaviourTree> Tree>
    void setTree(std::uint32_t id, const Tree& tree) {
        auto copy = std::make_shared<const Tree>(tree);
        std::erase_if(frame_.trees, [id](const detail::SceneTree& old) { return old.id == id; });
        frame_.trees.push_back({id, std::move(copy)});
    }

    /// Replaces the places that the level offers, between frames. Users of those that stay keep
    /// them.
    void setAmenities(std::vector<Amenity> amenities) { frame_.amenities = std::move(amenities); }

    /// The state that agents share. To roll back, assign to it and to the agents between frames.
    /// Ask anew each time: the call gathers what the threads have posted.
    SceneState& state();

    /// Makes scratch for at least this many threads. Call it between frames.
    void setThreadCount(std::size_t count);

    /// The world for the ticks on one thread, counted from 0. The Scene itself is thread 0's.
    SceneView forThread(std::size_t thread) {
        WITS_ASSERT(thread <= otherThreads_.size(), "wits: call setThreadCount with more threads");
        return {frame_, thread == 0 ? scratch_ : otherThreads_[thread - 1], office_};
    }

    /// Makes room for the requests of this many agents, so that no later frame allocates. By itself
    /// it makes room for as many as there are targets, and at least 256.
    void reserve(std::size_t agentCount);

protected:
    /// How many agents it has made room for.
    std::size_t agentRoom() const { return room_; }

private:
    friend detail::SceneServices<Scene>;

    static constexpr std::size_t updateJobCount = 2 + detail::SceneOffice::serviceCount;

    void beginUpdate(std::size_t targetCount);

    /// The targets, the blockers, or one service. No job reads what another writes.
    void runUpdateJob(std::size_t job, std::span<const Target> targets, float deltaTime);

    /// Settles the services that look at the targets or the ground.
    void finishUpdate(float deltaTime);

    /// Adds a size that the Scene does not serve yet, keeping them in order.
    void putSize(float radius, const NavMesh& mesh);

    /// Gives every thread a navigator for each size, keeping those that it has.
    void makeNavigators();

    void layBlockers();

    struct Settling;

    /// Whether a target stands in a door. One that was marked by its faces could be anywhere.
    bool isOccupied(std::uint32_t door) const;

    detail::SceneScratch scratch_;
    detail::SceneFrame frame_;
    std::vector<detail::SceneScratch> otherThreads_;
    detail::SceneOffice office_;
    std::size_t room_ = 0; // agents
};

} // namespace wits::inline WITS_AXES

#ifndef WITS_COMPILED
#include <wits/host/detail/scene_impl.hpp>
#endif
