#pragma once

#include <wits/agent/armament.hpp>
#include <wits/agent/crouch.hpp>
#include <wits/agent/debug_draw.hpp>
#include <wits/agent/world/navigation.hpp>
#include <wits/agent/world/services.hpp>
#include <wits/agent/world/sight.hpp>
#include <wits/agent/world/targets.hpp>
#include <wits/policies/act/footing.hpp>
#include <wits/policies/act/gun.hpp>
#include <wits/tactics/claims.hpp>
#include <wits/tactics/contacts.hpp>
#include <wits/tactics/cover.hpp>
#include <wits/tactics/position_search.hpp>

namespace wits::inline WITS_AXES {

/// Fights from cover that hides it from the threats that it knows, one agent to a spot. It leans or
/// rises to fire, hides to reload or when it is pressed, and leaves a spot that has been flanked.
/// With no cover about, earlier policies stay in charge. States: `takeCover`, `peek`, `hide`.
class TakeCover {
public:
    struct Config {
        float reach = 10.f;       ///< m within which it looks
        float speed = 4.f;        ///< m/s
        float minDistance = 2.5f; ///< m from the enemy; nearer cover is given up
        float maxDistance = 30.f; ///< m from the enemy; farther cover is no use
        float height = 1.8f;      ///< m, of its body
        float nerve = 0.7f;       ///< the pressure at which it ducks; above 1 it never does
        float patience = 4.f;     ///< s for which it waits for an enemy that it no longer senses

        void fields(auto&& field) {
            field("reach", reach, Unit::metres, aboveZero);
            field("speed", speed, Unit::metresPerSecond, aboveZero);
            field("minDistance", minDistance, Unit::metres, atLeast(0));
            field("maxDistance", maxDistance, Unit::metres, aboveZero);
            field("height", height, Unit::metres, aboveZero);
            field("nerve", nerve, Unit::none, atLeast(0));
            field("patience", patience, Unit::seconds, atLeast(0));
        }
    } config;

    using Events = EventList<Reload>;

    /// The kind of its claims, whose item is the team.
    static constexpr std::uint32_t claim = claimKind("wits cover");

    /// The spot that it holds or is making for.
    std::optional<CoverSpot> spot() const {
        return hasSpot() ? std::optional{spot_} : std::nullopt;
    }

    std::string_view stateName() const {
        return state_ == State::peek ? "peek" : state_ == State::hide ? "hide" : "takeCover";
    }

    Crouch publish() const { return {state_ == State::hide && spot_.isLow}; }

    void describe(const auto& /*view*/, Target& target) const {
        target.isCrouching = publish().isCrouching;
    }

    void decide(const auto& context, const Percept& percept, Intent& intent) {
        wait_ -= context.deltaTime;
        timeInState_ += context.deltaTime;
        tenure_ += context.deltaTime;
        if (!percept.target || percept.age > config.patience || context.wasOverruled) {
            if (hasSpot()) leave(context, "the enemy has gone");
            state_ = State::off;
            return;
        }
        const glm::vec3& threat = percept.target->position;
        if (!hasSpot()) search(context, threat);
        else if (wait_ <= 0.f) review(context, threat);
        if (!hasSpot()) return;
        choosePose(context, percept);
        propose(context, threat, intent);
    }

    void draw(const auto& /*view*/, DebugDraw auto& canvas) const {
        if (state_ != State::off)
            drawSearch(canvas, search_, config.height / 12,
                       [](CoverFault fault) { return nameOf(fault); });
        if (hasSpot()) drawCircle(canvas, spot_.position, config.height / 4, Mark::boundary);
    }

    void fields(auto&& field) {
        field("search", search_);
        field("spot", spot_);
        field("wait", wait_, Unit::seconds);
        field("timeInState", timeInState_, Unit::seconds);
        field("tenure", tenure_, Unit::seconds);
        field("state", state_);
        field("seenBy", seenBy_);
        field("isInDoubt", isInDoubt_);
    }

private:
    enum class State : std::uint8_t { off, searching, running, peek, hide };
    using Search = PositionSearch<CoverFault, 8>;

    static constexpr float reviewInterval = 0.25f; // s; also renews the claim
    static constexpr float searchInterval = 0.3f;  // s after a search that found nothing
    static constexpr float settlingTime = 2.f;     // s
    static constexpr float testsPerSecond = 60.f;
    static constexpr float shortestPeek = 1.5f; // s
    static constexpr float shortestHide = 1.f;  // s

    bool hasSpot() const { return state_ >= State::running; }

    void enter(const auto& context, State next, std::string_view why) {
        context.change(state_, next, why);
        timeInState_ = 0.f;
    }

    ClaimRequest claimOn(const auto& context, const glm::vec3& position) const {
        return {context.id, claim, context.team, position, config.height};
    }

    /// After cover that did not last, it fights in the open for a while rather than dart about.
    void leave(const auto& context, std::string_view why) {
        context.world.post(ClaimRequest{.agentId = context.id, .kind = claim, .letsGo = true});
        enter(context, State::off, why);
        wait_ = tenure_ < settlingTime ? settlingTime : 0.f;
    }

    auto judgeOn(const auto& context, auto& ground) const {
        const auto isClear = [&world = context.world](const glm::vec3& from, const glm::vec3& to) {
            return canSee(world, from, to);
        };
        return CoverJudge<std::remove_reference_t<decltype(ground)>, decltype(isClear)>{
            ground, isClear, config.height, published<MotorLimits>(context).radius,
            0.8f * config.height};
    }

    /// How many of the enemies that it has lately sensed could see one there.
    std::uint8_t watchersOf(const auto& context, const auto& judge, const glm::vec3& position,
                            bool isCrouching) const {
        std::uint8_t count = 0;
        for (const Contact& contact : publishedOr(context, Contacts{}).known) {
            const bool counts =
                contact.alertness == Alertness::alert && contact.age <= config.patience;
            if (counts && judge.isExposed(position, contact.position, isCrouching)) ++count;
        }
        return count;
    }

    CoverFault faultOf(const auto& context, const glm::vec3& position,
                       const glm::vec3& threat) const {
        if (isShorterThan(position - threat, config.minDistance)) return CoverFault::tooClose;
        if (!isShorterThan(position - threat, config.maxDistance)) return CoverFault::noShot;
        const bool isTaken =
            serviceOf<Claims>(context.world).statusOf(claimOn(context, position)) ==
            ClaimStatus::taken;
        return isTaken ? CoverFault::taken : CoverFault::none;
    }

    void search(const auto& context, const glm::vec3& threat) {
        if (wait_ > 0.f) return;
        auto&& ground = navigatorOf(context);
        if (state_ == State::off) beginSearch(context, ground, threat);
        const int budget = static_cast<int>(std::ceil(context.deltaTime * testsPerSecond - 0.01f));
        wait_ += 1 / testsPerSecond;
        const auto test = [&](const glm::vec3& position) {
            return weigh(context, ground, position, threat);
        };
        if (!search_.step(greater(budget, 1), test)) return;
        const std::optional<glm::vec3> best = search_.best();
        if (best && test(*best).fault == CoverFault::none) {
            context.world.post(claimOn(context, spot_.position));
            enter(context, State::running, "found cover");
            tenure_ = 0.f;
        } else {
            state_ = State::off;
        }
        wait_ = hasSpot() ? reviewInterval : searchInterval;
    }

    /// Offers points with their cheap scores: near is better, and so is not having to run toward
    /// the enemy.
    void beginSearch(const auto& context, auto& ground, const glm::vec3& threat) {
        const glm::vec3& here = context.body.position;
        search_.begin(here, 2 * config.reach);
        forEachCoverPoint(
            ground, footingOf(context), config.reach, threat, config.height / 3, context.random,
            [&](const glm::vec3& position, float promise) {
                if (!isShorterThan(position - here, config.reach)) return;
                const CoverFault fault = faultOf(context, position, threat);
                if (fault != CoverFault::none) return search_.reject(position, fault);
                const float closing =
                    greater(distance(here, threat) - distance(position, threat), 0.f);
                const float effort = (distance(here, position) + closing / 2) / (config.reach / 2);
                search_.offer(position, promise / (1 + squared(effort)), config.height / 3);
            });
        state_ = State::searching;
        wait_ = 0.f;
    }

    bool isBehindFriend(const auto& context, const glm::vec3& threat) const {
        const glm::vec3 line = threat - spot_.firePosition;
        const auto isInLine = [&](const Target& other) {
            const glm::vec3 offset = other.position - spot_.firePosition;
            return dot(offset, line) > 0.f &&
                   isShorterThan(perpendicularPart(offset, directionOr(line, forwardAxis())),
                                 config.height / 2);
        };
        return nearestTarget(targetsOf(context.world), spot_.firePosition,
                             filterFor(context, Allegiance::peaceful, length(line)),
                             isInLine) != nullptr;
    }

    /// The costly test, which leaves what it found in `spot_`.
    Search::Verdict weigh(const auto& context, auto& ground, const glm::vec3& position,
                          const glm::vec3& threat) {
        const std::optional<SurfacePoint> place = ground.nearest({position}, config.height / 2);
        if (!place) return {CoverFault::noFloor};
        const auto judge = judgeOn(context, ground);
        CoverFault fault = faultOf(context, place->position, threat);
        if (fault == CoverFault::none) fault = judge.judge(*place, threat, spot_);
        if (fault != CoverFault::none) return {fault};
        seenBy_ = watchersOf(context, judge, spot_.position, spot_.isLow);
        const float facing =
            greater(static_cast<float>(watchersOf(context, judge, spot_.firePosition, false)), 1.f);
        const bool isRound = ground.raycast(footingOf(context), spot_.firePosition).blocked;
        return {.share = (isRound ? 0.7f : 1.f) * (isBehindFriend(context, threat) ? 0.3f : 1.f) /
                         (1 + 2 * static_cast<float>(seenBy_)) / std::sqrt(facing)};
    }

    void review(const auto& context, const glm::vec3& threat) {
        wait_ = reviewInterval;
        auto&& ground = navigatorOf(context);
        const auto judge = judgeOn(context, ground);
        CoverFault fault = faultOf(context, spot_.position, threat);
        if (fault == CoverFault::none)
            fault = judge.judge({spot_.position, footingOf(context).polygon}, threat, spot_);
        if (fault == CoverFault::none &&
            watchersOf(context, judge, spot_.position, spot_.isLow) > seenBy_)
            fault = CoverFault::exposed;
        if (publishedOr(context, HeldFire{}).duration > settlingTime) fault = CoverFault::taken;
        if (isKeptAway(context)) fault = CoverFault::noWay;
        // A moving enemy may spoil a spot only briefly, so two reviews in a row must agree.
        const bool mayPass = fault == CoverFault::exposed || fault == CoverFault::noShot;
        isInDoubt_ = mayPass && !isInDoubt_;
        if (fault == CoverFault::none || isInDoubt_)
            return context.world.post(claimOn(context, spot_.position));
        leave(context, reasonToLeave(fault));
        if (fault == CoverFault::noWay) wait_ = 10 * searchInterval;
    }

    /// Whether it is failing to reach the spot. Being late is enough: a fight leaves no time to
    /// queue, or to wait until it is certainly stuck.
    bool isKeptAway(const auto& context) const {
        const bool isLate = timeInState_ > 1.f + config.reach / config.speed;
        return state_ == State::running && (isLate || detail::hasFailed(context.progress) ||
                                            context.progress == Progress::settled);
    }

    static std::string_view reasonToLeave(CoverFault fault) {
        switch (fault) {
        case CoverFault::tooClose: return "the enemy is too close to the cover";
        case CoverFault::taken: return "a friend has the cover, or is in the way";
        case CoverFault::exposed: return "the cover has been flanked";
        case CoverFault::noShot: return "no shot from the cover";
        default: return "cannot get to the cover";
        }
    }

    void choosePose(const auto& context, const Percept& percept) {
        const glm::vec3& here = context.body.position;
        const float loaded = publishedOr(context, Armament{}).loaded;
        if (state_ == State::running) {
            if (isShorterThan(goalOf(context) - here, config.height / 6))
                enter(context, loaded > 0.f ? State::peek : State::hide, "reached cover");
        } else if (!isShorterThan(spot_.position - here, 1.5f * config.height)) {
            enter(context, State::running, "was pushed out of cover");
        } else if (state_ == State::hide) {
            if (loaded > 0.f && loaded < 0.5f) context.emit(Reload{});
            else if (loaded > 0.f && timeInState_ > shortestHide)
                enter(context, State::peek, "ready to fire");
        } else if (loaded == 0.f || (loaded < 0.3f && percept.age > 0.5f)) {
            enter(context, State::hide, "must reload");
        } else if (timeInState_ > shortestPeek &&
                   publishedOr(context, Contacts{}).pressure >= config.nerve) {
            enter(context, State::hide, "under fire");
        }
    }

    const glm::vec3& goalOf(const auto& context) const {
        const bool hides = state_ == State::hide || publishedOr(context, Armament{}).loaded == 0.f;
        return hides ? spot_.position : spot_.firePosition;
    }

    void propose(const auto& context, const glm::vec3& threat, Intent& intent) const {
        const glm::vec3& goal = goalOf(context);
        if (state_ == State::running) {
            intent.destination = Destination{goal, config.speed, config.height / 12};
        } else {
            intent.velocity = limitLength(flattened(goal - context.body.position) /
                                              greater(context.deltaTime, 0.05f),
                                          config.speed / 2);
            if (isShorterThan(*intent.velocity, config.speed / 100)) intent.velocity = glm::vec3(0);
        }
        intent.facing = threat - context.body.position;
        intent.facesLoosely = true;
    }

    Search search_;
    CoverSpot spot_;
    float wait_ = 0.f; // until the next test or review
    float timeInState_ = 0.f;
    float tenure_ = 0.f; // s since it chose the spot
    State state_ = State::off;
    bool isInDoubt_ = false;  // the last review found fault with the spot
    std::uint8_t seenBy_ = 0; // how many other enemies could see the spot when it was chosen
};

} // namespace wits::inline WITS_AXES
