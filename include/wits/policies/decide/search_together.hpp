#pragma once

#include <wits/agent/debug_draw.hpp>
#include <wits/agent/world/services.hpp>
#include <wits/agent/world/sight.hpp>
#include <wits/agent/world/targets.hpp>
#include <wits/policies/sense/tidings.hpp>
#include <wits/tactics/claims.hpp>
#include <wits/tactics/manhunts.hpp>

#include <utility>

namespace wits::inline WITS_AXES {

/// When the target is lost, searches where it could have got to unseen. All of a team who look for
/// one target share a Manhunt: each makes for a different spot, and what one sees empty the others
/// skip. List it after the policy that chases, which is in charge again when the target shows.
class SearchTogether {
public:
    struct Config {
        float delay = 1.5f;     ///< s without sensing the target before it starts
        float duration = 60.f;  ///< s after which it gives up
        float radius = 24.f;    ///< m from the last clue within which it searches first
        float speed = 3.f;      ///< m/s
        float viewRange = 10.f; ///< m within which a spot ahead and in plain sight counts as empty

        void fields(auto&& field) {
            field("delay", delay, Unit::seconds, atLeast(0));
            field("duration", duration, Unit::seconds, atLeast(0));
            field("radius", radius, Unit::metres, aboveZero);
            field("speed", speed, Unit::metresPerSecond, aboveZero);
            field("viewRange", viewRange, Unit::metres, aboveZero);
        }
    } config;

    /// The kind of its claims on the ground round a spot, whose item is the team.
    static constexpr std::uint32_t claim = claimKind("wits search");

    void start(const Spawn& spawn) { stagger_ = Stagger{spawn.id * 7}; }

    std::string_view stateName() const { return "manhunt"; }

    void receive(const auto& /*view*/, const TargetLost& loss) {
        if (loss.cause == SightFailure::gone) callOff(loss.targetId);
    }

    void receive(const auto& /*view*/, const Alert& alert) {
        if (alert.target.isDead) callOff(alert.target.id);
    }

    void decide(const auto& context, const Percept& percept, Intent& intent) {
        heed(percept, context.deltaTime);
        if (clueAge_ <= config.delay) return context.explain("sensed the target");
        if (clueAge_ > config.delay + config.duration) return context.explain("gave up the search");
        context.explain("lost the target");
        if (stagger_.isDue(interval, context.deltaTime) && !context.wasOverruled)
            search(context, percept);
        intent.destination = Destination{goal_, config.speed, config.viewRange / 20};
    }

    void draw(const auto& /*view*/, DebugDraw auto& canvas) const {
        if (spot_ != noSpot && clueAge_ < config.delay + config.duration)
            drawCircle(canvas, goal_, config.viewRange / 20, Mark::target);
    }

    void fields(auto&& field) {
        field("targetId", targetId_);
        field("goal", goal_, Unit::point);
        field("clueAge", clueAge_, Unit::seconds);
        field("stagger", stagger_);
        field("round", round_);
        field("spot", spot_);
        field("nextLook", nextLook_);
    }

private:
    static constexpr float interval = 0.2f; // s between looks
    static constexpr float never = 1e6f;    // s, as the age of a clue
    static constexpr std::uint8_t noSpot = 255;
    static constexpr int raysInLook = 6;

    void callOff(std::uint64_t targetId) {
        if (targetId == targetId_) clueAge_ = never;
    }

    /// Makes the Percept's target its clue, if that is newer than the last.
    void heed(const Percept& percept, float deltaTime) {
        clueAge_ = lesser(clueAge_ + deltaTime, never);
        if (!percept.target || percept.age > clueAge_ - deltaTime / 2) return;
        // A search that was called off is not taken up again, but an older enemy gets its turn.
        if (percept.target->id == targetId_ && percept.age > config.delay + 1.f) return;
        targetId_ = percept.target->id;
        goal_ = percept.target->position;
        clueAge_ = percept.age;
        spot_ = noSpot;
    }

    void search(const auto& context, const Percept& percept) {
        ManhuntRequest request{context.id,   context.team, targetId_,    goal_,
                               glm::vec3(0), clueAge_,     config.radius};
        if (percept.target && percept.target->id == targetId_ && percept.target->velocityKnown)
            request.velocity = percept.target->velocity;
        const Manhunt* hunt = serviceOf<Manhunts>(context.world).find(context.team, targetId_);
        if (hunt != nullptr && hunt->lead.clueAge < clueAge_ + 1.f) {
            if (round_ != static_cast<std::uint16_t>(hunt->round)) spot_ = noSpot;
            round_ = static_cast<std::uint16_t>(hunt->round);
            request.round = hunt->round;
            request.seenEmpty = lookOver(context, *hunt);
            chooseSpot(context, *hunt, request.seenEmpty);
        }
        context.world.post(request);
    }

    /// The spots that it sees now, and its own if it has got as near as it can.
    std::uint64_t lookOver(const auto& context, const Manhunt& hunt) {
        const Body& body = context.body;
        const glm::vec3 chest = upAxis() * (3 * publishedOr(context, MotorLimits{}).radius);
        const TargetFilter ahead{.cone = fromDegrees(100), .facing = forwardOf(body.rotation)};
        const bool isOnItsWay =
            detail::isOnItsWay(context.progress) || context.progress == Progress::none;
        std::uint64_t seen = spot_ != noSpot && !isOnItsWay ? std::uint64_t{1} << spot_ : 0;
        int rays = raysInLook;
        for (std::size_t left = hunt.spots.size(); left > 0 && rays > 0; --left) {
            nextLook_ = static_cast<std::uint8_t>((nextLook_ + 1U) % hunt.spots.size());
            const Manhunt::Spot& spot = hunt.spots[nextLook_];
            const glm::vec3 offset = spot.position - body.position;
            const float range = nextLook_ == spot_ ? config.viewRange / 2 : config.viewRange;
            if (spot.chance == 0.f || !isShorterThan(offset, range) ||
                !detail::isInCone(ahead, offset))
                continue;
            --rays;
            if (canSee(context.world, body.position + chest, spot.position + chest))
                seen |= std::uint64_t{1} << nextLook_;
        }
        return seen;
    }

    ClaimRequest claimOn(const auto& context, const glm::vec3& position) const {
        return {context.id, claim, context.team, position, 0.7f * config.viewRange};
    }

    /// It keeps its spot until that is seen empty or claimed, and then takes the one with the best
    /// chance for its distance, ahead rather than behind. One near a friend's is a last resort.
    void chooseSpot(const auto& context, const Manhunt& hunt, std::uint64_t seenEmpty) {
        const auto isOpen = [&](std::size_t i) {
            return i < hunt.spots.size() && hunt.spots[i].chance > 0.f &&
                   (seenEmpty >> i & 1U) == 0;
        };
        const auto isTaken = [&](const glm::vec3& position) {
            return serviceOf<Claims>(context.world).statusOf(claimOn(context, position)) ==
                   ClaimStatus::taken;
        };
        if (!isOpen(spot_) || isTaken(goal_)) {
            const std::uint8_t last = std::exchange(spot_, noSpot);
            float best = 0.f;
            for (std::size_t i = 0; i < hunt.spots.size(); ++i) {
                float worth = isOpen(i)
                                  ? worthOf(context.body, hunt.spots[i]) * (i == last ? 2.f : 1.f)
                                  : 0.f;
                if (worth > best && isTaken(hunt.spots[i].position)) worth /= 100;
                if (worth <= best) continue;
                best = worth;
                spot_ = static_cast<std::uint8_t>(i);
            }
        }
        if (spot_ == noSpot) return;
        goal_ = hunt.spots[spot_].position;
        context.world.post(claimOn(context, goal_));
    }

    float worthOf(const Body& body, const Manhunt::Spot& spot) const {
        const glm::vec3 offset = spot.position - body.position;
        const float onward = dot(directionOr(offset, glm::vec3(0)), forwardOf(body.rotation));
        return spot.chance * (1.5f + 0.5f * onward) / (length(offset) + config.viewRange / 2);
    }

    std::uint64_t targetId_ = 0;
    glm::vec3 goal_{0.f}; // its spot, or the last clue until it has one
    float clueAge_ = never;
    Stagger stagger_;
    std::uint16_t round_ = 0; // of the Manhunt, when it chose its spot
    std::uint8_t spot_ = noSpot;
    std::uint8_t nextLook_ = 0; // the spot after which the next look starts
};

} // namespace wits::inline WITS_AXES
