#pragma once

#include <wits/agent/world/services.hpp>
#include <wits/policies/decide/brain_events.hpp>
#include <wits/policies/decide/detail/brain/amenity_search.hpp>
#include <wits/policies/decide/detail/brain/mind.hpp>
#include <wits/policies/decide/detail/brain/signals.hpp>
#include <wits/policies/decide/patrol.hpp>
#include <wits/tactics/claims.hpp>

namespace wits::inline WITS_AXES::detail {

inline void reportFault(const auto& context, Mind& mind, const BrainFault& fault) {
    constexpr float interval = 5.f; // s
    if (mind.quietFor > 0.f) return;
    mind.quietFor = interval;
    context.emit(fault);
}

/// The leaves that have to do with where things are, for one tick: `goTo`, `use` and `face`.
template <class Context, class Config>
struct Legwork {
    const Context& context;
    const Percept& percept;
    const Config& config;
    const TreeData& tree;
    Mind& mind;

    /// Takes in how the last tick's destination went.
    void learn() const {
        mind.outcomes.advance(context.deltaTime);
        const Progress progress = context.progress;
        if (mind.lead >= tree.steps.size() || progress == Progress::none) return;
        const Kind kind = tree.steps[mind.lead].kind;
        const bool isBeside = progress == Progress::settled;
        if (isOnItsWay(progress)) {
            mind.outcomes.setOut(mind.lead, mind.leadGoal, slack());
        } else if (progress == Progress::arrived || (isBeside && kind != Kind::use)) {
            mind.outcomes.arrive(mind.lead, mind.leadGoal, here(), slack());
        } else {
            mind.outcomes.fail(mind.lead, mind.leadGoal, slack(), config.retryTime);
            if (kind != Kind::action && !isBeside) context.emit(GaveUp{mind.leadGoal, progress});
        }
    }

    /// What is known of a leaf's way to a goal.
    TreeStatus outcomeOf(std::uint16_t node, const glm::vec3& goal) const {
        if (mind.outcomes.hasArrived(node, goal, here(), slack())) return TreeStatus::success;
        const bool hasFailed = mind.outcomes.hasFailed(node, goal, slack());
        return hasFailed ? TreeStatus::failure : TreeStatus::running;
    }

    TreeStatus goTo(std::uint16_t node, bool isStarting) const {
        if (isPlace(node) && !keepsTrip(node, isStarting)) {
            if (isTakenFrom(node, isStarting, mind.trip)) return TreeStatus::failure;
            if (!pick(node, mind.trip, 0)) return TreeStatus::failure;
        }
        const std::optional<Destination> goal = destinationOf(node);
        return goal ? approach(node, *goal) : TreeStatus::failure;
    }

    TreeStatus use(std::uint16_t node, bool isStarting) const {
        if constexpr (!hasClaims) {
            reportFault(context, mind, {"the world has no Claims", nodeAt(node).subject});
            return TreeStatus::failure;
        }
        PickedAmenity& seat = mind.seat;
        if (isTakenFrom(node, isStarting, seat)) return TreeStatus::failure;
        const bool hasSeat = !isStarting && amenityOf(node, seat) != nullptr;
        const bool isLost = hasSeat && statusAt(seat.position) == ClaimStatus::taken;
        if (!hasSeat || isLost || outcomeOf(node, seat.position) == TreeStatus::failure) {
            if (!pick(node, seat, isLost ? seat.losses + 1 : 0)) return TreeStatus::failure;
        }
        seat.isHeld = statusAt(seat.position) == ClaimStatus::held;
        return seat.isHeld ? approach(node, walkTo(node, seat.position)) : TreeStatus::running;
    }

    TreeStatus face(std::uint16_t node) const {
        constexpr float tolerance = fromDegrees(5);
        const std::optional<glm::vec3> way = wayToFace(node);
        if (!way) return TreeStatus::failure;
        const bool isFacing = angleBetween(levelHeadingOf(context.body), *way) < tolerance;
        return isFacing ? TreeStatus::success : TreeStatus::running;
    }

    /// What one of these leaves wants of the body.
    void propose(std::uint16_t node, Intent& intent) const {
        const Kind kind = tree.steps[node].kind;
        if (kind == Kind::face) intent.look = wayToFace(node);
        if (kind == Kind::face) return;
        const std::optional<Destination> goal = destinationOf(node);
        if (!goal) return;
        const TreeStatus status = approach(node, *goal);
        if (status == TreeStatus::running) intent.destination = goal;
        if (status != TreeStatus::success || kind != Kind::use) return;
        const glm::vec3& facing = amenityOf(node, mind.seat)->facing;
        intent.velocity = glm::vec3(0);
        intent.holdsPlace = true;
        if (lengthSquared(facing) > 0.f) intent.facing = facing;
    }

    /// A seat stays claimed while a leaf wants it, and afterwards until the body has left it.
    void renewClaim(bool isAble) const {
        PickedAmenity& seat = mind.seat;
        if (seat.node == noNode) return;
        const bool isOnIt =
            seat.isHeld && isShorterThan(flattened(seat.position - here()), slack());
        ClaimRequest request = claimAt(seat.position);
        request.letsGo = !isAble || !(isOnIt || mind.state.isRunning(seat.node));
        if constexpr (hasClaims) context.world.post(request);
        if (request.letsGo) seat = {};
    }

private:
    using Kind = TreeNode::Kind;
    using World = std::remove_reference_t<decltype(Context::world)>;

    static constexpr bool hasClaims = HasService<World, Claims>;

    const glm::vec3& here() const { return context.body.position; }
    const TreeNode& nodeAt(std::uint16_t node) const { return *tree.steps[node].node; }
    float slack() const { return config.arrivalRadius / 2; }

    bool isPlace(std::uint16_t node) const {
        const TreeStep& step = tree.steps[node];
        return step.kind == Kind::use || step.index >= tree.vocabulary.points.size();
    }

    ClaimRequest claimAt(const glm::vec3& position) const {
        constexpr std::uint32_t kind = claimKind("amenity");
        return {.agentId = context.id, .kind = kind, .position = position};
    }

    ClaimStatus statusAt([[maybe_unused]] const glm::vec3& position) const {
        if constexpr (hasClaims)
            return serviceOf<Claims>(context.world).statusOf(claimAt(position));
        else return ClaimStatus::free;
    }

    /// Of two such leaves that run side by side, the one that started last goes on.
    bool isTakenFrom(std::uint16_t node, bool isStarting, const PickedAmenity& picked) const {
        return !isStarting && picked.node != node && mind.state.isRunning(picked.node);
    }

    /// Null if this leaf has picked none, or the host has taken it away.
    const Amenity* amenityOf(std::uint16_t node, const PickedAmenity& picked) const {
        const std::span<const Amenity> all = amenitiesOf(context.world);
        if (picked.node != node || picked.index >= all.size()) return nullptr;
        const Amenity& amenity = all[picked.index];
        const bool isSame = amenity.position == picked.position;
        return isSame && amenity.kind == nodeAt(node).subject ? &amenity : nullptr;
    }

    bool keepsTrip(std::uint16_t node, bool isStarting) const {
        if (amenityOf(node, mind.trip) == nullptr) return false;
        const TreeStatus status = approach(node, walkTo(node, mind.trip.position));
        return status == TreeStatus::success || (status == TreeStatus::running && !isStarting);
    }

    /// After a search that finds nothing, the leaf fails for a while without another.
    bool pick(std::uint16_t node, PickedAmenity& picked, int losses) const {
        if (mind.outcomes.hasFailed(node, std::nullopt, 0.f)) return false;
        const TreeNode& leaf = nodeAt(node);
        const auto origin = leaf.closestTo.empty() ? here() : pointOf(keyOfName(leaf.closestTo));
        if (!origin) return false;
        losses = lesser(losses, 12);
        const float scatter = static_cast<float>((1 << losses) - 1) * config.arrivalRadius;
        const AmenitySearch search{leaf.subject, *origin, scatter, Random{context.id}.next()};
        const auto index = search.reachable(context, [&](const Amenity& amenity) {
            return !mind.outcomes.hasFailed(node, amenity.position, slack()) &&
                   (leaf.kind != Kind::use || statusAt(amenity.position) != ClaimStatus::taken);
        });
        if (!index) {
            mind.outcomes.fail(node, std::nullopt, 0.f, config.retryTime);
            return false;
        }
        picked = {amenitiesOf(context.world)[*index].position, *index, node,
                  static_cast<std::uint8_t>(losses)};
        return true;
    }

    std::optional<glm::vec3> pointOf(std::uint32_t key) const {
        for (const NamedPoint& point : mind.points) {
            if (point.key == key) return point.position;
        }
        if (key == keyOfName("home")) return config.home;
        if (key == keyOfName("target")) return mind.lastTarget;
        if (const Target* other = bodyOf(key)) return other->position;
        return publishedUnder<std::optional<glm::vec3>>(key, context).value_or(std::nullopt);
    }

    /// Whoever is known to stand at a point now.
    const Target* bodyOf(std::uint32_t key) const {
        if (key == keyOfName("friend")) return nearestFriend(context);
        const bool isSeen = key == keyOfName("target") && percept.target && percept.age == 0.f;
        return isSeen ? &*percept.target : nullptr;
    }

    Destination walkTo(std::uint16_t node, const glm::vec3& position) const {
        const TreeNode& leaf = nodeAt(node);
        const float usual = leaf.kind == Kind::use ? config.placeRadius : config.arrivalRadius;
        return {position, leaf.speed > 0.f ? leaf.speed : config.speed,
                leaf.within > 0.f ? leaf.within : usual};
    }

    std::optional<Destination> destinationOf(std::uint16_t node) const {
        if (isPlace(node)) {
            const bool isSeat = tree.steps[node].kind == Kind::use;
            const Amenity* amenity = amenityOf(node, isSeat ? mind.seat : mind.trip);
            if (amenity == nullptr || (isSeat && !mind.seat.isHeld)) return std::nullopt;
            return walkTo(node, amenity->position);
        }
        const std::uint32_t key = tree.notes[node].subjectKey;
        if (const Target* other = bodyOf(key)) {
            Destination goal = walkTo(node, other->position);
            goal.arrivalRadius += other->radius;
            goal.targetId = other->id;
            return goal;
        }
        const std::optional<glm::vec3> point = pointOf(key);
        return point && isFinite(*point) ? std::optional{walkTo(node, *point)} : std::nullopt;
    }

    TreeStatus approach(std::uint16_t node, const Destination& goal) const {
        if (isShorterThan(goal.position - here(), goal.arrivalRadius)) return TreeStatus::success;
        return outcomeOf(node, goal.position);
    }

    std::optional<glm::vec3> wayToFace(std::uint16_t node) const {
        std::optional<glm::vec3> point;
        if (!isPlace(node)) {
            point = pointOf(tree.notes[node].subjectKey);
        } else if (const auto index = AmenitySearch{nodeAt(node).subject, here()}.nearest(
                       context, [](const Amenity& /*amenity*/) { return true; })) {
            point = amenitiesOf(context.world)[*index].position;
        }
        if (!point) return std::nullopt;
        return levelHeadingOf(context.body, *point - here());
    }
};

} // namespace wits::inline WITS_AXES::detail
