#pragma once

#include <wits/agent/crouch.hpp>
#include <wits/agent/debug_draw.hpp>
#include <wits/agent/sight_failure.hpp>
#include <wits/agent/world/sight.hpp>
#include <wits/policies/sense/detail/focus.hpp>
#include <wits/policies/sense/detail/probe.hpp>
#include <wits/policies/sense/tidings.hpp>

#include <algorithm>
#include <array>

namespace wits::inline WITS_AXES {

/// Senses the nearest hostile target that is in view or very close, and remembers it for a while.
/// It never reports where a target has gone since it was last sensed. One whose Prospect is
/// poor comes last.
class Sight {
public:
    struct Config {
        float range = 15.f;            ///< m
        float cone = fromDegrees(120); ///< rad, the whole opening, about the body's forward
        float eyeHeight = 1.6f;        ///< m above the body, where rays start
        float targetHeight = 1.f;      ///< m above a target, where rays end
        float heightBand = 15.f;       ///< m above or below, beyond which it notices no new target
        float nearRange = 3.f;         ///< m; this close it needs no cone, nor a clear line
        float memory = 5.f;            ///< s
        float interval = 0.f;          ///< s between looks, staggered by id; 0 looks every tick
        float switchRatio = 0.85f;     ///< a rival must be nearer than this share of the distance
        bool nearNeedsLine = false;    ///< whether walls also stop the sense within `nearRange`

        void fields(auto&& field) {
            field("range", range, Unit::metres, atLeast(0));
            field("cone", cone, Unit::radians, between(0, 2 * halfTurn<>));
            field("eyeHeight", eyeHeight, Unit::metres);
            field("targetHeight", targetHeight, Unit::metres);
            field("heightBand", heightBand, Unit::metres, atLeast(0));
            field("nearRange", nearRange, Unit::metres, atLeast(0));
            field("memory", memory, Unit::seconds, atLeast(0));
            field("interval", interval, Unit::seconds, atLeast(0));
            field("switchRatio", switchRatio, Unit::none, between(0, 1));
            field("nearNeedsLine", nearNeedsLine);
        }
    } config;

    using Events = EventList<TargetSpotted, TargetLost>;

    void start(const Spawn& spawn) { stagger_ = Stagger{spawn.id}; }

    SightFailure publish() const { return lostBy_; }

    void sense(const auto& context, Percept& percept) {
        if (contact_ != Contact::none) age_ += context.deltaTime;
        else lostBy_ = SightFailure::none;
        focus_.advance(context.deltaTime);
        if (stagger_.isDue(config.interval, context.deltaTime)) look(context);
        if (contact_ != Contact::none && !isHostile(context, target_)) {
            lostBy_ = SightFailure::gone;
            forget(context);
        }
        if (contact_ == Contact::remembered && age_ > config.memory) forget(context);
        report(percept);
    }

    void draw(const auto& view, DebugDraw auto& canvas) const {
        const glm::vec3 eye = pointOnBody(view, config.eyeHeight);
        const glm::vec3 ahead = withLength(flattened(forwardOf(view.body.rotation)), config.range);
        drawArc(canvas, eye, ahead, config.cone, Mark::sight);
        canvas.line(eye, eye + yawed(ahead, -config.cone / 2), Mark::sight);
        canvas.line(eye, eye + yawed(ahead, config.cone / 2), Mark::sight);
        if (config.nearRange > 0) {
            drawCircle(canvas, view.body.position, config.nearRange, Mark::sight);
        }
        if (contact_ == Contact::sensed) canvas.line(eye, rayEnd(target_.position), Mark::target);
        if (contact_ == Contact::remembered) {
            drawCross(canvas, target_.position, target_.radius, Mark::target);
        }
        if (failure_ != SightFailure::none) {
            canvas.line(eye, rayEnd(failedAt_), Mark::blocked);
            canvas.label(rayEnd(failedAt_), nameOf(failure_), Mark::blocked);
        }
    }

    void fields(auto&& field) {
        field("age", age_, Unit::seconds);
        field("target", target_);
        field("stagger", stagger_);
        field("failedAt", failedAt_, Unit::point);
        field("contact", contact_);
        field("failure", failure_);
        field("lostBy", lostBy_);
        field("focus", focus_);
        field("isAmongCrowd", isAmongCrowd_);
    }

private:
    enum class Contact : std::uint8_t { none, sensed, remembered };

    /// With this many enemies in range and none of them in view, it stops trying every one.
    static constexpr std::size_t crowd = 8;

    /// The nearest target that failed, whatever order a search tried them in.
    struct Miss {
        const Target* target = nullptr;
        float square = 0.f;
        SightFailure failure = SightFailure::none;
        std::size_t count = 0;
        std::array<float, crowd> nearestSquares{};

        /// The square of the distance within which `crowd` have failed; vast if fewer have.
        float farthestOfCrowd() const {
            return count < crowd ? 3e38f
                                 : *std::max_element(nearestSquares.begin(), nearestSquares.end());
        }

        void offer(const Target& other, float otherSquare, SightFailure why) {
            if (count < crowd) nearestSquares[count++] = otherSquare;
            else if (otherSquare < farthestOfCrowd())
                *std::max_element(nearestSquares.begin(), nearestSquares.end()) = otherSquare;
            const bool isNearer = target == nullptr || otherSquare < square ||
                                  (otherSquare == square && other.id < target->id);
            if (!isNearer) return;
            target = &other;
            square = otherSquare;
            failure = why;
        }
    };

    static std::string_view nameOf(SightFailure failure) {
        switch (failure) {
        case SightFailure::outOfRange: return "out of range";
        case SightFailure::outsideHeightBand: return "outside the height band";
        case SightFailure::outsideCone: return "outside the cone";
        default: return "no line of sight";
        }
    }

    bool hasInMind(std::uint64_t id) const { return contact_ != Contact::none && target_.id == id; }

    glm::vec3 rayEnd(const glm::vec3& feet, bool isCrouching = false) const {
        return feet + upAxis() * heightWhen(isCrouching, config.targetHeight);
    }

    static bool isHostile(const auto& context, const Target& target) {
        return relationTo(context, target.team) == Relation::hostile;
    }

    /// The ray comes last, because it costs the most.
    SightFailure test(const auto& context, const Target& target) const {
        const glm::vec3 offset = target.position - context.body.position;
        const float square = lengthSquared(offset);
        if (std::abs(heightOf(offset)) > config.heightBand && !hasInMind(target.id)) {
            return SightFailure::outsideHeightBand;
        }
        if (square < squared(config.nearRange)) {
            if (!config.nearNeedsLine) return SightFailure::none;
        } else {
            if (square > squared(config.range)) return SightFailure::outOfRange;
            const TargetFilter view{.cone = config.cone,
                                    .facing = forwardOf(context.body.rotation)};
            if (!detail::isInCone(view, offset)) return SightFailure::outsideCone;
        }
        const glm::vec3 end = rayEnd(target.position, target.isCrouching);
        return canSee(context.world, pointOnBody(context, config.eyeHeight), end)
                   ? SightFailure::none
                   : SightFailure::blocked;
    }

    void look(const auto& context) {
        const glm::vec3& position = context.body.position;
        const TargetFilter filter =
            filterFor(context, Allegiance::hostile, greater(config.range, config.nearRange));
        Miss miss;
        const auto isSensed = [&](const Target& target) {
            const SightFailure failure = test(context, target);
            if (failure == SightFailure::none) return true;
            miss.offer(target, lengthSquared(target.position - position), failure);
            return false;
        };
        std::optional<std::uint64_t> currentId;
        if (contact_ == Contact::sensed) currentId = target_.id;
        const std::optional<float> crowdRange =
            isAmongCrowd_ ? rangeOfCrowd(context, filter) : std::nullopt;
        TargetFilter nearest = filter;
        nearest.range = crowdRange.value_or(filter.range);
        const Target* found =
            focus_.choose(context, currentId, config.switchRatio, nearest, isSensed);
        // Which of the misses beyond the one found are tried depends on the order of the search.
        isAmongCrowd_ =
            crowdRange ||
            (found == nullptr ? miss.count >= crowd
                              : lengthSquared(found->position - position) > miss.farthestOfCrowd());
        if (found == nullptr && crowdRange)
            found = lookPastCrowd(context, filter, currentId, isSensed);
        if (found != nullptr && !isDistraction(context, *found)) notice(context, *found);
        else loseContact(context, miss);
    }

    /// How far it must look to take in `crowd` enemies, if there are that many.
    static std::optional<float> rangeOfCrowd(const auto& context, const TargetFilter& filter) {
        const Target* found[crowd];
        const auto nearest =
            nearestTargets(targetsOf(context.world), context.body.position, found, filter);
        if (nearest.size() < crowd) return std::nullopt;
        return distance(nearest.back()->position, context.body.position);
    }

    /// Of those behind the nearest, it tries the one that it has in view, and then some by chance.
    const Target* lookPastCrowd(const auto& context, const TargetFilter& filter,
                                std::optional<std::uint64_t> currentId,
                                const auto& isSensed) const {
        const Target* current =
            currentId ? findTarget(targetsOf(context.world), *currentId) : nullptr;
        if (current != nullptr && isSensed(*current)) return current;
        constexpr float probesPerSecond = 60.f;
        const float probes =
            probesPerSecond * lesser(greater(config.interval, context.deltaTime), 0.25f);
        for (auto left = static_cast<int>(probes + context.random.between(0.f, 1.f)); left > 0;
             --left) {
            const Target* picked = detail::probe(context, filter, config.cone, context.random);
            if (picked != nullptr && isSensed(*picked)) return picked;
        }
        return nullptr;
    }

    /// Whether to pass over a target in view for the one in its memory: because it has only just
    /// turned to that one, or because only that one is of any use.
    bool isDistraction(const auto& context, const Target& seen) const {
        if (contact_ == Contact::none || seen.id == target_.id) return false;
        const bool prefersOld =
            focus_.isStaying() || (prospectOf(context, seen) == Prospect::poor &&
                                   prospectOf(context, target_) != Prospect::poor);
        return prefersOld && findTarget(targetsOf(context.world), target_.id) != nullptr;
    }

    void notice(const auto& context, const Target& target) {
        if (!hasInMind(target.id)) context.emit(TargetSpotted{target});
        if (contact_ != Contact::none && target.id != target_.id) focus_.noteChange();
        target_ = target;
        age_ = 0.f;
        contact_ = Contact::sensed;
        failure_ = lostBy_ = SightFailure::none;
    }

    void loseContact(const auto& context, Miss miss) {
        const Target* known =
            contact_ == Contact::none ? nullptr : findTarget(targetsOf(context.world), target_.id);
        const bool isStillHostile = known != nullptr && isHostile(context, *known);
        if (contact_ == Contact::sensed) {
            lostBy_ = !isStillHostile        ? SightFailure::gone
                      : miss.target == known ? miss.failure
                                             : test(context, *known);
            if (isStillHostile) contact_ = Contact::remembered;
            else forget(context);
        }
        if (miss.target == nullptr && isStillHostile) miss = {known, 0.f, SightFailure::outOfRange};
        failure_ = miss.failure;
        if (miss.target != nullptr) failedAt_ = miss.target->position;
    }

    void forget(const auto& context) {
        contact_ = Contact::none;
        context.emit(TargetLost{target_.id, lostBy_});
    }

    /// Between two looks a target in view is assumed to carry on as it was going.
    void report(Percept& percept) const {
        if (contact_ == Contact::none) return;
        const bool inView = contact_ == Contact::sensed;
        if (percept.target && percept.age < (inView ? 0.f : age_)) return;
        percept.target = target_;
        percept.age = inView ? 0.f : age_;
        if (inView && target_.velocityKnown) percept.target->position += target_.velocity * age_;
    }

    float age_ = 0.f; // since `target_` was taken
    Target target_{};
    Stagger stagger_;
    detail::Focus focus_;
    glm::vec3 failedAt_{0.f}; // only ever drawn
    Contact contact_ = Contact::none;
    SightFailure failure_ = SightFailure::none; // of the nearest that failed
    SightFailure lostBy_ = SightFailure::none;
    bool isAmongCrowd_ = false;
};

} // namespace wits::inline WITS_AXES
