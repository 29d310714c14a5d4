#include <support/data.hpp>
#include <support/rounds.hpp>

namespace test::guard_rounds {
using namespace wits;

TEST_CASE("guards walk every exported mesh without leaving it or giving up a waypoint") {
    SKIP_WITHOUT_DATA();
    for (const std::string name : exportedMeshes) {
        const auto obj = parseObj(readData("exported/" + name + ".obj"));
        REQUIRE(obj);
        const auto mesh = NavMesh::fromTriangles(obj->vertices, obj->indices);
        REQUIRE(mesh);
        for (const int hz : {10, uneven}) {
            CAPTURE(name);
            CAPTURE(hz);
            Rounds rounds{*obj, *mesh, 6};
            rounds.run(hz, 100);
            CHECK(rounds.ticksOffMesh == 0);
            CHECK(rounds.waypointsReached > 7);
            CHECK(rounds.waypointsGivenUp == 0);
            CHECK(rounds.stuckEvents == 0);
            CHECK(rounds.longestStall < 10);
        }
    }
}

} // namespace test::guard_rounds
