#include <wits/host/lockstep.hpp>
#include <wits/host/save.hpp>

#include <doctest/doctest.h>
#include <support/allocations.hpp>
#include <support/firefight.hpp>

#include <atomic>
#include <thread>

namespace test::battle {
using namespace wits;
using example::Soldier;

/// Four squads march on each other among walls and crates, and a third side is neutral to one.
struct Battle : Firefight {
    std::atomic<std::size_t> tickAllocations = 0;

    static Tiles drawTiles() {
        Tiles tiles{60, 40};
        Random random{3};
        for (int i = 0; i < 30; ++i) {
            const std::uint32_t x = 12 + random.below(34);
            tiles.fill(i % 3 == 0 ? 'o' : '#', x, random.below(35), 2, 4);
        }
        return tiles;
    }

    Battle() : Firefight(drawTiles(), 20) {
        for (std::uint32_t i = 0; i < 16; ++i) {
            const Team team = i % 2;
            addSoldier({team == 0 ? 4 : 56, 0, 4 + 2 * float(i)}, {1, 0, 0}, team)
                .get<SquadMember>()
                .config.squad = i / 8;
            REQUIRE(static_cast<bool>(field.state().squads.order(
                {team, i / 8}, {.position = {team == 0 ? 55 : 5, 0, 20}})));
        }
        addDummy({30, 0, 39.5f}, 2);
        field.state().factions.set(0, 2, Relation::neutral);
    }

    void playOn(std::size_t threadCount, double end) {
        field.setThreadCount(threadCount);
        std::vector<Gunfire> shots(soldiers.size());
        for (Gunfire& each : shots) each.pending.reserve(8);
        while (clock.runsUntil(end)) {
            beginFrame();
            tickOn(threadCount, shots);
            for (Gunfire& each : shots) {
                gunfire.pending.insert(gunfire.pending.end(), each.pending.begin(),
                                       each.pending.end());
                each.pending.clear();
            }
            endFrame();
        }
    }

    void tickOn(std::size_t threadCount, std::vector<Gunfire>& shots) {
        std::vector<std::thread> threads;
        for (std::size_t thread = 0; thread < threadCount; ++thread) {
            threads.emplace_back([&, thread] {
                const std::size_t before = allocationCount();
                for (std::size_t i = thread; i < soldiers.size(); i += threadCount)
                    soldiers[i].tick(field.forThread(thread), clock.deltaTime,
                                     shots[i].from(soldiers[i]));
                tickAllocations.fetch_add(allocationCount() - before, std::memory_order_relaxed);
            });
        }
        for (std::thread& thread : threads) thread.join();
    }

    std::uint64_t hash() { return stateHash(soldiers, stateHash(field.state())); }
};

TEST_CASE("a battle ends in the same bits on 1 and 8 threads, and across a save") {
    Battle single;
    single.playOn(1, 24);
    CHECK(single.gunfire.hits > 50);
    CHECK(single.tickAllocations == 0);

    Battle many;
    for (const double pause : {4, 11, 17, 24}) {
        many.playOn(8, pause);
        Battle loaded;
        REQUIRE(static_cast<bool>(load(*save(many.soldiers), loaded.soldiers)));
        REQUIRE(static_cast<bool>(load(*save(many.field.state()), loaded.field.state())));
        loaded.clock = many.clock;
        loaded.playOn(1, 24);
        CHECK(loaded.hash() == single.hash());
    }
    CHECK(many.hash() == single.hash());
}

} // namespace test::battle
