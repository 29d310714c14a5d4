#pragma once

#include <wits/host/attack_places.hpp>
#include <wits/host/search_budget.hpp>
#include <wits/nav/blockers.hpp>
#include <wits/nav/doors.hpp>

namespace wits::inline WITS_AXES {

namespace detail {

/// One `Holder` for each kind of request that a Scene takes.
template <template <class> class Holder>
struct PerRequestKind {
    Holder<DoorRequest> doors{};
    Holder<PlaceRequest> places{};
    Holder<SearchRequest> searches{};

    /// Calls `visit` with the holders of one kind at a time, from this and from the others.
    void forEachKind(auto visit, auto&... others) {
        visit(doors, others.doors...);
        visit(places, others.places...);
        visit(searches, others.searches...);
    }

    /// An agent makes at most two requests of a kind in a tick.
    void reserve(std::size_t agentCount) {
        forEachKind([&](auto& holder) { holder.reserve(2 * agentCount); });
    }

    void fields(auto&& field) {
        field("doors", doors);
        field("places", places);
        field("searches", searches);
    }
};

template <class Request>
using RequestList = std::vector<Request>;

using SceneRequests = PerRequestKind<RequestList>;

} // namespace detail

/// All that a Scene carries from one frame to the next. Save, hash or copy it with the agents.
struct SceneState {
    float hour = 12.f;           ///< the time of day, from 0 to 24
    float terrainHeight = 0.f;   ///< m, of the level ground that aircraft avoid
    float sideReach = 0.5f;      ///< m beside the mesh from which one can still see and be seen
    Doors doors{};               ///< indexed like the mesh's
    AttackPlaces attackPlaces{}; ///< who stands where round each target
    SearchBudget searchBudget{}; ///< the queue for path searches
    detail::SceneRequests unsettled{}; ///< asked for in the last frame, by id
    Blockers blockers{};               ///< in force from the next update
    std::uint32_t meshSwaps = 0;       ///< how often `setMesh` has been called

    /// For `load`, which may be asked to keep the settings that were here before.
    void reconcile(const SceneState& before, const auto& options) {
        if (!options.keepSettings) return;
        terrainHeight = before.terrainHeight;
        sideReach = before.sideReach;
        searchBudget.searchesPerFrame = before.searchBudget.searchesPerFrame;
    }

    void fields(auto&& field) {
        field("hour", hour, Unit::hours);
        field("terrainHeight", terrainHeight, Unit::height);
        field("sideReach", sideReach, Unit::metres, atLeast(0));
        field("doors", doors);
        field("attackPlaces", attackPlaces);
        field("searchBudget", searchBudget);
        field("unsettled", unsettled);
        field("blockers", blockers);
        field("meshSwaps", meshSwaps);
    }
};

} // namespace wits::inline WITS_AXES
