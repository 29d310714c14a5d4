#pragma once

#include <wits/core/timers.hpp>
#include <wits/policies/steer/detail/crowd_moment.hpp>
#include <wits/policies/steer/detail/progress_watch.hpp>

#include <utility>

namespace wits::inline WITS_AXES::detail {

/// What a walker does about those who stand in its way, which avoiding them step by step cannot
/// settle: it goes round them, stops among them, or lets another have its own spot for a while.
class CrowdPlan {
public:
    enum class Mode : std::uint8_t {
        none,      ///< it has no destination
        walking,   ///< along its route
        detour,    ///< toward `via()`
        blocked,   ///< there is no way round, but they may yet move if pressed
        resigned,  ///< they have not, and it stands
        arrived,   ///< or on its way back after a nudge
        makingWay, ///< nudged off its spot, it waits for the way back to clear
        pausing,   ///< a crowd fills the way to its goal, and it waits to see if that stays so
        settled,   ///< as near as those who rest there let it
        squeezing, ///< along its route, nearer to some who are fixed than it likes
    };

    Mode mode() const { return mode_; }
    const glm::vec3& via() const { return via_; }

    /// Whether it has reached the edge of a crowd round its goal.
    bool isGathering() const { return isGathering_ && mode_ != Mode::none; }

    /// Whether its detours have led nowhere so often that the next is no excuse for being late.
    bool isInDoubt() const { return setbacks_ >= 3; }

    bool stands() const {
        return mode_ == Mode::resigned || mode_ == Mode::makingWay || mode_ == Mode::pausing ||
               mode_ == Mode::settled;
    }

    /// Seconds for which it has tried to get on, in vain.
    float timeStalled() const {
        return stands() || mode_ == Mode::none || isWeary() ? 0.f : timeTried();
    }

    /// One who has arrived does not push others for the last few centimetres.
    bool isContent(const CrowdMoment& now) const {
        return mode_ == Mode::arrived &&
               isHemmedIn(now, now.progress == Progress::arrived ? 1.25f : 1.f);
    }

    void start(std::uint64_t id) { stagger_ = Stagger{id * 3 + 1}; }
    void drop() { mode_ = Mode::none; }

    /// Call in each tick that has a destination. True if it needs a `review`, which costs more.
    bool update(const CrowdMoment& now, float deltaTime) {
        followGoal(now, deltaTime);
        if (now.progress == Progress::arrived || now.progress == Progress::unreachable) {
            fellShort_ = now.route.fallsShort;
            enter(Mode::arrived);
            return false;
        }
        watch_.wait(deltaTime);
        const bool isRare = mode_ == Mode::settled || mode_ == Mode::resigned;
        const bool isDue = stagger_.isDue(isRare ? 4 * reviewInterval : reviewInterval, deltaTime);
        if (lengthSquared(now.wanted) == 0.f) { // it waits for something else
            watch_ = {};
            return false;
        }
        if (isDue && !stands()) watch_.observe(remaining(now), 10 * now.sense.stride());
        if (watch_.timeStalled() == 0.f) lostOnDetours_ = 0;
        switch (mode_) {
        case Mode::walking:
            if (now.heldUp == 0.f && now.progress == Progress::underWay) setbacks_ = 0;
            return isDue && isHeldUp(now) &&
                   (hasStalled(now) || now.heldUp > 0.5f || isAnybodyStanding(now));
        case Mode::detour: return isDue || isAtVia(now);
        case Mode::arrived:
            if (isDue && isFarOff(now)) enter(Mode::walking);
            else if (isHemmedIn(now, 1.f)) enter(Mode::makingWay);
            else if (watch_.timeStalled() > now.patience) pushBack();
            return false;
        case Mode::makingWay:
            if (!isShorterThan(now.velocity, now.sense.stillSpeed)) watch_ = {};
            if (isDue && !isHemmedIn(now, 1.1f)) enter(Mode::arrived);
            return isDue && mode_ == Mode::makingWay;
        case Mode::pausing:
        case Mode::settled:
            if (!isHemmedIn(now, 1.5f) || now.route.fallsShort != fellShort_) enter(Mode::walking);
            return isDue && mode_ != Mode::walking;
        default: return isDue;
        }
    }

    /// `mayStand` says that others can tell a walker that stands by choice from one that is fixed.
    void review(const CrowdMoment& now, const auto& others, const Way& way, bool mayStand) {
        if (mode_ == Mode::settled || mode_ == Mode::pausing) {
            reviewRest(now, others, way);
        } else if (mode_ == Mode::makingWay) {
            const std::optional<Obstruction> pack = findPack(others, way, 2);
            if (pack && isGoalTaken(now, others, way, *pack)) stopAmong(now, Mode::pausing);
            else if (hasStalled(now) && isWeary()) stopAmong(now, Mode::settled);
            else if (hasStalled(now)) pushBack();
        } else if (!reviewPack(now, others, way)) {
            reviewObstruction(now, others, way, mayStand);
        }
    }

    void fields(auto&& field) {
        field("goal", goal_, Unit::point);
        field("via", via_, Unit::point);
        field("watch", watch_);
        field("stagger", stagger_);
        field("mode", mode_);
        field("fellShort", fellShort_);
        field("evictions", evictions_);
        field("setbacks", setbacks_);
        field("isGathering", isGathering_);
        field("lostOnDetours", lostOnDetours_);
        field("hasRallied", hasRallied_);
        field("goalRestsIn", goalRestsIn_, Unit::seconds);
    }

private:
    static constexpr float reviewInterval = 0.5f; // s
    static constexpr int mostSetbacks = 4;

    void enter(Mode mode) {
        mode_ = mode;
        watch_ = {};
        lostOnDetours_ = 0;
    }

    /// Seconds without progress. A new detour in place of one that stalled is no fresh start.
    float timeTried() const { return static_cast<float>(lostOnDetours_) + watch_.timeStalled(); }

    void pushBack() {
        if (!isWeary()) ++evictions_;
        enter(Mode::walking);
    }

    /// It first walks up to them.
    void stopAmong(const CrowdMoment& now, Mode mode) {
        if (isHemmedIn(now, 1.25f, 1.f)) enter(mode);
        else mode_ = Mode::walking;
        via_ = now.position;
        isGathering_ = true;
        fellShort_ = now.route.fallsShort;
    }

    /// A detour is still good when the goal has moved a little.
    void followGoal(const CrowdMoment& now, float deltaTime) {
        goalRestsIn_ = greater(goalRestsIn_ - deltaTime, 0.f);
        if (fellShort_ && !now.route.fallsShort) drop(); // its trouble was with the dead end
        const float leeway = now.sense.stride() * (mode_ == Mode::detour ? 4.f : 0.5f);
        if (mode_ != Mode::none && isShorterThan(now.destination.position - goal_, leeway)) return;
        goalRestsIn_ = mode_ == Mode::none ? 0.f : 2 * reviewInterval;
        goal_ = now.destination.position;
        evictions_ = setbacks_ = 0;
        isGathering_ = hasRallied_ = fellShort_ = false;
        // One that is held fast stays so, wherever its goal goes.
        if (mode_ != Mode::walking || now.heldUp < 0.9f) enter(Mode::walking);
    }

    float remaining(const CrowdMoment& now) const {
        if (mode_ == Mode::detour) return distance(now.position, via_);
        if (now.route.corners.empty()) return distance(now.position, goal_);
        return Way{{now.position}, now.route.corners}.length() + now.route.beyond;
    }

    /// More than a nudge lies between it and its spot: it was thrown, or a way has opened.
    bool isFarOff(const CrowdMoment& now) const {
        return remaining(now) > now.destination.arrivalRadius + 5 * now.sense.stride();
    }

    /// Being stopped by one who is backing off does not show in `heldUp`.
    bool isHeldUp(const CrowdMoment& now) {
        const bool isStopped =
            !now.neighbours.empty() && isShorterThan(now.velocity, now.sense.stillSpeed);
        if (now.heldUp > 0.15f || isStopped) return true;
        if (now.heldUp < 0.05f) watch_ = {};
        return false;
    }

    bool hasStalled(const CrowdMoment& now) const {
        return watch_.timeStalled() > now.patience / 2;
    }

    /// Two whose spots lie the wrong way round in a corridor would push each other off for ever.
    bool isWeary() const { return evictions_ >= 3; }

    bool isAtVia(const CrowdMoment& now) const {
        return isShorterThan(flattened(via_ - now.position), now.sense.stride() / 8);
    }

    /// Whether it could get to its goal without touching anybody. Squeezing in may push another
    /// out, so after its first try it wants nearly all its margin.
    bool canSqueezeIn(auto others, const Way& way) const {
        others.sense.margin *= evictions_ == 0 ? 0.f : 0.75f;
        return way.isWhole && !findObstruction(others, way, Standing::jammed, way.length(), 0);
    }

    /// For a while after it has stopped, it keeps an eye out for a better place. One that those
    /// who came later have shoved outward is less choosy.
    void reviewRest(const CrowdMoment& now, const auto& others, const Way& way) {
        const auto pack = findPack(others, way, mode_ == Mode::settled ? 5 : 4);
        const bool isBarred =
            pack && (pack->coversGoal || (mode_ == Mode::settled &&
                                          (now.route.fallsShort || isAnybodyAtGoal(others, way))));
        if (!isBarred && !isNearlyThere(now, way) && !isWeary()) return enter(Mode::walking);
        if (!hasStalled(now)) return;
        if (!isWeary() && canSqueezeIn(others, way)) return pushBack();
        if (mode_ == Mode::pausing && !isHemmedIn(now, 1.5f, 1.f)) return enter(Mode::walking);
        mode_ = Mode::settled;
        if (!pack || watch_.timeStalled() >= 3 * now.patience) return;
        if (goRoundToFreeGoal(now, others, way, *pack)) return;
        const float lost = distance(now.position, goal_) - distance(via_, goal_);
        drawNearer(now, others, way, *pack, lost > now.sense.stride() ? 1.f : 4.f);
    }

    /// Two who have each stopped before the other's goal would otherwise both stay so.
    bool goRoundToFreeGoal(const CrowdMoment& now, auto others, const Way& way,
                           const Obstruction& pack) {
        others.sense.margin = now.sense.stride() / 30;
        if (isWeary() || !isNearlyThere(now, way) || others.cover(pack.beyond, Standing::jammed))
            return false;
        const float longest = way.length() + 3 * now.sense.stride();
        if (!goRound(others, {way.start, pack, Standing::jammed, others.sense.margin, longest},
                     false))
            return false;
        ++evictions_;
        return true;
    }

    /// Sets off for a place round the edge of a pack that is nearer the goal by `gain` strides.
    bool drawNearer(const CrowdMoment& now, const auto& others, const Way& way,
                    const Obstruction& pack, float gain) {
        const float nearEnough = way.length() - gain * now.sense.stride();
        return nearEnough > 0.f && goRound(others,
                                           {way.start, pack, Standing::jammed, now.sense.margin,
                                            3 * way.length(), nearEnough, headingOf(now)},
                                           false);
    }

    /// At the edge of a crowd that has taken its goal, it looks for a gap nearer the goal, which
    /// keeps the crowd round, and otherwise stops pushing. True if it has dealt with that.
    bool reviewPack(const CrowdMoment& now, const auto& others, const Way& way) {
        if (goalRestsIn_ > 0.f) return false; // a pack on the move has no edge to stop at
        const bool isRounding = mode_ == Mode::detour;
        if (isRounding && !isAtVia(now) && !hasStalled(now)) return false;
        if (isWeary() && !isRounding && isAnybodyStanding(now) && isHemmedIn(now, 1.25f)) {
            stopAmong(now, Mode::pausing);
            return true;
        }
        // Before it would claim the way, it takes a looser crowd for a pack too.
        const int gap = timeTried() > now.patience / 6 ? 4 : 2;
        const std::optional<Obstruction> pack = findPack(others, way, gap);
        isGathering_ = isGathering_ || (pack && pack->coversGoal);
        const bool hasLost = pack && isGoalTaken(now, others, way, *pack);
        if (pack && pack->coversGoal && !hasStalled(now) && (hasLost || isAnybodyStanding(now))) {
            if (drawNearer(now, others, way, *pack, isRounding ? 1.f : 3.f)) return true;
        }
        const bool isAmongRest =
            (pack || isNearlyThere(now, way)) && hasTriedEnough(now, others, way);
        if (hasLost || isAmongRest) stopAmong(now, hasLost ? Mode::pausing : Mode::settled);
        return hasLost || isAmongRest;
    }

    /// The end of a route that falls short is not worth queueing for.
    bool hasTriedEnough(const CrowdMoment& now, const auto& others, const Way& way) const {
        if (now.route.fallsShort && now.progress == Progress::waiting) return true;
        return timeTried() > now.patience * (now.settlesSoon ? 1.f : 1.4f) && !now.isQueueing &&
               isAnybodyAtGoal(others, way);
    }

    /// It would rather pass everybody with room to spare, if that is not much further. Failing
    /// that, it asks those who will to step aside, and squeezes past the others.
    void reviewObstruction(const CrowdMoment& now, const auto& others, const Way& way,
                           bool mayStand) {
        const bool isInEarnest = mode_ != Mode::walking || hasStalled(now);
        const bool isLate = now.progress == Progress::waiting && !now.isQueueing;
        const float lookAhead = now.sense.filter.range * (isInEarnest ? 8.f : 1.f);
        const auto anybody = findObstruction(others, way, Standing::anyhow, lookAhead);
        if (anybody && mode_ == Mode::detour && !isAtVia(now) && !hasStalled(now)) {
            return;
        }
        const auto queryFor = [&](const Obstruction& obstruction, Standing which, float clearance) {
            const float longest =
                2 * distance(now.position, obstruction.beyond) + now.sense.filter.range;
            return WayRoundQuery{way.start, obstruction, which,         clearance,
                                 longest,   0.f,         headingOf(now)};
        };
        if (anybody && !anybody->coversGoal &&
            goRound(others, queryFor(*anybody, Standing::anyhow, now.sense.margin), false)) {
            if (isLate) ++setbacks_; // the last one cannot have helped
            return;
        }
        const auto fixed =
            anybody ? findObstruction(others, way, Standing::fixed, lookAhead) : anybody;
        if (!fixed) {
            if (isInEarnest && !isLate) setbacks_ = 0;
            mode_ = Mode::walking;
            return;
        }
        WayRoundQuery query = queryFor(*fixed, Standing::fixed, now.sense.stride() / 30);
        // From farther off it would not see what it is going round, and would turn back.
        if (isInEarnest) query.longest += lookAhead;
        if (mode_ == Mode::resigned && !std::exchange(hasRallied_, true)) setbacks_ = 0;
        if (goRound(others, query, true)) return;
        if (hasRoomToSqueeze(others, way, *fixed)) {
            mode_ = Mode::squeezing;
            return;
        }
        if (mode_ == Mode::detour && setbacks_ < mostSetbacks) ++setbacks_;
        const bool isUpAgainstThem = isInEarnest && fixed->distance < 4 * now.sense.stride();
        if (!isUpAgainstThem || fixed->coversGoal) mode_ = Mode::walking;
        else if (mode_ != Mode::resigned)
            mode_ = mayStand && hasStalled(now) ? Mode::resigned : Mode::blocked;
    }

    glm::vec3 headingOf(const CrowdMoment& now) const {
        return withLength(flattened(now.velocity), mode_ == Mode::detour ? 1.f : 0.f);
    }

    /// Searches from two places can each prefer the way that leads by the other, so a detour is
    /// seldom allowed to turn back on itself.
    template <class Navigator, class Targets>
    bool goRound(const Bystanders<Navigator, Targets>& others, const WayRoundQuery& query,
                 bool mayTurnBack) {
        if (setbacks_ >= mostSetbacks) return false;
        const std::optional<glm::vec3> via = WayRound<Navigator, Targets>{others, query}.firstLeg();
        if (!via) return false;
        if (dot(withLength(flattened(*via - query.from.position), 1.f), query.heading) < -0.5f) {
            if (!mayTurnBack) return false;
            ++setbacks_;
        }
        const float lost =
            mode_ == Mode::detour && watch_.timeStalled() > 2 * reviewInterval ? timeTried() : 0.f;
        via_ = *via;
        enter(Mode::detour);
        lostOnDetours_ = static_cast<std::uint8_t>(lesser(lost + 0.5f, 255.f));
        return true;
    }

    glm::vec3 goal_{0.f}; // the destination that the mode was chosen for
    glm::vec3 via_{0.f};  // where a detour leads, or where it stopped among others
    ProgressWatch watch_;
    Stagger stagger_;
    float goalRestsIn_ = 0.f; // s until a goal that has moved counts as standing
    Mode mode_ = Mode::none;
    bool fellShort_ = false;         // its route did, when it came to rest
    std::uint8_t evictions_ = 0;     // times that it has had to make its way back to its spot
    std::uint8_t setbacks_ = 0;      // times that a detour has turned back, or come to nothing
    std::uint8_t lostOnDetours_ = 0; // whole seconds, on those before this one that got nowhere
    bool isGathering_ = false;
    bool hasRallied_ = false; // it has tried afresh after resigning, which it does once for a goal
};

} // namespace wits::inline WITS_AXES::detail
