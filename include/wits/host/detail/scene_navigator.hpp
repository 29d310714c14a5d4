#pragma once

#include <wits/host/scene_state.hpp>
#include <wits/nav/mesh_navigator.hpp>

namespace wits::inline WITS_AXES::detail {

/// The ground as walkers of one size find it.
struct SceneSize {
    float radius = 0.f; ///< m, of the narrowest walker that uses it
    BlockerMap blockers;
};

/// One thread's navigator for one size of walker, held to the search budget.
class alignas(threadSpacing) SceneNavigator : public MeshNavigator {
public:
    using MeshNavigator::MeshNavigator;

    /// Makes the working memory for a size's mesh and blockers, unless it has it.
    void serve(const SceneSize& size) {
        if (!isOn(size.blockers.mesh())) setMesh(size.blockers.mesh());
        setBlockers(size.blockers);
    }

    /// Points it at a Scene's parts. A Scene can be copied and moved, so it does this at each use.
    void attach(const SceneState& state, const SceneSize* size,
                Outbox<SearchBudget>::Writer& outbox) {
        doors_ = state.doors.states();
        blockers_ = size != nullptr ? &size->blockers : nullptr;
        swaps_ = state.meshSwaps;
        budget_ = &state.searchBudget;
        outbox_ = &outbox;
    }

    Route route(const RouteRequest& request, std::span<Corner> corners) {
        return budget_->route(static_cast<MeshNavigator&>(*this), request, corners,
                              [this](const SearchRequest& wish) { outbox_->post(wish); });
    }

private:
    const SearchBudget* budget_ = nullptr;
    Outbox<SearchBudget>::Writer* outbox_ = nullptr;
};

} // namespace wits::inline WITS_AXES::detail
