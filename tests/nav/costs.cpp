#include "levels.hpp"
#include "muddy.hpp"

#include <wits/nav/blocker_map.hpp>

namespace test::costs {
using namespace wits;
using muddy::Country;

TEST_CASE("With costs a path is within 5% of the cheapest way over a fine grid") {
    for (std::uint64_t seed = 0; seed < 16; ++seed) {
        CAPTURE(seed);
        for (const float ratio : muddy::costRatios(24, seed)) {
            CHECK(ratio < 1.05f);
            CHECK(ratio > 0.9f); // a path through a tree would cost far more, not less
        }
    }
}

/// Ground that costs 3, with a road along x from z = 18 to 22.
Country roadside() {
    Country country{{80}, {.areaCosts = {3, 1, 1}}};
    country.paint(0, 18, 80, 4, 1);
    return country;
}

const glm::vec3 west{10, 0, 15};
const glm::vec3 east{70, 0, 15};

TEST_CASE("A path joins a cheap road at the angle that Snell's law gives") {
    const Country country = roadside();
    PathFinder finder{country.ground.grid(country.zones)};
    const Path path = finder.find(west, east, country.walker);
    REQUIRE(path.corners.size() == 4);
    CHECK(levels::isAt(path.corners[1], {10 + 3 / std::sqrt(8.f), 0, 18}, 0.02f));
    CHECK(country.costOf(path) == doctest::Approx(60 + 6 * std::sqrt(8.f)).epsilon(1e-3));

    MeshNavigator navigator{finder.mesh()};
    std::array<Corner, 8> corners;
    const RouteRequest request{
        .from = {west}, .to = east, .options = country.walker, .targetId = 1};
    CHECK(navigator.route(request, corners).length == path.length);
}

TEST_CASE("A short trip over a river of lava goes round by a distant bridge") {
    Country country{terrain::Terrain{160}.plant(0.04f, 2), {.areaCosts = {1, 5000}}};
    country.paint(0, 80, 158, 2, 1);
    PathFinder finder{country.ground.grid(country.zones)};
    const glm::vec3 from{4.5f, 0, 78.5f};
    const glm::vec3 to{4.5f, 0, 82.5f};
    const float round = finder.find(from, to, {.avoidedAreas = 2}).length;
    CHECK(round > 300);
    CHECK(finder.find(from, to, country.walker).length == doctest::Approx(round).epsilon(0.02));
}

TEST_CASE("The cheapest way heeds doors and links and the work limit") {
    Country country = roadside();
    country.zones.doors = {{{40, 0, 17}, {40, 0, 23}}};
    country.zones.links = {{{38, 0, 19}, {42, 0, 19}, LinkKind::jump, false, 2}};
    country.walker.areaCosts[2] = 1.2f;
    PathFinder finder{country.ground.grid(country.zones)};
    const auto crossingsOn = [&](const glm::vec3& from, const glm::vec3& to) {
        std::vector<CornerKind> kinds;
        for (const Corner& corner : finder.find(from, to, country.walker).crossings)
            kinds.push_back(corner.kind);
        return kinds;
    };
    CHECK(crossingsOn(west, east) == std::vector{CornerKind::doorEntry, CornerKind::doorExit});
    const DoorState locked[]{{DoorStatus::locked}};
    finder.setDoors(locked);
    CHECK(crossingsOn(west, east) == std::vector{CornerKind::linkStart, CornerKind::linkEnd});
    CHECK(crossingsOn(east, west).empty());
    CHECK(country.costOf(finder.find(east, west, country.walker)) < 85);

    Country woods = roadside();
    woods.ground.plant(0.05f, 1);
    PathFinder limited{woods.ground.grid(woods.zones)};
    const glm::vec3 from{10, 0, 8.5f}; // no tree stands on this row
    const glm::vec3 to{70, 0, 8.5f};
    CHECK(limited.find(from, to, woods.walker).length > 65);
    woods.walker.workLimit = 1;
    CHECK(limited.find(from, to, woods.walker).length == doctest::Approx(60));
}

TEST_CASE("Among blockers the cheapest way is that of a mesh with holes in their places") {
    for (std::uint64_t seed = 20; seed < 30; ++seed) {
        Country country = muddy::drawnCountry(24, seed);
        country.ground = terrain::Terrain{24}.plant(0.06f, seed);
        Blockers blockers;
        for (std::uint32_t cell = 0; cell < 24 * 24; ++cell) {
            if (!country.ground.blocked[cell]) continue;
            const glm::vec3 corner{cell % 24, 0, cell / 24};
            REQUIRE(bool(blockers.set(cell, Blocker::box(corner + 0.5f, glm::vec3(0.5f)))));
        }
        PathFinder holed{country.ground.grid(country.zones)};
        PathFinder blocked{terrain::Terrain{24}.grid(country.zones)};
        BlockerMap map{blocked.mesh()};
        map.update(blockers);
        blocked.setBlockers(map);
        Random random{seed};
        for (int trip = 0; trip < 20; ++trip) {
            const glm::vec3 from = country.ground.somewhere(random);
            const glm::vec3 to = country.ground.somewhere(random);
            CHECK(country.costOf(blocked.find(from, to, country.walker)) <
                  1.05f * country.costOf(holed.find(from, to, country.walker)));
        }
    }
}

} // namespace test::costs
