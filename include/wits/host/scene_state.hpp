#pragma once

#include <wits/host/attack_places.hpp>
#include <wits/host/detail/post_office.hpp>
#include <wits/host/search_budget.hpp>
#include <wits/nav/blockers.hpp>
#include <wits/nav/doors.hpp>
#include <wits/search/factions.hpp>
#include <wits/tactics/claims.hpp>
#include <wits/tactics/manhunts.hpp>
#include <wits/tactics/squads.hpp>

namespace wits::inline WITS_AXES {

namespace detail {

/// What agents have asked of each service, in order of id.
struct SceneRequests {
    std::vector<DoorRequest> doors{};
    std::vector<PlaceRequest> places{};
    std::vector<SearchRequest> searches{};
    std::vector<ClaimRequest> claims{};
    std::vector<SquadRequest> squads{};
    std::vector<ManhuntRequest> manhunts{};

    void fields(auto&& field) {
        field("doors", doors);
        field("places", places);
        field("searches", searches);
        field("claims", claims);
        field("squads", squads);
        field("manhunts", manhunts);
    }
};

using SceneOffice = PostOffice<Doors, AttackPlaces, SearchBudget, Claims, Squads, Manhunts>;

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
    Claims claims{};                   ///< who holds which seat, cover spot or role
    Factions factions{};               ///< who is hostile to whom
    Squads squads{};                   ///< who is in each, and its order
    Manhunts manhunts{};               ///< where lost enemies may be

    /// Calls `visit(service, unsettled)` for each service, in the order that they are settled.
    void forEachService(auto&& visit) {
        visit(doors, unsettled.doors);
        visit(attackPlaces, unsettled.places);
        visit(searchBudget, unsettled.searches);
        visit(claims, unsettled.claims);
        visit(squads, unsettled.squads);
        visit(manhunts, unsettled.manhunts);
    }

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
        field("claims", claims);
        field("factions", factions);
        field("squads", squads);
        field("manhunts", manhunts);
    }
};

} // namespace wits::inline WITS_AXES
