#pragma once

#include <wits/core/result.hpp>
#include <wits/tactics/squad.hpp>

namespace wits::inline WITS_AXES {

/// The service that keeps squads. An agent is a member for as long as it keeps saying so, so one
/// that dies or is deleted leaves by itself. It allocates only when a squad forms, grows or halts.
class Squads {
public:
    /// What it takes.
    using Request = SquadRequest;

    /// Null for a squad with neither members nor an order.
    const Squad* find(SquadId id) const {
        const auto at = squads_.begin() + indexOf(id);
        return at != squads_.end() && at->id().key() == id.key() ? &*at : nullptr;
    }

    /// Replaces a squad's order. Call it between frames; the squad need have no members yet. After
    /// an error, nothing has changed.
    Result<> order(SquadId id, SquadOrder order) {
        const Formation& formation = order.formation;
        const auto isUsable = [](float value) { return isFinite(value) && value > 0.f; };
        if (!isFinite(order.position) || !isFinite(order.facing.value_or(glm::vec3(0))))
            return Error{"the order's position or facing is not finite"};
        if (!isUsable(order.speed)) return Error{"the order's speed must be above zero"};
        if (!isUsable(formation.spacing))
            return Error{"the formation's spacing must be above zero"};
        if (formation.shape == FormationShape::custom && formation.places.empty())
            return Error{"a custom formation needs at least one place"};
        for (const glm::vec3& place : formation.places) {
            if (!isFinite(place)) return Error{"a place of the formation is not finite"};
        }
        Squad& squad = findOrAdd(id);
        squad.march_.emplace(std::move(order));
        squad.isLedByMember_ = false;
        return {};
    }

    /// Ends a squad's order, so that its members stay where they are.
    void dismiss(SquadId id) {
        if (find(id) != nullptr) findOrAdd(id).march_.reset();
    }

    /// Call once a frame, with the last frame's requests in order of id. The world has `targets()`,
    /// and `navigator()` if it has walls.
    void settle(std::span<const SquadRequest> requests, float deltaTime, auto& world) {
        for (Squad& squad : squads_) squad.age(deltaTime);
        for (const SquadRequest& request : requests) {
            if (isFinite(request.mate.position)) findOrAdd(request.squad).hear(request);
        }
        std::erase_if(squads_, [](const Squad& squad) {
            return squad.members().empty() && squad.order() == nullptr;
        });
        for (Squad& squad : squads_) squad.advance(world, deltaTime);
    }

    /// Only an agent's last word counts.
    static bool repeats(const SquadRequest& /*earlier*/, const SquadRequest& /*later*/) {
        return true;
    }

    void fields(auto&& field) { field("squads", squads_); }

private:
    std::ptrdiff_t indexOf(SquadId id) const {
        const auto comesBefore = [&](const Squad& squad) { return squad.id().key() < id.key(); };
        return std::partition_point(squads_.begin(), squads_.end(), comesBefore) - squads_.begin();
    }

    Squad& findOrAdd(SquadId id) {
        auto at = squads_.begin() + indexOf(id);
        if (find(id) == nullptr) at = squads_.emplace(at);
        at->id_ = id;
        return *at;
    }

    std::vector<Squad> squads_; // by key
};

} // namespace wits::inline WITS_AXES
