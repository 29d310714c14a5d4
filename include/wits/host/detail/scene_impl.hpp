#pragma once

#include <wits/host/scene.hpp>

namespace wits::inline WITS_AXES {

WITS_DETAIL_ONCE Scene::Scene(const NavMesh& mesh) {
    frame_.sizes.push_back({mesh.agentRadius(), BlockerMap{mesh}});
    makeNavigators();
    doors();
}

WITS_DETAIL_ONCE void Scene::update(std::span<const Target> targets, float deltaTime) {
    ++frame_.updateCount;
    frame_.targets.rebuild(targets);
    reserve(greater(targets.size(), 256));
    doors();
    layBlockers();
    if (isFinite(deltaTime) && deltaTime > 0.f) settle(lesser(deltaTime, longestStep));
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
    gather(scratch_.outbox);
    for (detail::SceneScratch& scratch : otherThreads_) gather(scratch.outbox);
    const auto tidy = [](auto& sorter, auto& requests) {
        sorter.sort(requests);
        detail::dropRepeats(requests);
    };
    sorters_.forEachKind(tidy, frame_.state.unsettled);
    return frame_.state;
}

WITS_DETAIL_ONCE void Scene::setThreadCount(std::size_t count) {
    if (otherThreads_.size() + 1 < count) otherThreads_.resize(count - 1);
    makeNavigators();
    reserve(std::exchange(room_, 0));
}

WITS_DETAIL_ONCE void Scene::reserve(std::size_t agentCount) {
    if (agentCount <= room_ && frame_.state.unsettled.places.capacity() >= room_) return;
    room_ = greater(room_, agentCount + agentCount / 4);
    frame_.state.attackPlaces.reserve(room_);
    frame_.state.searchBudget.reserve(room_);
    frame_.state.unsettled.reserve(room_);
    scratch_.outbox.reserve(room_);
    for (detail::SceneScratch& scratch : otherThreads_) scratch.outbox.reserve(room_);
    sorters_.reserve(room_);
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
            scratch.navigatorOf(size).attach(frame_.state, &frame_.sizes[size], scratch.outbox);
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

WITS_DETAIL_ONCE void Scene::gather(detail::SceneRequests& outbox) {
    const auto move = [](auto& from, auto& to) {
        to.insert(to.end(), from.begin(), from.end());
        from.clear();
    };
    outbox.forEachKind(move, frame_.state.unsettled);
}

WITS_DETAIL_ONCE void Scene::settle(float deltaTime) {
    SceneState& shared = state();
    shared.doors.settle(shared.unsettled.doors, deltaTime,
                        [this](std::uint32_t door) { return isOccupied(door); });
    shared.attackPlaces.settle(shared.unsettled.places, deltaTime);
    shared.searchBudget.settle(shared.unsettled.searches, deltaTime);
    shared.unsettled.forEachKind([](auto& requests) { requests.clear(); });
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
