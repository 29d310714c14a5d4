#pragma once

#include <wits/host/scene.hpp>

namespace wits::inline WITS_AXES {

WITS_DETAIL_ONCE Scene::Scene(const NavMesh& mesh) : scratch_(mesh) {
    doors() = Doors{mesh.doorCount()};
}

WITS_DETAIL_ONCE void Scene::update(std::span<const Target> targets, float deltaTime) {
    ++frame_.updateCount;
    frame_.targets.rebuild(targets);
    reserve(greater(targets.size(), 256));
    if (isFinite(deltaTime) && deltaTime > 0.f) settle(lesser(deltaTime, longestStep));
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
    while (otherThreads_.size() + 1 < count) {
        if (const NavMesh* mesh = scratch_.mesh()) otherThreads_.emplace_back(*mesh);
        else otherThreads_.emplace_back();
    }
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

} // namespace wits::inline WITS_AXES
