#pragma once

#include <wits/host/attack_places.hpp>
#include <wits/host/search_budget.hpp>

namespace wits::inline WITS_AXES {

namespace detail {

/// What agents have asked for, to be settled at the start of the next frame.
struct SceneRequests {
    std::vector<PlaceRequest> places{};
    std::vector<SearchRequest> searches{};

    void reserve(std::size_t agentCount) {
        places.reserve(agentCount);
        searches.reserve(2 * agentCount);
    }

    void clear() {
        places.clear();
        searches.clear();
    }

    void takeFrom(SceneRequests& outbox) {
        places.insert(places.end(), outbox.places.begin(), outbox.places.end());
        searches.insert(searches.end(), outbox.searches.begin(), outbox.searches.end());
        outbox.clear();
    }

    void fields(auto&& field) {
        field("places", places);
        field("searches", searches);
    }
};

} // namespace detail

/// All that a Scene carries from one frame to the next. Save, hash or copy it with the agents.
struct SceneState {
    float hour = 12.f;
    float groundHeight = 0.f; ///< m, of the level ground that aircraft avoid
    AttackPlaces attackPlaces{};
    SearchBudget searchBudget{};
    detail::SceneRequests unsettled{};

    void fields(auto&& field) {
        field("hour", hour, Unit::hours);
        field("groundHeight", groundHeight, Unit::height);
        field("attackPlaces", attackPlaces);
        field("searchBudget", searchBudget);
        field("unsettled", unsettled);
    }
};

} // namespace wits::inline WITS_AXES
