#include "streamed_detour.hpp"

#include <support/yard.hpp>
#include <wits/policies/act/walk.hpp>
#include <wits/policies/steer/follow_path.hpp>

namespace test::detour_tiles {
using namespace wits;

/// Four tiles in a row, and a walker on its way along them.
struct World {
    StreamedDetour tiles{1.f, 64, [](int, int) { return true; }};
    DetourNavigator detour = *DetourNavigator::fromMesh(tiles.mesh());
    Agent<Errand, FollowPath, Walk> walker{{.id = 1, .body = {.position = {2, 0, 2.5f}}}};

    World() {
        for (int column = 0; column < 4; ++column) tiles.load(column, 0);
        walker.get<Errand>().destination = {{38, 0, 2.5f}, 2.f, 0.1f};
    }

    DetourNavigator& navigator() { return detour; }

    void run(int frames) {
        detour.noticeChanges();
        for (int frame = 0; frame < frames; ++frame) walker.tick(*this, 0.05f);
    }
};

TEST_CASE("A walker on Detour waits while its tiles are unloaded") {
    World world;
    world.run(20);
    const glm::vec3 spot = world.walker.body.position;
    for (const int column : {0, 1}) world.tiles.unload(column, 0);
    world.run(200);
    CHECK(world.walker.body.position == spot);
    CHECK(world.walker.intent().progress == Progress::waiting);
    for (const int column : {0, 1}) world.tiles.load(column, 0);
    world.run(400);
    CHECK(world.walker.intent().progress == Progress::arrived);
}

TEST_CASE("A walker on Detour turns at once when a wall is carved across its route") {
    World world;
    world.run(20);
    const std::uint32_t before = world.detour.revision();
    world.run(1);
    CHECK(world.detour.revision() == before);
    CHECK(std::abs(world.walker.intent().velocity->z) < 1e-4f);
    world.tiles.isFree = [](int x, int z) { return x != 25 || z == 9; };
    world.tiles.load(2, 0);
    world.run(1);
    CHECK(world.walker.intent().velocity->z > 0.01f);
    world.run(440);
    CHECK(world.walker.intent().progress == Progress::arrived);
}

} // namespace test::detour_tiles
