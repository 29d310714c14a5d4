#pragma once

#include <wits/agent/armament.hpp>
#include <wits/agent/debug_draw.hpp>
#include <wits/agent/world/navigation.hpp>
#include <wits/agent/world/sight.hpp>
#include <wits/policies/act/footing.hpp>
#include <wits/policies/sense/squad_member.hpp>
#include <wits/policies/steer/passage.hpp>
#include <wits/tactics/claims.hpp>
#include <wits/tactics/flanking.hpp>
#include <wits/tactics/position_search.hpp>

namespace wits::inline WITS_AXES {

/// While others of its squad keep a dug-in enemy busy, one member goes round to its side by a way
/// that the enemy cannot see. With no such way it stays. List it after TakeCover.
class Flank {
public:
    struct Config {
        float patience = 12.f;   ///< s of a stalemate after which it gives up a shot to go round
        float leeway = 5.f;      ///< m that the enemy may move and still count as dug in
        float longestWay = 35.f; ///< m
        float speed = 4.5f;      ///< m/s

        void fields(auto&& field) {
            field("patience", patience, Unit::seconds, atLeast(0));
            field("leeway", leeway, Unit::metres, aboveZero);
            field("longestWay", longestWay, Unit::metres, aboveZero);
            field("speed", speed, Unit::metresPerSecond, aboveZero);
        }
    } config;

    /// The kind of its claim on the role, whose item is `SquadId::key()`.
    static constexpr std::uint32_t claim = claimKind("wits flank");

    std::string_view stateName() const { return "flank"; }

    void decide(const auto& context, const Percept& percept, Intent& intent) {
        if (!percept.target) return stop(context, "the enemy has gone");
        time_ += context.deltaTime;
        const glm::vec3& threat = percept.target->position;
        if (!isShorterThan(threat - search_.centre(), config.leeway * (isUnderWay() ? 2.f : 1.f))) {
            stop(context, "the enemy has moved");
            search_.begin(threat, config.longestWay);
        }
        const bool hasFired = firedLately_.holds(publishedOr(context, Armament{}).wait > 0.f, 0.5f,
                                                 context.deltaTime);
        if (stagger_.isDue(interval, context.deltaTime)) {
            if (isUnderWay()) review(context, percept);
            else if (canBeSpared(percept, hasFired)) search(context, threat);
        }
        if (!isUnderWay()) return;
        intent.destination = Destination{state_ == State::going ? *search_.best() : threat,
                                         config.speed, config.leeway / 4};
        if (percept.age == 0.f) intent.facing = threat - context.body.position;
    }

    void draw(const auto& /*view*/, DebugDraw auto& canvas) const {
        if (state_ != State::off)
            drawSearch(canvas, search_, config.leeway / 25,
                       [](CoverFault fault) { return nameOf(fault); });
    }

    void fields(auto&& field) {
        field("search", search_);
        field("time", time_, Unit::seconds);
        field("firedLately", firedLately_);
        field("stagger", stagger_);
        field("state", state_);
    }

private:
    enum class State : std::uint8_t { off, searching, going, closing };
    using Search = PositionSearch<CoverFault, 4>;

    static constexpr float interval = 0.1f; // s between costly tests, and between reviews

    bool isUnderWay() const { return state_ >= State::going; }

    /// A fire fight is short, and a gun that leaves it is missed. So at first only a member whose
    /// enemy has just ducked out of its sight goes round.
    bool canBeSpared(const Percept& percept, bool hasFired) const {
        constexpr float ducked = 0.3f; // s out of sight
        constexpr float lost = 1.5f;   // s, after which it may be anywhere
        const bool hasNoShot = !hasFired && percept.age >= ducked && time_ > 2 * interval;
        return percept.age < lost && (hasNoShot || time_ > config.patience);
    }

    void stop(const auto& context, std::string_view why) {
        context.change(state_, State::off, why);
        time_ = 0.f;
    }

    /// The claim to be the squad's one flanker. Empty if another has it, or if no other member has
    /// a target to keep busy.
    static std::optional<ClaimRequest> roleFor(const auto& context) {
        const Squad* squad = squadOf(context);
        if (squad == nullptr) return std::nullopt;
        const auto holdsEnemy = [&](const SquadMate& mate) {
            return mate.targetId && mate.id != context.id;
        };
        if (std::none_of(squad->members().begin(), squad->members().end(), holdsEnemy))
            return std::nullopt;
        const ClaimRequest role{context.id, claim, squad->id().key()};
        if (serviceOf<Claims>(context.world).statusOf(role) == ClaimStatus::taken)
            return std::nullopt;
        return role;
    }

    void search(const auto& context, const glm::vec3& threat) {
        const std::optional<ClaimRequest> role = roleFor(context);
        if (!role) return stop(context, "another goes round");
        auto&& ground = navigatorOf(context);
        const glm::vec3 chest = upAxis() * (4 * published<MotorLimits>(context).radius);
        const auto isSeen = [&](const glm::vec3& feet) {
            return canSee(context.world, threat + chest, feet + chest);
        };
        if (state_ == State::off) offerStagingPoints(context, threat, isSeen);
        const FlankJudge<std::remove_reference_t<decltype(ground)>, decltype(isSeen)> judge{
            ground,
            isSeen,
            {context.id, footingOf(context), threat, pathOptionsOf(context), std::nullopt},
            config.longestWay};
        const auto test = [&](const glm::vec3& position) {
            const auto [fault, share] = judge.judge(position);
            return Search::Verdict{fault, share};
        };
        if (!search_.step(1, test)) return;
        stop(context, "found a hidden way round");
        if (!search_.best()) return;
        context.world.post(*role);
        state_ = State::going;
    }

    /// Offers random points that the enemy cannot see. One scores more for being off to the
    /// enemy's side, and less for being a detour.
    void offerStagingPoints(const auto& context, const glm::vec3& threat, const auto& isSeen) {
        const glm::vec3& here = context.body.position;
        search_.begin(threat, config.longestWay);
        state_ = State::searching;
        for (int i = 0; i < 24; ++i) {
            const glm::vec3 guess =
                (here + threat) / 2.f + detail::randomInDisc(config.longestWay / 2, context.random);
            const std::optional<SurfacePoint> point =
                navigatorOf(context).nearest({guess}, config.leeway / 2);
            if (!point) continue;
            const glm::vec3& position = point->position;
            const float aside =
                lesser(angleBetween(here - threat, position - threat) / fromDegrees(50), 1.f);
            const float detour =
                (distance(here, position) + distance(position, threat)) / config.longestWay;
            if (isSeen(position)) search_.reject(position, CoverFault::exposed);
            else search_.offer(position, aside / (1 + squared(detour)), config.leeway);
        }
    }

    void review(const auto& context, const Percept& percept) {
        const std::optional<ClaimRequest> role = roleFor(context);
        const bool isOnItsWay = detail::isOnItsWay(context.progress);
        if (!role) return stop(context, "nobody holds the enemy, or another goes round");
        if (state_ == State::closing && (percept.age == 0.f || !isOnItsWay))
            return stop(context, "has come round");
        if (time_ * config.speed > 2 * config.longestWay)
            return stop(context, "the way round took too long");
        if (!isOnItsWay) state_ = State::closing;
        context.world.post(*role);
    }

    Search search_;    // centred where the enemy has stayed
    float time_ = 0.f; // s that the enemy has stayed there, or since this agent set off
    Commitment firedLately_;
    Stagger stagger_;
    State state_ = State::off;
};

} // namespace wits::inline WITS_AXES
