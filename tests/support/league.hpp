#pragma once

#include <support/duel.hpp>

#include <algorithm>
#include <string_view>

// Simple pilots, each with one idea and four numbers, and a search that tunes those numbers. They
// have the Ace's aircraft, gun, aim and terrain avoidance, and share nothing with its tactics.

namespace test::duel {

enum class Idea { hardTurn, cornerSpeed, boomAndZoom, slowClimber, oneCircle, jouster, dodger };

using Numbers = std::array<float, 4>;

/// A pilot of the league, and the bounds within which a search may move its numbers.
struct Rival {
    std::string_view name;
    Idea idea;
    Numbers numbers;
    Numbers lowest;
    Numbers highest;
};

// clang-format off
inline constexpr Rival league[] = {
    // speed, effort, share of the lead, slope
    {"hard turn", Idea::hardTurn, {227, 0.97f, 1.4f, 0.68f}, {90, 0.5f, 0.5f, -0.5f}, {340, 1, 3, 0.8f}},
    // speed to hold, speed over which it eases off, slope, angle at which it goes for the shot
    {"corner speed", Idea::cornerSpeed, {190, 31, 0.85f, 0.88f}, {120, 10, 0, 0.2f}, {240, 100, 1, 1.6f}},
    // range at which it turns back, slope of the zoom, longest zoom, speed at which it turns back
    {"boom and zoom", Idea::boomAndZoom, {2160, 0.54f, 9.7f, 87}, {800, 0.2f, 4, 80}, {3000, 2, 20, 180}},
    // speed to keep, speed over it for a full climb, slope, angle at which it goes for the shot
    {"slow climber", Idea::slowClimber, {92, 26, 2.4f, 0.96f}, {70, 10, 0.3f, 0.1f}, {170, 120, 3, 1.5f}},
    // speed, range within which it takes the foe's side, slope, angle at which it goes for the shot
    {"one circle", Idea::oneCircle, {148, 620, -0.34f, 1.24f}, {85, 200, -0.5f, 0.3f}, {250, 1200, 1.5f, 1.6f}},
    // range at which it turns back, speed of the charge, longest run out, slope of that run
    {"jouster", Idea::jouster, {3000, 180, 9, -0.15f}, {700, 100, 2, -0.4f}, {3000, 340, 15, 0.3f}},
    // range and angle at which it feels threatened, seconds between swerves, angle for the shot
    {"dodger", Idea::dodger, {1300, 0.25f, 1.6f, 0.82f}, {400, 0.05f, 0.5f, 0.15f}, {1300, 0.5f, 3, 1.2f}},
};
// clang-format on

class FlyIdea {
public:
    Idea idea = Idea::hardTurn;
    Numbers numbers{};

    void decide(const auto& context, const Percept& percept, Intent& intent) {
        if (!percept.target) return;
        const Body& body = context.body;
        const Target& foe = *percept.target;
        const glm::vec3 offset = foe.position - body.position - body.velocity * bodyLag(context);
        const auto shot = intercept(glm::vec3(0), 1000.f, offset, foe.velocity - body.velocity);
        const Motion<> track = published<Motion<>>(context);
        time_ += context.deltaTime;
        const Order order =
            orderFor({.nose = withLength(body.velocity, 1),
                      .speed = length(body.velocity),
                      .toFoe = withLength(offset, 1),
                      .lead = shot ? shot->direction : withLength(offset, 1),
                      .foeNose = withLength(foe.velocity, 1),
                      .foeTurn = track.acceleration + cross(track.turn, track.velocity),
                      .range = length(offset)});
        intent.velocity = withLength(order.way, order.speed);
        intent.effort = order.effort;
    }

private:
    static constexpr float flatOut = 680; // m/s

    struct Order {
        glm::vec3 way;
        float speed = flatOut;
        float effort = 1;
    };

    struct View {
        glm::vec3 nose;
        float speed;
        glm::vec3 toFoe, lead, foeNose, foeTurn;
        float range;

        bool isNearShot(float angle) const {
            return range < 1500 && isShorterThan(lead - nose, angle);
        }
        bool hasPassed() const { return range < 700 && dot(nose, toFoe) < 0; }

        /// Toward the lead point, in a plane that is tipped up by this slope.
        glm::vec3 turn(float slope) const {
            const glm::vec3 way =
                dot(lead, nose) > 0 ? lead : withLength(perpendicularPart(lead, nose), 1);
            return way + upAxis() * slope;
        }
    };

    Order orderFor(const View& view) {
        switch (idea) {
        case Idea::hardTurn: return hardTurn(view);
        case Idea::cornerSpeed: return cornerSpeed(view);
        case Idea::boomAndZoom: return boomAndZoom(view);
        case Idea::slowClimber: return slowClimber(view);
        case Idea::oneCircle: return oneCircle(view);
        case Idea::jouster: return jouster(view);
        default: return dodger(view);
        }
    }

    Order hardTurn(const View& view) const {
        const auto [speed, effort, leadShare, slope] = numbers;
        if (view.isNearShot(0.3f)) return {view.lead, speed};
        const glm::vec3 way = view.toFoe + (view.lead - view.toFoe) * leadShare;
        return {way + upAxis() * (slope * (1 - dot(view.nose, view.toFoe))), speed, effort};
    }

    Order cornerSpeed(const View& view) const {
        const auto [speed, band, slope, shotAngle] = numbers;
        if (view.isNearShot(shotAngle)) return {view.lead};
        const float spare = clamped((view.speed - speed) / band, -1, 1);
        const float turning = lesser(1 - dot(view.nose, view.lead), 1);
        return {view.turn(slope * spare * turning), flatOut, clamped(0.7f + 0.4f * spare, 0, 1)};
    }

    Order boomAndZoom(const View& view) {
        const auto [range, slope, longest, slowest] = numbers;
        if (!isLeaving(view, view.range > range || view.speed < slowest, longest))
            return {view.lead};
        return {withLength(flattened(view.nose), 1) + upAxis() * slope, flatOut, 0.6f};
    }

    Order slowClimber(const View& view) const {
        const auto [speed, band, slope, shotAngle] = numbers;
        if (view.isNearShot(shotAngle)) return {view.lead};
        const bool isHighEnough = heightOf(view.toFoe) * view.range < -1200;
        return {view.turn(isHighEnough ? 0 : slope * clamped((view.speed - speed) / band, 0, 1))};
    }

    /// As they pass it turns to the same side of the sky as the foe, so that they meet nose to
    /// nose.
    Order oneCircle(const View& view) const {
        const auto [speed, range, slope, shotAngle] = numbers;
        if (view.isNearShot(shotAngle) || view.range > 1500)
            return {view.lead, view.range > 1500 ? flatOut : speed};
        const glm::vec3 side = perpendicularPart(view.foeTurn, view.nose);
        const bool isMerge = view.range < range && dot(view.nose, view.foeNose) < -0.5f;
        if (!isMerge || isShorterThan(side, 10))
            return {view.turn(view.speed > speed ? slope : 0), speed};
        return {withLength(side, 1) + upAxis() * slope, speed};
    }

    Order jouster(const View& view) {
        const auto [range, speed, longest, slope] = numbers;
        if (!isLeaving(view, view.range > range, longest))
            return {view.lead, dot(view.nose, view.lead) > 0.9f && dot(view.foeNose, view.toFoe) < 0
                                   ? speed
                                   : flatOut};
        return {withLength(flattened(view.nose), 1) + upAxis() * slope};
    }

    /// A hard turner that swerves up and down while the foe's nose is on it.
    Order dodger(const View& view) const {
        const auto [range, angle, period, shotAngle] = numbers;
        const bool isThreatened =
            view.range < range && isShorterThan(view.foeNose + view.toFoe, angle + 0.15f);
        if (!isThreatened || view.isNearShot(shotAngle)) return {view.lead};
        return {view.turn(static_cast<int>(time_ / period) % 2 == 0 ? 1.f : -1.f)};
    }

    /// After each pass it flies out, until it has gone far enough or for `longest` seconds.
    bool isLeaving(const View& view, bool isFarEnough, float longest) {
        if (leg_ == Leg::turningBack && dot(view.nose, view.toFoe) > 0.8f) leg_ = Leg::attacking;
        if (leg_ == Leg::attacking && view.hasPassed()) {
            leg_ = Leg::leaving;
            time_ = 0;
        }
        if (leg_ == Leg::leaving && (isFarEnough || time_ > longest)) leg_ = Leg::turningBack;
        return leg_ == Leg::leaving;
    }

    enum class Leg { turningBack, attacking, leaving } leg_ = Leg::turningBack;
    float time_ = 0; // s
};

using LeaguePilot = Agent<NearestTarget, FlyIdea, LeadAim, AvoidTerrain, Autopilot, Aircraft, Gun>;

inline auto pilotOf(const Rival& rival) {
    return [rival](const Spawn& spawn) {
        auto pilot = equipped<LeaguePilot>(spawn);
        pilot.get<FlyIdea>().idea = rival.idea;
        pilot.get<FlyIdea>().numbers = rival.numbers;
        return pilot;
    };
}

struct SearchEffort {
    int generations = 5;
    int candidates = 16; // in each generation
    int starts = 12;     // for each candidate, mirrored
};

/// The cross-entropy method: it draws candidates about a mean, and moves mean and spread to those
/// of the best quarter. `scoreOf(rival, firstSeed, starts)` is higher for a better one.
Rival tuned(Rival rival, auto scoreOf, std::uint64_t seed, const SearchEffort& effort) {
    Random random{seed};
    Numbers spread{};
    for (std::size_t i = 0; i < spread.size(); ++i)
        spread[i] = (rival.highest[i] - rival.lowest[i]) / 3;
    for (int generation = 0; generation < effort.generations; ++generation) {
        std::vector<std::pair<float, Numbers>> scored;
        for (int drawn = 0; drawn < effort.candidates; ++drawn) {
            Rival candidate = rival;
            for (std::size_t i = 0; i < spread.size(); ++i) {
                candidate.numbers[i] = clamped(rival.numbers[i] + spread[i] * random.bell(),
                                               rival.lowest[i], rival.highest[i]);
            }
            scored.emplace_back(scoreOf(candidate, seed, effort.starts), candidate.numbers);
        }
        seed += static_cast<std::uint64_t>(effort.starts);
        std::ranges::sort(scored, std::greater{});
        scored.resize(scored.size() / 4);
        const auto count = static_cast<float>(scored.size());
        for (std::size_t i = 0; i < spread.size(); ++i) {
            float mean = 0;
            float variance = 0;
            for (const auto& best : scored) mean += best.second[i] / count;
            for (const auto& best : scored) variance += squared(best.second[i] - mean) / count;
            rival.numbers[i] = mean;
            spread[i] = (spread[i] + std::sqrt(variance)) / 2; // so few samples understate it
        }
    }
    return rival;
}

/// A rival's wins less its losses against the Ace, as a share of their duels.
inline float marginOverAce(const Rival& rival, std::uint64_t firstSeed, int starts) {
    const Tally tally = fightMirrored(aceOfSkill(1), pilotOf(rival), firstSeed, starts, 30);
    return static_cast<float>(tally.losses - tally.wins) / static_cast<float>(tally.duels());
}

} // namespace test::duel
