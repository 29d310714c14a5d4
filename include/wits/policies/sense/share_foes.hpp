#pragma once

#include <wits/agent/debug_draw.hpp>
#include <wits/agent/detail/flying.hpp>
#include <wits/agent/world/targets.hpp>
#include <wits/policies/sense/squad_member.hpp>

namespace wits::inline WITS_AXES {

/// Message: whom a pilot with ShareFoes is to fight, until the next such order.
struct FlightOrder {
    /// What to do.
    enum class Kind : std::uint8_t {
        engage, ///< any foe in range; it starts so
        attack, ///< the target `id`, at any range, and once that is gone, any foe
        cover,  ///< only those who go for the target `id`, or for the pilot itself
        rejoin, ///< nobody, which leaves it to its formation
    };

    Kind kind = Kind::engage; ///< what to do
    std::uint64_t id = 0;     ///< for `attack` and `cover`

    void fields(auto&& field) {
        field("kind", kind, Unit::none, between(0, 3));
        field("id", id);
    }
};

/// Chooses a pilot's foe with an eye to its squad: first one that is on somebody's tail, and
/// otherwise the one that it can soonest point at and that no other member has taken.
class ShareFoes {
public:
    struct Config {
        float range = 6000.f; ///< m within which it takes a foe on; it lets go at 1.5 times that
        float threatRange = 2000.f; ///< m within which a foe that points at somebody threatens them

        void fields(auto&& field) {
            field("range", range, Unit::metres, atLeast(0));
            field("threatRange", threatRange, Unit::metres, aboveZero);
        }
    } config;

    /// The order in force.
    const FlightOrder& order() const { return order_; }

    void receive(const auto& /*view*/, const FlightOrder& order) {
        order_ = order;
        targetId_.reset();
        nextChoice_ = {};
    }

    void sense(const auto& context, Percept& percept) {
        auto&& targets = targetsOf(context.world);
        const Target* target = targetId_ ? findTarget(targets, *targetId_) : nullptr;
        nextChoice_.advance(context.deltaTime);
        if (nextChoice_.trigger(interval) || (targetId_ && target == nullptr)) {
            target = choose(context);
            // Two that are about equal must not pull it to and fro.
            if (target != nullptr && targetId_ && target->id != *targetId_)
                nextChoice_.prolong(1.f);
        }
        targetId_ = target != nullptr ? std::optional{target->id} : std::nullopt;
        if (target == nullptr) return;
        percept.target = *target;
        percept.age = 0.f;
    }

    void draw(const auto& view, DebugDraw auto& canvas) const {
        if (view.percept.target)
            canvas.line(view.body.position, view.percept.target->position, Mark::target);
    }

    void fields(auto&& field) {
        field("order", order_);
        field("targetId", targetId_);
        field("nextChoice", nextChoice_);
    }

private:
    using Kind = FlightOrder::Kind;

    static constexpr float interval = 0.25f; // s between choices
    static constexpr float loyalty = 0.2f;   // taken off the cost of the present foe

    const Target* choose(const auto& context) {
        if (order_.kind == Kind::rejoin) return nullptr;
        auto&& targets = targetsOf(context.world);
        if (order_.kind == Kind::attack) {
            const Target* named = findTarget(targets, order_.id);
            if (named != nullptr && relationTo(context, named->team) != Relation::friendly)
                return named;
            order_ = {};
        }
        const Target* found[8];
        const Target* best = nullptr;
        float least = 0.f;
        for (const Target* foe :
             nearestTargets(targets, context.body.position, found,
                            filterFor(context, Allegiance::hostile, 1.5f * config.range))) {
            if (!isFairGame(context, *foe)) continue;
            const float cost = costOf(context, *foe);
            if (best != nullptr && cost >= least) continue;
            best = foe;
            least = cost;
        }
        return best;
    }

    bool isFairGame(const auto& context, const Target& foe) const {
        const glm::vec3& position = context.body.position;
        const bool isHeld = foe.id == targetId_;
        if (order_.kind != Kind::cover)
            return isHeld || isShorterThan(foe.position - position, config.range);
        const Target* ward = findTarget(targetsOf(context.world), order_.id);
        const auto isAfter = [&](const glm::vec3& prey) {
            // One that has turned away is still a danger until it is well off.
            return isHeld ? isShorterThan(prey - foe.position, 2 * config.threatRange)
                          : threatOf(foe, prey) > 0.f;
        };
        return isAfter(position) || (ward != nullptr && isAfter(ward->position));
    }

    /// From 0 to 1, the nearer the foe is and the more nearly it flies at the point.
    float threatOf(const Target& foe, const glm::vec3& prey) const {
        if (!foe.velocityKnown)
            return greater(0.5f - distance(prey, foe.position) / config.threatRange / 2, 0.f);
        const glm::vec3 offset = prey - foe.position;
        const float pointing = dot(withLength(foe.velocity, 1.f), withLength(offset, 1.f));
        const float nearness = clamped(2 * (1 - length(offset) / config.threatRange), 0.f, 1.f);
        return nearness * greater(2 * pointing - 1, 0.f);
    }

    /// The foe with the lowest cost is chosen. Being farther by `threatRange` adds 1, and so does
    /// being behind instead of ahead.
    float costOf(const auto& context, const Target& foe) const {
        const Body& body = context.body;
        const glm::vec3 offset = foe.position - body.position;
        const float angle = length(detail::pathOf(body) - withLength(offset, 1.f));
        float cost = length(offset) / config.threatRange + angle / 2 - threatOf(foe, body.position);
        if (foe.id == targetId_) cost -= loyalty;
        if (const Squad* squad = squadOf(context)) cost += costToSquad(context, *squad, foe);
        return cost;
    }

    /// Adds cost if a nearer member has this foe already, and takes some off if the foe threatens a
    /// member or the leader.
    float costToSquad(const auto& context, const Squad& squad, const Target& foe) const {
        float threat = 0.f;
        float crowding = 0.f;
        for (const SquadMate& mate : squad.members()) {
            if (mate.id == context.id) continue;
            threat = greater(threat, threatOf(foe, mate.position));
            // Word of where a mate is comes late, so between two about as near the id decides.
            const float edge = config.threatRange * (mate.id < context.id ? 0.1f : -0.1f);
            const bool isNearer = distance(mate.position, foe.position) <
                                  distance(context.body.position, foe.position) + edge;
            if (mate.targetId == foe.id && (isNearer || targetId_ != foe.id)) crowding += 1.f;
        }
        if (const Target* leader = leaderOf(context, squad))
            threat = greater(threat, threatOf(foe, leader->position));
        return 0.8f * crowding * (1 - threat) - 0.7f * threat;
    }

    /// The squad's leader, who need not be a member: it may be the player.
    static const Target* leaderOf(const auto& context, const Squad& squad) {
        const SquadOrder* order = squad.order();
        if (order == nullptr || !order->leaderId || *order->leaderId == context.id) return nullptr;
        return findTarget(targetsOf(context.world), *order->leaderId);
    }

    FlightOrder order_{};
    std::optional<std::uint64_t> targetId_{};
    Cooldown nextChoice_;
};

} // namespace wits::inline WITS_AXES
