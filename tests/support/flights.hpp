#pragma once

#include <agents/wingman.hpp>
#include <support/duel.hpp>

// Fights of two against two, judged as the duels are.

namespace test::duel {

/// A host's own world, with the one service that a flight needs.
struct Theatre {
    std::vector<Target> aircraft{};
    Squads squads{};
    std::vector<SquadRequest> requests{};

    std::span<const Target> targets() const { return aircraft; }
    static float terrainHeight(const glm::vec3& at) { return hills(at); }
    void post(const SquadRequest& request) { requests.push_back(request); }

    template <std::same_as<Squads>>
    const Squads& service() const {
        return squads;
    }

    void settle(float deltaTime) {
        squads.settle(requests, deltaTime, *this);
        requests.clear();
    }
};

struct PairTally {
    int wins = 0;
    int losses = 0;
    int undecided = 0;
    int shotsThroughFriends = 0; // by the first pair
    int terrainHits = 0;
};

/// Two of a kind, who start abreast and 150 to 600 m apart.
template <class Pilot>
struct Pair {
    std::array<Side<Pilot>, 2> sides;

    Pair(auto make, Team team, std::uint64_t seed, const Body& lead, float gap)
        : sides{{{make(Spawn{2 * std::uint64_t{team}, seed, lead, team})},
                 {make(Spawn{
                     2 * team + 1,
                     seed,
                     {lead.position + rightOf(lead.rotation) * gap, lead.rotation, lead.velocity},
                     team})}}} {}

    bool isDown() const { return sides[0].isDown() && sides[1].isDown(); }
    bool hasShotsInAir() const { return !sides[0].shots.empty() || !sides[1].shots.empty(); }

    void list(Theatre& theatre, float deltaTime) const {
        for (const Side<Pilot>& side : sides) {
            if (!side.isDown()) theatre.aircraft.push_back(side.target(deltaTime));
        }
    }

    void fly(Theatre& theatre, float deltaTime, Tally& tally) {
        for (Side<Pilot>& side : sides) {
            if (!side.isDown()) side.fly(theatre, deltaTime, tally);
        }
    }

    /// Returns how many shots hit a friend.
    int shootAt(auto& foes, float deltaTime) {
        int ownHits = 0;
        for (std::size_t i = 0; i < 2; ++i) {
            Side<Pilot>& mate = sides[1 - i];
            if (!mate.isDown()) ownHits += sides[i].hit(mate, deltaTime);
            for (auto& foe : foes.sides) {
                if (!foe.isDown()) sides[i].hit(foe, deltaTime);
            }
            sides[i].ageShots(deltaTime);
        }
        return ownHits;
    }
};

void collide(auto& first, auto& second) {
    if (first.isDown() || second.isDown() || !haveCollided(first, second)) return;
    first.hitsTaken = second.hitsTaken = hitsToKill;
}

void fightPairs(auto first, auto second, int hz, PairTally& result) {
    const float deltaTime = 1.f / static_cast<float>(hz);
    Theatre theatre;
    Tally tally;
    for (int frame = 0; frame < static_cast<int>(timeLimit) * hz; ++frame) {
        theatre.aircraft.clear();
        first.list(theatre, deltaTime);
        second.list(theatre, deltaTime);
        theatre.settle(deltaTime);
        first.fly(theatre, deltaTime, tally);
        second.fly(theatre, deltaTime, tally);
        result.shotsThroughFriends += first.shootAt(second, deltaTime);
        second.shootAt(first, deltaTime);
        collide(first.sides[0], first.sides[1]);
        collide(second.sides[0], second.sides[1]);
        for (std::size_t i = 0; i < 4; ++i) collide(first.sides[i / 2], second.sides[i % 2]);
        if ((first.isDown() || second.isDown()) && !first.hasShotsInAir() &&
            !second.hasShotsInAir())
            break;
    }
    ++(first.isDown() == second.isDown() ? result.undecided
       : second.isDown()                 ? result.wins
                                         : result.losses);
    result.terrainHits += tally.terrainHits;
}

/// Two Wingmen against two Aces, from the duels' starts and their mirror images.
inline PairTally wingmenAgainstAces(std::uint64_t firstSeed, int starts, int hz) {
    PairTally result;
    for (int start = 0; start < starts; ++start) {
        const std::uint64_t seed = firstSeed + static_cast<std::uint64_t>(start);
        const std::array<Body, 2> bodies = startFor(seed);
        const float gap = Random{seed}.between(150, 600);
        for (const std::size_t place : {0U, 1U}) {
            const auto makeWingman = [](const Spawn& spawn) { return example::makeWingman(spawn); };
            fightPairs(
                Pair<example::Wingman>{makeWingman, 1, 2 * seed + place, bodies[place], gap},
                Pair<example::Ace>{aceOfSkill(1), 2, 2 * seed + place, bodies[1 - place], gap}, hz,
                result);
        }
    }
    return result;
}

} // namespace test::duel
