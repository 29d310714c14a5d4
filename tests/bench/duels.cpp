// The flyers' figures, from seeded duels and single flights. Nothing here is timed.
//
//     duels [STARTS [SECTION...]]
//
// Each start is fought twice, with the pilots' places swapped. There are 1000 starts by default,
// which take about twenty minutes. Intervals are 95%. It fails if a figure misses its mark.

#include <support/asteroids.hpp>
#include <support/chases.hpp>
#include <support/flights.hpp>
#include <support/league.hpp>
#include <support/mountains.hpp>

#include <cstdio>
#include <cstdlib>
#include <string>

namespace {
using namespace test::duel;

/// The pilot was tuned on seeds below 10,000 and from a million up, so none of these had a part.
constexpr std::uint64_t firstSeed = 20'001;
constexpr int usualHz = 30;

int starts = 1000;
Tally everyDuel;
int misses = 0;

/// A share with its Wilson interval.
std::string share(int count, int total) {
    if (total == 0) return "none";
    const double z = 1.96;
    const double p = static_cast<double>(count) / total;
    const double scale = 1 + z * z / total;
    const double middle = (p + z * z / (2 * total)) / scale;
    const double half = z * std::sqrt(p * (1 - p) / total + z * z / (4. * total * total)) / scale;
    char text[64];
    std::snprintf(text, sizeof text, "%.1f%% (%.1f to %.1f)", 100 * p,
                  100 * std::abs(middle - half), 100 * (middle + half));
    return text;
}

void row(const std::string& what, const std::string& figure) {
    std::printf("| %s | %s |\n", what.c_str(), figure.c_str());
    std::fflush(stdout);
}

void expect(bool isMet, const char* mark) {
    if (isMet) return;
    row("MISSED", mark);
    ++misses;
}

std::string number(const char* format, double value) {
    char text[96];
    std::snprintf(text, sizeof text, format, value);
    return text;
}

/// Calls `fly(seed)` for each start.
void forEachSeed(auto fly) {
    for (int start = 0; start < starts; ++start) fly(firstSeed + static_cast<std::uint64_t>(start));
}

Tally duels(auto makeFirst, auto makeSecond, int hz = usualHz) {
    const Tally tally = fightMirrored(makeFirst, makeSecond, firstSeed, starts, hz);
    everyDuel.wins += tally.duels();
    everyDuel.terrainHits += tally.terrainHits;
    everyDuel.highestLoad = greater(everyDuel.highestLoad, tally.highestLoad);
    return tally;
}

void rowOfAll(const std::string& what, const Tally& tally) {
    row(what, "wins " + share(tally.wins, tally.duels()) + ", loses " +
                  share(tally.losses, tally.duels()) + ", undecided " +
                  share(tally.undecided(), tally.duels()));
}

void rowOfDecided(const std::string& what, const Tally& tally) {
    row(what, "wins " + share(tally.wins, tally.wins + tally.losses) +
                  " of decided duels, undecided " + share(tally.undecided(), tally.duels()));
}

void baseline() {
    for (const int hz : {30, 60, 144}) {
        rowOfAll("Ace against the simple pilot, " + std::to_string(hz) + " Hz",
                 duels(aceOfSkill(1), makeSimplePilot, hz));
    }
    rowOfAll("The same in a heavier aircraft, by stick and throttle",
             duels([](const Spawn& spawn) { return HeavyAce{spawn}; },
                   [](const Spawn& spawn) { return HeavySimplePilot{spawn}; }));
}

void againstLeague() {
    for (const Rival& rival : league) {
        const Tally tally = duels(aceOfSkill(1), pilotOf(rival));
        rowOfAll("Ace against " + std::string(rival.name), tally);
        expect(tally.wins >= 0.8 * tally.duels(), "80% against every pilot of the league");
    }
}

/// Each idea is tuned on seeds of its own, and the best is picked on yet others.
void search() {
    constexpr std::uint64_t searchSeed = 500'000;
    constexpr std::uint64_t pickingSeed = 600'000;
    Rival best = league[0];
    float bestMargin = -2;
    for (const Rival& rival : league) {
        const Rival found = tuned(rival, marginOverAce, searchSeed, {});
        const float margin = marginOverAce(found, pickingSeed, 1 + starts / 10);
        if (margin <= bestMargin) continue;
        best = found;
        bestMargin = margin;
    }
    std::string name = "Ace against the best that a search finds: " + std::string(best.name);
    for (const float value : best.numbers) name += number(" %.3g", value);
    const Tally tally = duels(aceOfSkill(1), pilotOf(best));
    rowOfAll(name, tally);
    expect(tally.wins >= 0.65 * tally.duels(), "65% against the best of a fresh search");
}

void ladder() {
    for (const int thirds : {3, 2, 1}) {
        const float skill = static_cast<float>(thirds) / 3;
        const Tally tally = duels(aceOfSkill(skill), aceOfSkill(skill - 1.f / 3));
        rowOfDecided("Skill " + std::to_string(thirds) + "/3 against " +
                         std::to_string(thirds - 1) + "/3",
                     tally);
        expect(tally.wins >= 0.65 * (tally.wins + tally.losses), "65% against a third less skill");
    }
}

/// The starts are shared out among the pilots of the league.
void maneuvers() {
    const auto last = static_cast<int>(Maneuver::zoomClimb);
    for (auto index = static_cast<int>(Maneuver::cruise); index <= last; ++index) {
        const auto maneuver = static_cast<Maneuver>(index);
        const auto makeAceWithout = [maneuver](const Spawn& spawn) {
            example::Ace ace = example::makeAce(spawn);
            ace.get<AirCombat>().config.repertoire.remove(maneuver);
            return ace;
        };
        const auto makeRival = [](const Spawn& spawn) {
            return pilotOf(league[spawn.seed / 2 % std::size(league)])(spawn);
        };
        const Tally tally = duels(makeAceWithout, makeRival);
        // No pilot can unlearn cruise, so that row is the whole Ace's.
        row(maneuver == Maneuver::cruise ? "Ace with every maneuver"
                                         : "Ace without " + std::string(nameOf(maneuver)),
            "wins " + share(tally.wins, tally.duels()));
    }
}

void chaseRow(const std::string& name, Quarry quarry) {
    double shots = 0;
    double pointMassShots = 0;
    Chase worst;
    forEachSeed([&](std::uint64_t seed) {
        const Chase flown = chase(makeRigidAce, quarry, seed, usualHz);
        shots += flown.shots;
        pointMassShots += chase(aceOfSkill(1), quarry, seed, usualHz).shots;
        worst.rollRate = greater(worst.rollRate, flown.rollRate);
        worst.lowest = lesser(worst.lowest, flown.lowest);
        if (quarry == Quarry::low)
            worst.lowest =
                lesser(worst.lowest, chase(makeMisinformedAce, quarry, seed, usualHz).lowest);
    });
    row("A rigid body behind a " + name + " target",
        number("%.0f%% of the point mass's shots; ", 100 * shots / pointMassShots) +
            number("at worst %.1f deg/s of roll ", worst.rollRate / fromDegrees(1)) +
            number("and %.0f m above the ground", worst.lowest));
    expect(worst.lowest > 0, "no ground hit in a chase");
    if (quarry != Quarry::low)
        expect(shots >= 0.75 * pointMassShots, "three quarters of the shots");
    if (quarry == Quarry::straight)
        expect(worst.rollRate < fromDegrees(15), "under 15 deg/s of roll");
}

void rigid() {
    chaseRow("straight", Quarry::straight);
    chaseRow("turning", Quarry::turning);
    chaseRow("weaving", Quarry::weaving);
    chaseRow("low", Quarry::low);
    const Tally tally =
        fightMirrored(makeRigidAce, makeRigidSimplePilot, firstSeed, starts, usualHz);
    rowOfAll("Ace against the simple pilot, both in one rigid-body aircraft", tally);
    expect(tally.wins >= 0.7 * tally.duels(), "70% in a rigid-body aircraft");
}

void mountains() {
    const std::pair<std::string, Relief> reliefs[] = {
        {"hills", Relief::hills}, {"mesas", Relief::mesas}, {"towers", Relief::towers}};
    for (const auto& [name, relief] : reliefs) {
        const auto crashesOf = [kind = relief](auto makePilot) {
            int crashes = 0;
            forEachSeed([&](std::uint64_t seed) {
                crashes += crashesAmong(kind, makePilot, seed, usualHz) ? 1 : 0;
            });
            return crashes;
        };
        const int crashes = crashesOf(aceOfSkill(1));
        row("Crashes among " + name + ": point mass, rigid body, and that with a wrong Airframe",
            std::to_string(crashes) + ", " + std::to_string(crashesOf(makeRigidAce)) + ", " +
                std::to_string(crashesOf(makeMisinformedAce)) + " of " + std::to_string(starts));
        expect(crashes == 0, "no crash of the point mass");
    }
}

void flights() {
    const PairTally tally = wingmenAgainstAces(firstSeed, starts, usualHz);
    row("Two Wingmen against two Aces",
        "win " + share(tally.wins, tally.wins + tally.losses) + " of decided fights, undecided " +
            share(tally.undecided, 2 * starts) + "; " + std::to_string(tally.shotsThroughFriends) +
            " shots through a friend");
    expect(tally.wins >= 0.6 * (tally.wins + tally.losses), "60% of decided fights");
    expect(tally.shotsThroughFriends == 0, "no shot through a friend");
    everyDuel.terrainHits += tally.terrainHits;
}

void asteroids() {
    int clean = 0;
    int blocked = 0;
    float thrust = 0;
    double delay = 0;
    forEachSeed([&](std::uint64_t seed) {
        const auto crossing = test::asteroids::crossField(seed, seed % 2 == 0 ? usualHz : 10);
        clean += crossing.hasArrived && !crossing.wasHit ? 1 : 0;
        blocked += crossing.wasLineBlocked ? 1 : 0;
        thrust = greater(thrust, crossing.thrustUsed);
        delay += crossing.delay;
    });
    row("Crossings of an asteroid field without a hit",
        std::to_string(clean) + " of " + std::to_string(starts) + ", of which " +
            std::to_string(blocked) + " had a rock on the straight line; " +
            number("at most %.4f of its thrust; ", thrust) +
            number("%.2f times as long as at full speed", delay / starts));
    expect(clean == starts && thrust < 1.001f, "every crossing, within its thrust");
}

void terrain() {
    int recoverable = 0;
    int hits = 0;
    for (int start = 0; start < 10 * starts; ++start) {
        const Body body = upsetFor(firstSeed + static_cast<std::uint64_t>(start));
        if (!isRecoverable(body)) continue;
        ++recoverable;
        if (hitsTerrain(body, usualHz)) ++hits;
    }
    row("Terrain hits from low, upset starts",
        std::to_string(hits) + " of " + std::to_string(recoverable) + " recoverable; excluded " +
            share(10 * starts - recoverable, 10 * starts));
    everyDuel.terrainHits += hits;
}

void missileRow(const std::string& name, const MissileDesign& design) {
    int launches = 0;
    int unwarnedHits = 0;
    int warnedHits = 0;
    for (int start = 0; start < 2 * starts; ++start) {
        const std::uint64_t seed = firstSeed + static_cast<std::uint64_t>(start);
        const Shot unwarned = launchAt(seed, design, false, usualHz);
        if (unwarned == Shot::outsideEnvelope) continue;
        ++launches;
        if (unwarned == Shot::hit) ++unwarnedHits;
        if (launchAt(seed, design, true, usualHz) == Shot::hit) ++warnedHits;
    }
    row("Hits by " + name, share(unwarnedHits, launches) + " unwarned, " +
                               share(warnedHits, launches) + " evading, of " +
                               std::to_string(launches) + "; outside the envelope " +
                               share(2 * starts - launches, 2 * starts));
}

void missiles() {
    missileRow("a 30 g missile", dogfightMissile());
    missileRow("a 15 g missile", earlyMissile());
}

} // namespace

int main(int count, char** arguments) {
    const std::pair<std::string_view, void (*)()> sections[] = {
        {"baseline", baseline}, {"league", againstLeague}, {"search", search},
        {"ladder", ladder},     {"maneuvers", maneuvers},  {"rigid", rigid},
        {"terrain", terrain},   {"mountains", mountains},  {"missiles", missiles},
        {"flights", flights},   {"asteroids", asteroids}};
    if (count > 1) starts = std::atoi(arguments[1]);
    int sectionsRun = 0;
    for (const auto& [name, run] : sections) {
        bool wanted = count <= 2;
        for (int i = 2; i < count; ++i) wanted = wanted || name == arguments[i];
        if (!wanted || starts < 1) continue;
        run();
        ++sectionsRun;
    }
    if (sectionsRun < greater(count - 2, 1)) {
        std::fputs("usage: duels [STARTS [SECTION...]]; the sections are", stderr);
        for (const auto& section : sections) std::fprintf(stderr, " %s", section.first.data());
        std::fputs("\n", stderr);
        return 2;
    }
    char load[32];
    std::snprintf(load, sizeof load, "%.3f g", static_cast<double>(everyDuel.highestLoad));
    row("Terrain hits, and highest load in " + std::to_string(everyDuel.duels()) + " duels",
        std::to_string(everyDuel.terrainHits) + ", " + load);
    expect(everyDuel.highestLoad <= Airframe{}.loadLimit + 0.01f, "within the load limit");
    return misses == 0 ? 0 : 1;
}
