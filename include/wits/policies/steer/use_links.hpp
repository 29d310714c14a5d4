#pragma once

#include <wits/agent/context.hpp>
#include <wits/agent/motor_limits.hpp>
#include <wits/policies/steer/passage.hpp>

namespace wits::inline WITS_AXES {

/// Event: the agent stands at the start of a link and begins to cross it.
struct LinkEntered {
    std::uint32_t link = 0;         ///< its id
    LinkKind kind = LinkKind::jump; ///< what to animate
    glm::vec3 from{0.f};            ///< m, the end at which it stands
    glm::vec3 to{0.f};              ///< m, the other end
};

/// Event: the agent is off the link again.
struct LinkLeft {
    std::uint32_t link = 0; ///< its id
    bool crossed = true;    ///< false if it was knocked or teleported off, or never carried over
};

/// Message: the host has carried the body over the link, and hands control back.
struct FinishLink {};

/// Crosses the ladders, jumps and drops on FollowPath's route, or lets the host do so. Once on a
/// link it goes on to the end, whatever is decided meanwhile. List it after FollowPath.
class UseLinks {
public:
    struct Config {
        float climbSpeed = 1.5f; ///< m/s, on a ladder
        float leapSpeed = 4.f;   ///< m/s, in a jump or a drop
        bool byHost = false;     ///< it leaves the body alone from LinkEntered until FinishLink
        float retryTime = 5.f; ///< s of being stuck before it retries a link that it never crossed
        float hostTime = 60.f; ///< s without FinishLink before it is stuck

        void fields(auto&& field) {
            field("climbSpeed", climbSpeed, Unit::metresPerSecond, aboveZero);
            field("leapSpeed", leapSpeed, Unit::metresPerSecond, aboveZero);
            field("byHost", byHost);
            field("retryTime", retryTime, Unit::seconds, atLeast(0));
            field("hostTime", hostTime, Unit::seconds, aboveZero);
        }
    } config;

    using Events = EventList<LinkEntered, LinkLeft>;
    using Follows = TypeList<NextPassage>;

    LinkUse publish() const { return {true, share_ >= 0}; }

    bool needsEveryTick() const { return share_ >= 0; }

    void receive(const auto& /*view*/, const FinishLink& /*message*/) {
        if (share_ >= 0) share_ = 1.f;
    }

    void steer(const auto& context, const Percept& /*percept*/, Intent& intent) {
        const NextPassage link = published<NextPassage>(context);
        const glm::vec3& position = context.body.position;
        const float reach = published<MotorLimits>(context).radius;
        if (share_ < 0 && !enter(context, link, reach, intent)) return;
        const float leeway = distance(link.from, link.to) / 4 + 3 * reach;
        const bool isThrownOff =
            intent.forced || (!config.byHost && distance(position, pointOn(link)) > leeway);
        if (share_ >= 1 || isThrownOff) {
            const bool isLeftBehind = share_ >= 1 && isAtNearEnd(link, position);
            context.emit(LinkLeft{link.id, share_ >= 1 && !isLeftBehind});
            retryIn_ = isLeftBehind ? config.retryTime : 0.f;
            share_ = notCrossing;
            if (!intent.forced && intent.destination) intent.velocity = glm::vec3(0);
            return;
        }
        intent.forced = true;
        intent.velocity = glm::vec3(0);
        intent.facing.reset();
        if (!config.byHost) cross(link, position, context.deltaTime, intent);
        else awaitHost(context.deltaTime, intent);
    }

    void fields(auto&& field) {
        field("share", share_);
        field("retryIn", retryIn_, Unit::seconds);
        field("waited", waited_, Unit::seconds);
        field("link", link_);
    }

private:
    static constexpr float notCrossing = -1.f;

    /// After a crossing that went nowhere it stands at the link, so that FollowPath finds it stuck.
    bool enter(const auto& context, const NextPassage& link, float reach, const Intent& intent) {
        if (!intent.destination) retryIn_ = 0.f;
        if (intent.progress == Progress::stuck) retryIn_ -= context.deltaTime;
        const bool isAtStart = link.distance <= reach + distance(link.from, link.to) / 100;
        if (link.kind != PassageKind::link || !isAtStart) return false;
        if (intent.progress == Progress::arrived) return false;
        if (retryIn_ > 0.f && link.id == link_) return false;
        share_ = 0.f;
        link_ = link.id;
        waited_ = 0.f;
        context.emit(LinkEntered{link.id, link.linkKind, link.from, link.to});
        return true;
    }

    void awaitHost(float deltaTime, Intent& intent) {
        waited_ = intent.destination ? waited_ + deltaTime : 0.f;
        if (waited_ >= config.hostTime) intent.progress = Progress::stuck;
    }

    static bool isAtNearEnd(const NextPassage& link, const glm::vec3& position) {
        return distance(position, link.from) < distance(position, link.to);
    }

    /// The body is pulled along behind a moving point, so it needs no exact start.
    void cross(const NextPassage& link, const glm::vec3& position, float deltaTime,
               Intent& intent) {
        const glm::vec3 span = link.to - link.from;
        const bool isLadder = link.linkKind == LinkKind::ladder;
        const float way =
            isLadder ? length(flattened(span)) + std::abs(heightOf(span)) : length(span);
        const float speed = isLadder ? config.climbSpeed : config.leapSpeed;
        const float step = speed * deltaTime;
        share_ = way > step ? lesser(share_ + step / way, 1.f) : 1.f;
        const glm::vec3 velocity = (pointOn(link) - position) / deltaTime;
        intent.velocity = share_ < 1 ? limitLength(velocity, 3 * speed) : velocity;
        intent.facing = isLadder && heightOf(span) < 0 ? -span : span;
    }

    glm::vec3 pointOn(const NextPassage& link) const {
        const glm::vec3 across = flattened(link.to - link.from);
        const float rise = heightOf(link.to - link.from);
        if (link.linkKind == LinkKind::ladder) { // it stands at the lower end
            const float whole = length(across) + std::abs(rise);
            const float fromFoot = whole * (rise > 0 ? share_ : 1 - share_);
            const float climbed = lesser(fromFoot, std::abs(rise));
            const glm::vec3 foot = rise > 0 ? link.from : link.to;
            return foot + upAxis() * climbed +
                   withLength(rise > 0 ? across : -across, fromFoot - climbed);
        }
        // A parabola: a drop leaves level, and a jump clears the higher end.
        const float bulge =
            link.linkKind == LinkKind::drop ? std::abs(rise) : length(across) + 2 * std::abs(rise);
        return link.from + across * share_ + upAxis() * (share_ * (rise + bulge * (1 - share_)));
    }

    float share_ = notCrossing; // of the link that lies behind
    float retryIn_ = 0.f;       // until it may retry `link_`
    float waited_ = 0.f;        // for the host to finish
    std::uint32_t link_ = 0;
};

} // namespace wits::inline WITS_AXES
