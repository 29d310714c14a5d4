#include <support/yard.hpp>

#include <agents/guard.hpp>

namespace test::guard_doors {
using namespace wits;

constexpr int roomWidth = 5; // cells, with its wall
constexpr int roomsAcross = 4;
constexpr int houseWidth = roomWidth * roomsAcross - 1;

/// Square rooms, with a door one cell wide somewhere in each wall between two.
NavMesh randomHouse(Random& random, float agentRadius) {
    std::vector<glm::ivec2> gaps;
    MeshOptions options;
    for (int wall = roomWidth - 1; wall < houseWidth; wall += roomWidth) {
        for (int room = 0; room < 2 * roomsAcross; ++room) {
            const int along = room / 2 * roomWidth + static_cast<int>(random.below(roomWidth - 1));
            const glm::ivec2 gap =
                room % 2 == 0 ? glm::ivec2(wall, along) : glm::ivec2(along, wall);
            const glm::vec3 middle = glm::vec3(gap.x, 0, gap.y) + glm::vec3(0.5f, 0, 0.5f);
            const glm::vec3 toPost = room % 2 == 0 ? glm::vec3(0, 0, 0.5f) : glm::vec3(0.5f, 0, 0);
            gaps.push_back(gap);
            options.doors.push_back({middle - toPost, middle + toPost, room % 3 == 0 ? 1.f : 0.2f});
        }
    }
    const auto isFree = [&](int x, int z) {
        for (const glm::ivec2& gap : gaps) {
            if (gap.x == x && gap.y == z) return true;
        }
        return (x + 1) % roomWidth != 0 && (z + 1) % roomWidth != 0;
    };
    return *NavMesh::fromGrid(houseWidth, houseWidth, isFree, {.agentRadius = agentRadius},
                              options);
}

example::Guard randomGuard(std::uint64_t id, Random& random) {
    std::vector<glm::vec3> waypoints(6, glm::vec3(0));
    for (glm::vec3& waypoint : waypoints) {
        for (float* coordinate : {&waypoint.x, &waypoint.z}) {
            *coordinate = static_cast<float>(random.below(roomsAcross) * roomWidth);
            *coordinate += random.between(0.4f, 3.6f);
        }
    }
    example::Guard guard = example::makeGuard({id, 1, {.position = waypoints[0]}}, waypoints);
    guard.get<ChaseAndPatrol>().config.patrolSpeed = id % 2 == 0 ? 1.5f : 3.5f;
    return guard;
}

TEST_CASE("guards in random houses never give up and no door closes on one") {
    Random random{21};
    for (const int hz : frameRates) {
        for (const float agentRadius : {0.f, 0.3f}) {
            Yard yard{hz, randomHouse(random, agentRadius)};
            Doors& doors = yard.scene.doors();
            for (std::uint32_t id = 0; id < doors.size(); ++id) {
                doors.set(id, static_cast<DoorStatus>(random.below(3)));
            }
            std::vector<example::Guard> guards;
            while (guards.size() < 6) guards.push_back(randomGuard(guards.size(), random));
            auto gaveUp = yard.diary<GaveUp>();
            auto reached = yard.diary<WaypointReached>();
            int ticksTrapped = 0;
            while (yard.runsUntil(60)) {
                for (example::Guard& guard : guards) {
                    yard.tick(guard, gaveUp, reached);
                    const auto door = yard.scene.navigator().doorAt({guard.body.position});
                    ticksTrapped += door && doors[*door].phase != DoorPhase::open;
                }
            }
            CAPTURE(hz);
            CAPTURE(agentRadius);
            CHECK(gaveUp.events.empty());
            CHECK(reached.events.size() > 12);
            CHECK(ticksTrapped == 0);
        }
    }
}

} // namespace test::guard_doors
