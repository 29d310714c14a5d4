// The Ace's figures, from seeded duels and single flights. Nothing here is timed.
//
//     duels [STARTS [SECTION...]]
//
// Each start is fought twice, with the pilots' places swapped. There are 1000 starts by default,
// which take about ten minutes. Intervals are 95%.

#include <support/sorties.hpp>

#include <cstdio>
#include <cstdlib>
#include <string>

namespace {
using namespace test::duel;

/// The pilot was tuned on seeds from a million up, so none of these starts had a part in that.
constexpr std::uint64_t firstSeed = 1;
constexpr int usualHz = 30;

int starts = 1000;
Tally everyDuel;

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

void ladder() {
    rowOfDecided("Ace against itself", duels(aceOfSkill(1), aceOfSkill(1)));
    rowOfDecided("Skill 1 against 2/3", duels(aceOfSkill(1), aceOfSkill(2.f / 3)));
    rowOfDecided("Skill 2/3 against 1/3", duels(aceOfSkill(2.f / 3), aceOfSkill(1.f / 3)));
    rowOfDecided("Skill 1/3 against 0", duels(aceOfSkill(1.f / 3), aceOfSkill(0)));
}

void maneuvers() {
    const auto last = static_cast<int>(Maneuver::breakStalemate);
    for (auto index = static_cast<int>(Maneuver::purePursuit); index <= last; ++index) {
        const auto maneuver = static_cast<Maneuver>(index);
        const auto makeAceWithout = [maneuver](const Spawn& spawn) {
            example::Ace ace = example::makeAce(spawn);
            ace.get<AirCombat>().config.repertoire.remove(maneuver);
            return ace;
        };
        const Tally tally = duels(makeAceWithout, makeSimplePilot);
        row("Ace without " + std::string(nameOf(maneuver)),
            "wins " + share(tally.wins, tally.duels()));
    }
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
    const std::pair<std::string_view, void (*)()> sections[] = {{"baseline", baseline},
                                                                {"ladder", ladder},
                                                                {"maneuvers", maneuvers},
                                                                {"terrain", terrain},
                                                                {"missiles", missiles}};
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
        std::fputs("usage: duels [STARTS [baseline] [ladder] [maneuvers] [terrain] [missiles]]\n",
                   stderr);
        return 2;
    }
    char load[32];
    std::snprintf(load, sizeof load, "%.3f g", static_cast<double>(everyDuel.highestLoad));
    row("Terrain hits, and highest load in " + std::to_string(everyDuel.duels()) + " duels",
        std::to_string(everyDuel.terrainHits) + ", " + load);
    return everyDuel.highestLoad <= Airframe{}.loadLimit + 0.01f ? 0 : 1;
}
