#include <wits/core/random.hpp>
#include <wits/search/target_index.hpp>

#include <doctest/doctest.h>

#include <map>

namespace test::factions {
using namespace wits;

TEST_CASE("searches follow a table of factions through any history of changes") {
    std::vector<Target> targets;
    for (Team team = 0; team < 5; ++team)
        targets.push_back({.id = team, .position = {team, 0, 0}, .team = team});
    TargetIndex index;
    index.rebuild(targets);
    Factions factions;
    std::map<std::pair<Team, Team>, Relation> truth;
    Random random{1};
    for (int change = 0; change < 300; ++change) {
        const Team team = random.below(5);
        const Team other = random.below(5);
        factions.set(team, other, truth[{team, other}] = static_cast<Relation>(random.below(3)));
        for (const Target& target : targets) {
            const auto set = truth.find({other, target.team});
            const Relation relation = set != truth.end()     ? set->second
                                      : other == target.team ? Relation::friendly
                                                             : Relation::hostile;
            const auto isFound = [&](Allegiance allegiance) {
                const TargetFilter filter{
                    .range = 0.1f, .allegiance = allegiance, .team = other, .factions = &factions};
                return nearestTarget(index, target.position, filter) != nullptr;
            };
            REQUIRE(isFound(Allegiance::hostile) == (relation == Relation::hostile));
            REQUIRE(isFound(Allegiance::friendly) == (relation == Relation::friendly));
            REQUIRE(isFound(Allegiance::peaceful) == (relation != Relation::hostile));
        }
    }
}

} // namespace test::factions
