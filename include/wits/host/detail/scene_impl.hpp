#pragma once

#include <wits/host/scene.hpp>

#include <utility>

namespace wits::inline WITS_AXES {

/// What the services are shown of the Scene while they settle. The Doors call it to ask whether
/// somebody stands in one.
struct Scene::Settling : SceneView {
    const Scene& scene;

    bool operator()(std::uint32_t door) const { return scene.isOccupied(door); }
};

WITS_DETAIL_ONCE Scene::Scene(const NavMesh& mesh) {
    frame_.sizes.push_back({mesh.agentRadius(), BlockerMap{mesh}});
    makeNavigators();
    doors();
}

WITS_DETAIL_ONCE void Scene::update(std::span<const Target> targets, float deltaTime) {
    update(targets, deltaTime, [](std::size_t count, const auto& job) {
        for (std::size_t i = 0; i < count; ++i) job(i);
    });
}

WITS_DETAIL_ONCE void Scene::beginUpdate(std::size_t targetCount) {
    ++frame_.updateCount;
    reserve(greater(targetCount, 256));
    doors();
}

WITS_DETAIL_ONCE void Scene::runUpdateJob(std::size_t job, std::span<const Target> targets,
                                          float deltaTime) {
    if (job == 0) return frame_.targets.rebuild(targets);
    if (job == 1) return layBlockers();
    if (!isFinite(deltaTime) || deltaTime <= 0.f) return;
    office_.settleApart<Settling>(frame_.state, job - 2, lesser(deltaTime, longestStep));
}

WITS_DETAIL_ONCE void Scene::finishUpdate(float deltaTime) {
    if (!isFinite(deltaTime) || deltaTime <= 0.f) return;
    Settling world{forThread(0), *this};
    office_.settleInWorld(frame_.state, lesser(deltaTime, longestStep), world);
}

WITS_DETAIL_ONCE Doors& Scene::doors() {
    // A state that was assigned from an earlier level may have too few.
    if (const NavMesh* mesh = scratch_.navigator.mesh())
        frame_.state.doors.growTo(mesh->doorCount());
    return frame_.state.doors;
}

WITS_DETAIL_ONCE Result<> Scene::setBlocker(std::uint64_t id, Blocker blocker) {
    if (frame_.sizes.empty())
        return Error{"blocker " + std::to_string(id) + " needs a Scene with a mesh"};
    return frame_.state.blockers.set(id, std::move(blocker));
}

WITS_DETAIL_ONCE Result<bool> Scene::wouldCutOff(const Blocker& blocker, const glm::vec3& from,
                                                 const glm::vec3& to, const PathOptions& options,
                                                 float radius) {
    if (frame_.sizes.empty()) return Error{"the blocker needs a Scene with a mesh"};
    layBlockers();
    BlockerMap& map = frame_.sizes[frame_.sizeFor(radius)].blockers;
    Result<bool> answer = map.wouldCutOff(blocker, from, to, options, doors().states());
    makeNavigators();
    return answer;
}

WITS_DETAIL_ONCE Result<> Scene::addSize(float radius) {
    if (frame_.sizes.empty()) return Error{"a size needs a Scene with a mesh"};
    if (!isFinite(radius) || radius < 0.f) return Error{"a size needs a radius of 0 or more"};
    if (frame_.serves(radius)) return {};
    const NavMesh& own = frame_.sizes[0].blockers.mesh();
    const Result<NavMesh> shrunk = own.shrunkBy(radius - own.agentRadius());
    if (!shrunk) return shrunk.error();
    putSize(radius, *shrunk);
    makeNavigators();
    layBlockers();
    return {};
}

WITS_DETAIL_ONCE bool Scene::setMesh(const NavMesh& mesh, std::span<const NavMesh> wider) {
    std::vector<detail::SceneSize> old{{mesh.agentRadius(), BlockerMap{mesh}}};
    old.swap(frame_.sizes);
    for (const NavMesh& given : wider) {
        if (!frame_.serves(given.agentRadius())) putSize(given.agentRadius(), given);
    }
    bool allFit = true;
    for (std::size_t size = 1; size < old.size(); ++size) {
        const float radius = old[size].radius;
        if (frame_.serves(radius)) continue;
        const Result<NavMesh> shrunk = mesh.shrunkBy(radius - mesh.agentRadius());
        allFit = allFit && shrunk;
        putSize(radius, shrunk ? *shrunk : frame_.sizes[frame_.sizeFor(radius)].blockers.mesh());
    }
    ++frame_.state.meshSwaps;
    makeNavigators();
    layBlockers();
    doors();
    return allFit;
}

WITS_DETAIL_ONCE std::uint32_t Scene::addPatrolRoute(std::span<const glm::vec3> waypoints) {
    frame_.patrolRoutes.emplace_back(waypoints.begin(), waypoints.end());
    return static_cast<std::uint32_t>(frame_.patrolRoutes.size() - 1);
}

WITS_DETAIL_ONCE SceneState& Scene::state() {
    office_.gatherInto(frame_.state);
    return frame_.state;
}

WITS_DETAIL_ONCE void Scene::setThreadCount(std::size_t count) {
    if (otherThreads_.size() + 1 < count) otherThreads_.resize(count - 1);
    for (std::size_t i = 0; i < otherThreads_.size(); ++i) otherThreads_[i].thread = i + 1;
    office_.setThreadCount(count);
    makeNavigators();
    reserve(std::exchange(room_, 0));
}

WITS_DETAIL_ONCE void Scene::reserve(std::size_t agentCount) {
    if (agentCount <= room_ && frame_.state.unsettled.places.capacity() >= room_) return;
    room_ = greater(room_, agentCount + agentCount / 4);
    office_.reserve(frame_.state, room_);
}

WITS_DETAIL_ONCE void Scene::putSize(float radius, const NavMesh& mesh) {
    const auto narrower = static_cast<std::ptrdiff_t>(frame_.sizeFor(radius));
    frame_.sizes.insert(frame_.sizes.begin() + narrower + 1, {radius, BlockerMap{mesh}});
}

WITS_DETAIL_ONCE void Scene::makeNavigators() {
    if (frame_.sizes.empty()) return;
    for (std::size_t thread = 0; thread <= otherThreads_.size(); ++thread) {
        detail::SceneScratch& scratch = thread == 0 ? scratch_ : otherThreads_[thread - 1];
        scratch.wider.resize(frame_.sizes.size() - 1);
        for (std::size_t size = 0; size < frame_.sizes.size(); ++size) {
            scratch.navigatorOf(size).serve(frame_.sizes[size]);
            scratch.navigatorOf(size).attach(frame_.state, &frame_.sizes[size],
                                             office_.outbox<SearchBudget>().forThread(thread));
        }
    }
}

WITS_DETAIL_ONCE void Scene::layBlockers() {
    bool hasChanged = false;
    for (detail::SceneSize& size : frame_.sizes) {
        hasChanged = hasChanged || size.blockers.digest() != blockers().digest();
        size.blockers.update(blockers());
    }
    if (hasChanged) makeNavigators();
}

WITS_DETAIL_ONCE bool Scene::isOccupied(std::uint32_t door) const {
    const NavMesh* mesh = scratch_.navigator.mesh();
    if (mesh == nullptr) return false;
    glm::vec3 middle{0.f};
    TargetFilter filter;
    if (door < mesh->doorways().size()) {
        const Doorway& way = mesh->doorways()[door];
        middle = (way.from + way.to) / 2.f;
        filter.range = (distance(way.from, way.to) + way.thickness + way.height) / 2;
    }
    const auto isInside = [&](const Target& target) {
        return scratch_.navigator.doorAt({target.position}) == door;
    };
    return targets().nearest(middle, filter, isInside) != nullptr;
}

} // namespace wits::inline WITS_AXES
