// An intruder breaks sight and hides from four guards. See docs/squads.md for the method.

#include <agents/guard.hpp>
#include <bench/battle_maps.hpp>

#include <cstdio>

namespace {
using namespace wits;
using bench::TileMap;
using test::Battlefield;

using Searcher = example::Guard::With<SearchTogether>;

struct Escape {
    glm::vec3 guards{0.f};
    glm::vec3 start{0.f};
    std::vector<Corner> way{};
};

/// The intruder starts in view, and its hiding place is a walk of 15 to 40 m away, out of sight of
/// both starts, by a way that sets off away from the guards.
Escape drawEscape(Battlefield& field, const TileMap& map, Random& random) {
    const auto sees = [&](const glm::vec3& a, const glm::vec3& b) {
        return field.lineOfSight(a + upAxis(), b + upAxis());
    };
    while (true) {
        Escape escape{map.drawPlace(random)};
        escape.start = field.navigator().randomPoint({escape.guards}, 12.f, random, {})->position;
        const glm::vec3 hideout =
            field.navigator().randomPoint({escape.start}, 40.f, random, {})->position;
        if (distance(escape.start, escape.guards) < 7 || !sees(escape.guards, escape.start))
            continue;
        if (sees(escape.start, hideout) || sees(escape.guards, hideout)) continue;
        escape.way.resize(32);
        const Route route =
            field.navigator().route({.from = {escape.start}, .to = hideout}, escape.way);
        escape.way.resize(route.cornerCount);
        if (route.status != PathStatus::complete || route.length < 15 || route.length > 40)
            continue;
        if (dot(escape.way[0].position - escape.start, escape.start - escape.guards) > 0)
            return escape;
    }
}

/// Each has a patrol of its own over the ground round about, which a Guard goes back to.
template <class Agent>
std::vector<Agent> muster(Battlefield& field, const Escape& escape, std::uint64_t seed) {
    Random random{~seed};
    const auto within = [&](float radius) {
        return field.navigator().randomPoint({escape.guards}, radius, random, {})->position;
    };
    std::vector<Agent> guards;
    for (std::uint64_t id = 0; id < 4; ++id) {
        const std::array waypoints{within(25), within(25), within(25), within(25)};
        guards.emplace_back(example::makeGuard(
            {id, seed, {within(1.5f), lookRotation(escape.start - escape.guards)}}, waypoints));
    }
    return guards;
}

/// Whether they find it within a minute of losing it. None if it never got away.
template <class Agent>
std::optional<bool> hunt(const TileMap& map, std::uint64_t seed) {
    Battlefield field{map.rows, map.mesh};
    Random random{seed};
    const Escape escape = drawEscape(field, map, random);
    std::vector<Agent> guards = muster<Agent>(field, escape, seed);
    const float deltaTime = seed % 2 == 0 ? 1 / 20.f : 1 / 60.f;
    Target intruder{100, escape.start};
    std::size_t corner = 0;
    for (float unseen = 0; unseen < 60; unseen += deltaTime) {
        constexpr float runningSpeed = 6.f;
        const bool isHiding = corner == escape.way.size();
        const glm::vec3 next = isHiding
                                   ? intruder.position
                                   : moveTowards(intruder.position, escape.way[corner].position,
                                                 runningSpeed * deltaTime);
        if (!isHiding && next == escape.way[corner].position) ++corner;
        intruder.velocity = (next - intruder.position) / deltaTime;
        intruder.position = next;
        field.update({&intruder, 1}, deltaTime);
        for (Agent& guard : guards) {
            guard.tick(field, deltaTime);
            if (!guard.percept().target || guard.percept().age > 0) continue;
            if (isHiding) return unseen > 1 ? std::optional{true} : std::nullopt;
            unseen = 0;
        }
    }
    return false;
}

} // namespace

/// Takes the number of escapes, 600 by default, and the first seed. Those below 10,000 were used
/// for tuning.
int main(int argumentCount, char** arguments) {
    if (std::getenv("WITS_DATA_DIR") == nullptr)
        return std::puts("| manhunts | need WITS_DATA_DIR |") < 0 ? 1 : 0;
    const std::vector<TileMap> maps = bench::battleMaps();
    const int escapes = argumentCount > 1 ? std::stoi(arguments[1]) : 600;
    std::uint64_t seed = argumentCount > 2 ? std::stoul(arguments[2]) : 10'000;
    int byGuards = 0;
    int bySearchers = 0;
    for (int played = 0; played < escapes; ++seed) {
        const std::optional<bool> guards = hunt<example::Guard>(maps[seed % 3], seed);
        const std::optional<bool> searchers =
            guards ? hunt<Searcher>(maps[seed % 3], seed) : std::nullopt;
        if (!searchers) continue;
        ++played;
        byGuards += *guards ? 1 : 0;
        bySearchers += *searchers ? 1 : 0;
    }
    std::printf("| Intruders found within a minute, of %d | %d by four who search together, %d by "
                "four Guards: %.2f times |\n",
                escapes, bySearchers, byGuards, double(bySearchers) / byGuards);
    return bySearchers >= 2 * byGuards ? 0 : 1;
}
