// A walker gets to its goal in reasonable time or says why not, tells the truth about it, and then
// comes to rest.

#include "judge.hpp"

namespace trials {
namespace {

using wits::Progress;

bool hasGivenUp(Progress progress) {
    return progress == Progress::stuck || progress == Progress::unreachable;
}

bool isThere(Progress progress) {
    return progress == Progress::arrived || progress == Progress::settled;
}

/// The distances in this file are between bodies of the usual size. A wide one adds to them.
float extraWidthOf(const wits::Target& body) { return wits::greater(body.radius - 0.45f, 0.f); }

int countWithin(float range, const glm::vec3& point, std::span<const wits::Target> bodies) {
    return static_cast<int>(std::ranges::count_if(bodies, [&](const wits::Target& body) {
        return wits::distance(body.position, point) < range + extraWidthOf(body);
    }));
}

Way wayOf(const Character& walker, const glm::vec3& goal, Stage& stage, Gates gates) {
    const Legs& legs = *walker.abilities.legs;
    const glm::vec3& position = walker.body().position;
    if (legs.keepsToMesh) return stage.survey.wayBetween(position, goal, legs.ways, gates);
    return {.isComplete = true, .length = wits::length(wits::flattened(goal - position))};
}

/// Whether those who make no room leave none on a way.
bool isBarred(const Character& walker, const Way& way, Stage& stage) {
    return walker.yields() && !stage.survey.isPassable(way, walker.asTarget().radius,
                                                       stage.unyieldingFriendsOf(walker.id()));
}

/// Of two who meet where there is no room to pass, one has to go back, however far that is.
bool mustBackOut(const Character& walker, const Way& way, Stage& stage) {
    const wits::Body& body = walker.body();
    std::vector<wits::Target> oncoming = stage.friendsOf(walker.id());
    std::erase_if(oncoming, [&](const wits::Target& other) {
        const glm::vec3 away = body.position - other.position;
        return !wits::isShorterThan(away, 3.f) || wits::dot(other.velocity, away) <= 0.f ||
               wits::dot(body.velocity, away) <= 0.f;
    });
    return !stage.survey.isPassable(way, walker.asTarget().radius, oncoming);
}

/// Reckons once a second when the walker would arrive at half its speed. That time may slip by a
/// margin, which grows with what there is to wait for.
class Punctuality final : public Judge {
public:
    Verdict watch(const Character& walker, Stage& stage) override {
        const wits::Intent& intent = walker.intent();
        const auto& goal = walker.abilities.home ? walker.abilities.home : intent.destination;
        const bool isOver = !goal || isThere(intent.progress) || hasGivenUp(intent.progress);
        if (isOver || wits::distance(goal->position, trip_.goal) > 0.5f) trip_ = {};
        if (isOver) return {};
        if (trip_.earliest == unlimited) trip_.goal = goal->position;
        if (intent.forced || check_.elapsed(stage.time) == 0.f) return {};
        return reckon(walker, *goal, stage);
    }

private:
    struct Trip {
        glm::vec3 goal{0.f};
        float earliest = unlimited; ///< s, the best time of arrival so far
        float speed = 0.f;          ///< m/s, at the last reckoning
        float forGates = 0.f;       ///< s of margin
        float forCrowd = 0.f;
        float forBodies = 0.f;
        bool isPossible = false;
    };

    Verdict reckon(const Character& walker, const wits::Destination& goal, Stage& stage) {
        const float speed = wits::lesser(goal.speed, walker.abilities.legs->topSpeed);
        const Way way = wayOf(walker, goal.position, stage, Gates::locked);
        const bool isHome = walker.abilities.home &&
                            (!way.isComplete || way.length < goal.arrivalRadius + 0.5f ||
                             wits::distance(way.start, goal.position) < goal.arrivalRadius);
        if (isHome || way.isComplete != trip_.isPossible) {
            trip_ = {.goal = trip_.goal, .isPossible = way.isComplete};
        }
        if (isHome || speed <= 0.f) return {};
        const float arrival = stage.time + 2 * way.timeAt(speed);
        // One that chooses to go more slowly has not fallen behind.
        if (trip_.speed > 0.f) trip_.earliest += 2 * (way.timeAt(speed) - way.timeAt(trip_.speed));
        trip_.speed = speed;
        trip_.earliest = wits::lesser(trip_.earliest, arrival);
        allowForGates(walker, way, speed, stage);
        const float slip = arrival - trip_.earliest;
        if (slip > 3 && walker.yields()) allowForOthers(walker, way, speed, stage);
        if (slip < 12 + trip_.forGates + trip_.forCrowd + trip_.forBodies) return {};
        return Lapse{way.isComplete ? "arrives" : "says why", textOf(slip) + " s behind, " +
                                                                  textOf(way.length) + " m from " +
                                                                  textOf(goal.position)};
    }

    /// It may try a gate, wait for it, and come back to take the other way.
    void allowForGates(const Character& walker, const Way& sure, float speed, Stage& stage) {
        if (stage.level.doors.empty()) return;
        const Way hopeful = wayOf(walker, trip_.goal, stage, Gates::open);
        if (std::abs(hopeful.length - sure.length) < 0.01f) return;
        trip_.forGates = wits::greater(trip_.forGates, 15 + 3 * hopeful.timeAt(speed));
    }

    void allowForOthers(const Character& walker, const Way& way, float speed, Stage& stage) {
        const int near = countWithin(6.f, way.start, stage.friendsOf(walker.id()));
        trip_.forCrowd = wits::greater(trip_.forCrowd, static_cast<float>(near) * 3 / speed);
        if (near == 0 || trip_.forBodies > 0.f) return;
        if (isBarred(walker, way, stage) || mustBackOut(walker, way, stage)) trip_.forBodies = 20;
    }

    Trip trip_;
    Every check_{1.f};
};

/// Checks each new claim to have arrived, or to be unable to.
class Honesty final : public Judge {
public:
    Verdict watch(const Character& walker, Stage& stage) override {
        const wits::Intent& intent = walker.intent();
        if (!intent.destination) return {};
        if (intent.progress == Progress::underWay || intent.progress == Progress::waiting) {
            lookForBars(walker, stage);
        }
        if (std::exchange(claim_, intent.progress) == intent.progress) return {};
        if (hasGivenUp(claim_)) return checkGivingUp(walker, *intent.destination, stage);
        if (isThere(claim_)) return checkArrival(walker, *intent.destination, stage);
        return {};
    }

private:
    /// A body that barred the way a moment ago may have moved on by the time the walker gives up.
    void lookForBars(const Character& walker, Stage& stage) {
        const wits::Body& body = walker.body();
        if (!walker.yields() || stage.time < barredAt_ + 3 || check_.elapsed(stage.time) == 0.f) {
            return;
        }
        if (countWithin(1.3f, body.position, stage.unyieldingFriendsOf(walker.id())) == 0) return;
        const Way way = wayOf(walker, walker.intent().destination->position, stage, Gates::open);
        if (isBarred(walker, way, stage)) barredAt_ = stage.time;
    }

    /// On the very edge of a doorway, or on a point where two floors only touch, the survey may
    /// take the walker to be on the other side.
    static bool isOnDivide(const Character& walker, const glm::vec3& goal, Stage& stage) {
        const glm::vec3 sides[]{{0.01f, 0, 0}, {-0.01f, 0, 0}, {0, 0, 0.01f}, {0, 0, -0.01f}};
        return std::ranges::any_of(sides, [&](const glm::vec3& side) {
            const Ways& ways = walker.abilities.legs->ways;
            const glm::vec3 from = walker.body().position + side;
            return !stage.survey.wayBetween(from, goal, ways, Gates::locked).isComplete;
        });
    }

    Verdict checkGivingUp(const Character& walker, const wits::Destination& goal,
                          Stage& stage) const {
        const Way way = wayOf(walker, goal.position, stage, Gates::locked);
        if (!way.isComplete || stage.time < barredAt_ + 6 || isBarred(walker, way, stage))
            return {};
        if (isOnDivide(walker, goal.position, stage)) return {};
        std::vector<wits::Target> others = stage.friendsOf(walker.id());
        std::erase_if(others, [&](const wits::Target& other) {
            return other.id >= Stage::firstExtraId || !stage.cast[other.id - 1]->yields();
        });
        const bool isQueueing = walker.yields() && countWithin(1.5f, way.start, others) > 0;
        return Lapse{isQueueing ? "waits its turn" : "keeps going",
                     std::string(claim_ == Progress::stuck ? "stuck" : "unreachable") + ", " +
                         textOf(way.length) + " m from " + textOf(goal.position)};
    }

    /// To have settled, it must stand among others, and one of them at the goal. A wide walker
    /// keeps its distance in proportion.
    Verdict checkArrival(const Character& walker, const wits::Destination& goal,
                         Stage& stage) const {
        const glm::vec3& position = walker.body().position;
        const float gap = wits::length(wits::flattened(goal.position - position));
        if (gap < goal.arrivalRadius + 1.f) return {};
        const std::vector<wits::Target> others = stage.friendsOf(walker.id());
        const bool isCrowdedOut =
            countWithin(goal.arrivalRadius + 2, goal.position, others) > 0 &&
            countWithin(2.5f + 4 * extraWidthOf(walker.asTarget()), position, others) > 0;
        if (claim_ == Progress::settled && isCrowdedOut) return {};
        if (!wayOf(walker, goal.position, stage, Gates::locked).isComplete &&
            claim_ == Progress::settled) {
            return {};
        }
        return Lapse{"truly arrives",
                     "says so " + textOf(gap) + " m from " + textOf(goal.position)};
    }

    Progress claim_ = Progress::none;
    float barredAt_ = -unlimited; // s
    Every check_{1.f};
};

/// Once a walker has got as far as it will, and those round it have too, it stands still.
class Rest final : public Judge {
public:
    Verdict watch(const Character& walker, Stage& stage) override {
        const wits::Intent& intent = walker.intent();
        if (!intent.destination || intent.destination->position != goal_) {
            if (intent.destination) goal_ = intent.destination->position;
            hasEnded_ = false;
        } else if (hasGotAsFarAsItWill(walker)) {
            hasEnded_ = true;
            wasShutOut_ = intent.progress == Progress::unreachable;
        } else if (wasShutOut_ && !stage.level.doors.empty() && isLetIn(walker, stage)) {
            hasEnded_ = wasShutOut_ = false;
        }
        if (!hasEnded_ || (check_.elapsed(stage.time) > 0.f && isDisturbed(walker, stage))) {
            calmSince_ = stage.time;
            walked_ = 0.f;
        }
        if (stage.time < calmSince_ + 15) return {};
        walked_ += wits::length(walker.body().velocity) * stage.deltaTime;
        if (walked_ < 2.f) return {};
        return Lapse{"comes to rest", "still milling about near " + textOf(goal_)};
    }

private:
    /// One that is stuck far from its goal may yet find another way.
    bool hasGotAsFarAsItWill(const Character& walker) const {
        const Progress progress = walker.intent().progress;
        if (progress == Progress::stuck) return wits::distance(walker.body().position, goal_) < 5.f;
        return isThere(progress) || progress == Progress::unreachable;
    }

    /// It could not get there, and has since passed the door that kept it out.
    bool isLetIn(const Character& walker, Stage& stage) {
        return recheck_.elapsed(stage.time) > 0.f &&
               wayOf(walker, goal_, stage, Gates::locked).isComplete;
    }

    /// By a door that may open a way, or by somebody who moves and is bound elsewhere.
    bool isDisturbed(const Character& walker, Stage& stage) const {
        const bool mayBeLetIn =
            !stage.level.doors.empty() && !wayOf(walker, goal_, stage, Gates::locked).isComplete;
        const auto passesBy = [&](const wits::Target& other) {
            if (wits::isShorterThan(other.velocity, 0.05f) ||
                wits::distance(other.position, walker.body().position) > 5.f) {
                return false;
            }
            if (other.id >= Stage::firstExtraId) return true;
            const wits::Intent& theirs = stage.cast[other.id - 1]->intent();
            return !theirs.destination || theirs.destination->position != goal_;
        };
        return mayBeLetIn || std::ranges::any_of(stage.friendsOf(walker.id()), passesBy);
    }

    glm::vec3 goal_{0.f};
    bool hasEnded_ = false;
    bool wasShutOut_ = false;
    float calmSince_ = 0.f; // s
    float walked_ = 0.f;    // m
    Every check_{0.5f};
    Every recheck_{0.5f};
};

} // namespace

void addWalkingJudges(const Character& character, Judges& judges) {
    if (!character.abilities.legs) return;
    judges.push_back(std::make_unique<Punctuality>());
    judges.push_back(std::make_unique<Honesty>());
    judges.push_back(std::make_unique<Rest>());
}

} // namespace trials
