#pragma once

#include <wits/core/random.hpp>
#include <wits/policies/steer/detail/bystanders.hpp>

// Who goes first where there is no room to pass, by priority inheritance.
//
// A walker that is stopped face to face with another claims the way, with a rank. Those who go the
// same way share the claim, so a file acts as one. Whoever is in the way of a higher claim backs
// off, and hands it on to those behind. Somebody who has nowhere to back to outbids it.

namespace wits::inline WITS_AXES::detail {

/// What a walker knows in this tick.
struct Meeting {
    std::uint64_t id;
    SurfacePoint footing;
    glm::vec3 velocity;
    glm::vec3 heading; ///< of unit length, or zero if it wants to stand
    std::span<const Target*> neighbours;
    const CrowdSense& sense;
    float stalled;  ///< s for which it has got no further
    float patience; ///< s
    bool mayClaim;  ///< nobody owes it a way into a goal that is taken
};

class RightOfWay {
public:
    const WayClaim& claim() const { return shown_; }
    bool hasClaim() const { return shown_.rank != 0; }
    bool isBacking() const { return isBacking_; }

    /// If it must give way, where to: a direction of unit length, or zero to stand.
    std::optional<glm::vec3> update(const Meeting& now, auto&& navigator, float deltaTime) {
        timeLeft_ = greater(timeLeft_ - deltaTime, 0.f);
        if (timeLeft_ == 0.f) {
            if (!isBacking_) waited_ = 0.f;
            else timeLeft_ = claimTime;
            rank_ = 0;
            isBacking_ = false;
        } else if (rank_ == 0 || isBacking_) {
            waited_ += deltaTime;
        }
        if (!now.mayClaim) rank_ = 0;
        const Target* pusher = heedClaims(now);
        if (pusher != nullptr && isSplit(*pusher, now)) {
            raise(now, (rank_ >> levelShift) + 1U);
        } else if (pusher != nullptr) {
            if (const auto way = backAwayFrom(*pusher, now, navigator)) return way;
        } else if (!isBacking_ && now.stalled > now.patience / 3) {
            if (isFaceToFace(now, navigator)) raise(now, levelAfter(waited_, now.patience));
        }
        show(isBacking_ ? 0 : rank_, isBacking_ ? glm::vec3(0) : now.heading);
        return isBacking_ ? std::optional(glm::vec3(0)) : std::nullopt;
    }

    /// Whether all round it are known to go its way, so that there is no lane to leave free.
    static bool isOneWay(std::span<const Target*> neighbours, const glm::vec3& wanted) {
        for (const Target* other : neighbours) {
            const bool goesAlong = dot(headingOf(*other), wanted) > -0.5f * length(wanted);
            if (other->role != CrowdRole::walking || !goesAlong) return false;
        }
        return true;
    }

    void fields(auto&& field) {
        field("timeLeft", timeLeft_, Unit::seconds);
        field("waited", waited_, Unit::seconds);
        field("shown", shown_);
        field("rank", rank_);
        field("isBacking", isBacking_);
    }

private:
    // From its highest bits down, a rank holds a level, a lot drawn by id, and how many more times
    // it may be handed on.
    static constexpr unsigned levelShift = 12;
    static constexpr unsigned handings = 15;
    static constexpr float claimTime = 2.f;  // s that a claim outlasts the need for it
    static constexpr float pauseTime = 0.5f; // s that it stands after backing off

    static unsigned handedOn(unsigned rank) { return (rank & handings) == 0 ? 0 : rank - 1; }

    /// Those who have given way for long outrank a stream that never ends.
    static unsigned levelAfter(float waited, float patience) {
        return static_cast<unsigned>(lesser(waited / (5 * patience), 7.f));
    }

    static glm::vec3 headingOf(const Target& other) {
        return fromAxes(other.claim.right, 0, other.claim.forward) / 127.f;
    }

    void show(unsigned rank, const glm::vec3& heading) {
        shown_ = {static_cast<std::uint16_t>(rank),
                  static_cast<std::int8_t>(dot(heading, rightAxis()) * 127),
                  static_cast<std::int8_t>(dot(heading, forwardAxis()) * 127)};
    }

    void take(const Meeting& now, unsigned rank) {
        if (rank == 0 || rank < rank_ || !now.mayClaim) return;
        rank_ = static_cast<std::uint16_t>(rank);
        timeLeft_ = claimTime;
        isBacking_ = false;
    }

    void raise(const Meeting& now, unsigned level) {
        const auto lot = static_cast<unsigned>(Random{now.id}.below(256));
        take(now, lesser(level, 15U) << levelShift | lot << 4 | handings);
    }

    static bool isInTheWay(const Target& other, const Meeting& now) {
        return runsInto(now.footing.position, now.heading * (now.sense.stride() / 2), other,
                        now.sense.radius + now.sense.margin);
    }

    static bool pressesOn(const Target& other, const Meeting& now) {
        const Target self{.position = now.footing.position, .radius = now.sense.radius};
        return runsInto(other.position, headingOf(other) * now.sense.stride(), self,
                        other.radius + now.sense.margin / 2);
    }

    /// At a junction, one claim can spread to both sides of a stand-off.
    bool isSplit(const Target& pusher, const Meeting& now) const {
        return now.stalled > now.patience && (pusher.claim.rank | handings) == (rank_ | handings) &&
               dot(now.heading, headingOf(pusher)) < -0.5f;
    }

    /// One who has backed off stays put until such a claim has gone by.
    static bool isComing(const Target& other, const glm::vec3& away, const Meeting& now) {
        const glm::vec3 heading = headingOf(other);
        return isShorterThan(away, 3 * now.sense.stride()) &&
               dot(heading, away) > -now.sense.radius && dot(heading, now.heading) < 0.5f;
    }

    /// Joins the claims of those who go its way, and returns whoever has a better one against it.
    const Target* heedClaims(const Meeting& now) {
        const Target* pusher = nullptr;
        for (const Target* other : now.neighbours) {
            const unsigned rank = other->claim.rank;
            const bool isBacking = other->role == CrowdRole::backing;
            // A claim lasts while others back off for it, unless that gets it nowhere.
            if (isBacking && !isBacking_ && now.stalled <= 2 * now.patience &&
                isInTheWay(*other, now)) {
                take(now, rank_);
            }
            if (rank == 0) continue;
            const glm::vec3 away = flattened(now.footing.position - other->position);
            const bool presses = pressesOn(*other, now);
            if (isBacking_ && isComing(*other, away, now)) timeLeft_ = pauseTime;
            // One who backs off carries the other side's claim, which is not for sharing.
            const bool leadsOff =
                presses && !isBacking && dot(now.heading, away) > 0.3f * length(away);
            const bool isInFile = !isBacking && isShorterThan(away, 3 * now.sense.stride()) &&
                                  dot(now.heading, headingOf(*other)) > 0.5f;
            // Handed back and forth along a file that is moving freely, a claim would never lapse.
            const bool mayNeedIt = dot(now.heading, away) < 0.f || now.stalled > now.patience / 4;
            if (leadsOff || (isInFile && !presses && mayNeedIt)) take(now, handedOn(rank));
            else if (presses && (pusher == nullptr || rank > pusher->claim.rank)) pusher = other;
        }
        if (pusher == nullptr || pusher->claim.rank < rank_) return nullptr;
        return pusher->claim.rank > rank_ || pusher->id < now.id ? pusher : nullptr;
    }

    /// Where there is room to pass, keeping to one side is given time to work: in a crush, long.
    static bool isFaceToFace(const Meeting& now, auto& navigator) {
        bool isOpposed = false;
        for (const Target* other : now.neighbours) {
            const glm::vec3 heading = headingOf(*other);
            const bool comesAtIt = other->role == CrowdRole::walking &&
                                   lengthSquared(heading) > 0 && dot(heading, now.heading) < 0.3f;
            const bool stands = other->role == CrowdRole::idle || other->role == CrowdRole::resting;
            isOpposed = isOpposed || ((comesAtIt || stands) && isInTheWay(*other, now));
        }
        const bool isInCrush = now.neighbours.size() >= 8 &&
                               isShorterThan(now.neighbours[7]->position - now.footing.position,
                                             4 * now.sense.stride());
        if (!isOpposed || now.stalled > now.patience * (isInCrush ? 8.f : 1.f)) return isOpposed;
        const glm::vec3& position = now.footing.position;
        const glm::vec3 side = rightOf(now.heading) * (2 * now.sense.stride());
        const glm::vec3 right = navigator.raycast(now.footing, position + side).end.position;
        const glm::vec3 left = navigator.raycast(now.footing, position - side).end.position;
        return isShorterThan(flattened(right - left), 2 * now.sense.radius + now.sense.margin);
    }

    /// Nothing, if it is cornered and outbids the other.
    std::optional<glm::vec3> backAwayFrom(const Target& pusher, const Meeting& now,
                                          auto& navigator) {
        const glm::vec3 way = bestEscape(pusher, now, navigator);
        if (lengthSquared(way) == 0.f && lengthSquared(now.heading) > 0.f) {
            raise(now, (pusher.claim.rank >> levelShift) + 1U);
            return std::nullopt;
        }
        rank_ = 0;
        isBacking_ = true;
        timeLeft_ = pauseTime;
        show(handedOn(pusher.claim.rank), way);
        return way;
    }

    /// Of eight steps, the one that gets furthest from the pusher, and above all off its line.
    static glm::vec3 bestEscape(const Target& pusher, const Meeting& now, auto& navigator) {
        const CrowdSense& sense = now.sense;
        const glm::vec3& position = now.footing.position;
        const glm::vec3 across = rightOf(headingOf(pusher));
        const auto roomAt = [&](const glm::vec3& point) {
            const glm::vec3 offset = flattened(point - pusher.position);
            const float enough = sense.radius + pusher.radius + sense.margin;
            return length(offset) + lesser(std::abs(dot(offset, across)), enough);
        };
        const float room = roomAt(position);
        const glm::vec3 moving = withLength(flattened(now.velocity), 1.f);
        glm::vec3 step = withLength(flattened(position - pusher.position), sense.stride());
        glm::vec3 best{0.f};
        float bestGain = sense.stride() / 20;
        for (int i = 0; i < 8; ++i, step = turnedAnEighth(step)) {
            const glm::vec3 end = navigator.slide(now.footing, position + step).end.position;
            const glm::vec3 moved = flattened(end - position);
            float gain = (roomAt(end) - room) * (1 + 0.3f * dot(moving, moved) / sense.stride());
            for (const Target* other : now.neighbours) {
                if (!runsInto(position, moved, *other, sense.radius)) continue;
                gain *= other == &pusher || sense.isStanding(*other, Standing::fixed) ? 0.f : 0.4f;
            }
            if (gain <= bestGain) continue;
            bestGain = gain;
            best = withLength(moved, 1.f);
        }
        return best;
    }

    float timeLeft_ = 0.f; // of its claim, of its pause, or before it forgets how long it waited
    float waited_ = 0.f;   // s since it first gave way
    WayClaim shown_;
    std::uint16_t rank_ = 0; // of its own claim; 0 for none
    bool isBacking_ = false;
};

} // namespace wits::inline WITS_AXES::detail
