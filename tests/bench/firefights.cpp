// Four Soldiers against four who advance and shoot, and against each other with one part added
// or switched off. See docs/soldier.md for the method.

#include <bench/battle_maps.hpp>
#include <wits/policies/decide/flank.hpp>

#include <cstdio>
#include <functional>

namespace {
using namespace wits;
using bench::TileMap;
using example::Soldier;

/// Makes for the enemy that it knows of, and stops once that is in view and near enough.
struct Advance {
    float standOff = 10.f;

    void decide(const auto& context, const Percept& percept, Intent& intent) const {
        if (!percept.target) return;
        const glm::vec3 ahead = percept.target->position - context.body.position;
        if (percept.age == 0.f) intent.look = ahead;
        if (percept.age == 0.f && length(ahead) < standOff) intent.velocity = glm::vec3(0);
        else intent.destination = Destination{percept.target->position, 3.5f, 1.f};
    }
};

using Rifleman = Soldier::Replacing<Skirmish, Advance>::Without<TakeCover>::Without<Suppress>;
using Flanker = Soldier::WithBefore<Death, Flank>;

/// Two places out of each other's sight, 30 to 60 m apart on foot.
std::array<glm::vec3, 2> drawEnds(test::Battlefield& field, const TileMap& map, Random& random) {
    while (true) {
        const glm::vec3 a = map.drawPlace(random);
        const glm::vec3 b = map.drawPlace(random);
        if (distance(a, b) > 60 || field.lineOfSight(a + upAxis(), b + upAxis())) continue;
        Corner corners[1];
        const Route route = field.navigator().route({.from = {a}, .to = b}, corners);
        if (route.status == PathStatus::complete && route.length > 30 && route.length < 60)
            return {a, b};
    }
}

template <class Agent>
struct Side {
    std::function<void(Agent&)> tune = [](Agent&) {};
    bool defends =
        false; ///< it waits at posts up to 12 m from its end, and is not sent to the other end
};

template <class Agent>
std::vector<Agent> muster(test::Battlefield& field, const Side<Agent>& side, Team team,
                          const std::array<glm::vec3, 2>& ends, std::uint64_t seed) {
    Random random{seed * 2 + team};
    Corner first[1];
    field.navigator().route({.from = {ends[team]}, .to = ends[1 - team]}, first);
    std::vector<Agent> agents;
    for (std::uint64_t i = 0; i < 4; ++i) {
        const Body body{field.navigator()
                            .randomPoint({ends[team]}, side.defends ? 12.f : 3.f, random, {})
                            ->position,
                        lookRotation(first[0].position - ends[team])};
        agents.emplace_back(example::makeSoldier({std::uint64_t{team} * 10 + i, seed, body, team}));
        side.tune(agents.back());
    }
    if (!side.defends)
        (void)field.state().squads.order(
            {team}, {.position = ends[1 - team], .formation = {FormationShape::wedge}});
    return agents;
}

struct Tally {
    int fights = 0;
    int wins = 0;
    int losses = 0;
    int friendlyHits = 0;
    long shots = 0;
};

/// The Soldiers win only if all the others are dead within two minutes, and one of them lives.
template <class Ours, class Foe>
void fight(const TileMap& map, std::uint64_t seed, Team team, float deltaTime,
           const Side<Ours>& ourSide, const Side<Foe>& theirSide, Tally& tally) {
    test::Battlefield field{map.rows, map.mesh};
    Random random{seed};
    const std::array<glm::vec3, 2> ends = drawEnds(field, map, random);
    std::vector<Ours> ours = muster(field, ourSide, team, ends, seed);
    std::vector<Foe> theirs = muster(field, theirSide, 1 - team, ends, seed);
    const auto forEachAgent = [&](auto&& visit) {
        for (Ours& each : ours) visit(each);
        for (Foe& each : theirs) visit(each);
    };
    test::Gunfire gunfire;
    std::vector<Target> targets;
    std::array<int, 2> living{4, 4};
    for (float time = 0; time < 120 && living[0] > 0 && living[1] > 0; time += deltaTime) {
        targets.clear();
        forEachAgent([&](const auto& agent) { targets.push_back(agent.asTarget()); });
        field.update(targets, deltaTime);
        living = {};
        forEachAgent([&](auto& agent) {
            agent.tick(field, deltaTime, gunfire.from(agent));
            if (!agent.asTarget().isDead) ++living[agent.team()];
        });
        gunfire.resolve(field, forEachAgent);
    }
    ++tally.fights;
    tally.wins += living[1 - team] == 0 && living[team] > 0 ? 1 : 0;
    tally.losses += living[team] == 0 && living[1 - team] > 0 ? 1 : 0;
    tally.friendlyHits += gunfire.friendlyHits;
    tally.shots += gunfire.shots;
}

struct Series {
    std::vector<TileMap> maps = bench::battleMaps();
    std::uint64_t firstSeed = 0;
    std::uint64_t starts = 0;

    /// Each start is fought from both ends. Starts alternate between 20 and 60 Hz.
    template <class Ours = Soldier, class Foe>
    Tally play(const char* title, const Side<Ours>& ours, const Side<Foe>& theirs) const {
        Tally tally;
        for (std::uint64_t seed = firstSeed; seed < firstSeed + starts; ++seed) {
            for (const Team team : {0U, 1U})
                fight(maps[seed % 3], seed, team, seed % 2 == 0 ? 1 / 20.f : 1 / 60.f, ours, theirs,
                      tally);
        }
        std::printf("| %s | %.1f%% won, %.1f%% lost of %d; %d of %ld shots hit a friend |\n", title,
                    100. * tally.wins / tally.fights, 100. * tally.losses / tally.fights,
                    tally.fights, tally.friendlyHits, tally.shots);
        std::fflush(stdout);
        return tally;
    }
};

Side<Rifleman> riflemen(float standOff, float radioRange) {
    return {[=](Rifleman& each) {
        each.get<Advance>().standOff = standOff;
        each.get<SquadMember>().config.radioRange = radioRange;
    }};
}

void noCover(Soldier& each) { each.get<TakeCover>().config.maxDistance = 1e-3f; }
void noSharing(Soldier& each) { each.get<SquadMember>().config.radioRange = 0.f; }

} // namespace

/// Takes the number of starts, 1,000 by default. Seeds below 20,000 were used for tuning.
int main(int argumentCount, char** arguments) {
    if (std::getenv("WITS_DATA_DIR") == nullptr)
        return std::puts("| fire fights | need WITS_DATA_DIR |") < 0 ? 1 : 0;
    const Series series{.firstSeed = 20'000,
                        .starts = argumentCount > 1 ? std::stoul(arguments[1]) : 1000};
    const Side<Rifleman> best = riflemen(15, 0);
    const std::vector<Tally> whole{
        series.play("Soldiers against riflemen who stop at 15 m", {}, best),
        series.play("against riflemen who stop at 8 m", {}, riflemen(8, 0)),
        series.play("against riflemen who stop at 25 m", {}, riflemen(25, 0)),
        series.play("against riflemen who stop at 15 m and share", {}, riflemen(15, 1000))};
    series.play("without cover", {noCover}, best);
    series.play("with flanking", Side<Flanker>{}, best);
    series.play("without sharing", {noSharing}, best);
    series.play("from scattered posts", {.defends = true}, best);
    series.play("from scattered posts, without sharing", {noSharing, true}, best);
    const Side<Soldier> dugIn{.defends = true};
    Series longer = series; // to show even a small gain
    longer.starts *= 5;
    longer.play("against Soldiers at their posts", {}, dugIn);
    longer.play("against Soldiers at their posts, with flanking", Side<Flanker>{}, dugIn);
    const auto fallsShort = [](const Tally& tally) {
        return 4 * tally.wins < 3 * tally.fights || tally.friendlyHits > 0;
    };
    return std::any_of(whole.begin(), whole.end(), fallsShort) ? 1 : 0;
}
