#include <wits/host/units.hpp>

#include <support/allocations.hpp>
#include <support/fight.hpp>

#include <algorithm>
#include <set>

namespace test::surround {
using namespace wits;

struct Pack {
    Clock clock;
    Scene scene;
    std::vector<example::Biter> biters;
    std::vector<int> bites;
    std::vector<Target> targets;
    Target player{.id = 1000};
    float radius = 0.3f;
    bool ticksBackwards = false;
    int mostAttackers = 0;

    /// They start in rows to the south of the player, facing it.
    Pack(int hz, std::uint32_t count, std::uint16_t limit, const Scene& world = {})
        : clock{hz}, scene(world), bites(count) {
        for (std::uint32_t i = 0; i < count; ++i) {
            const glm::vec3 start(static_cast<int>(i % 4) - 2, 0, -8 - static_cast<int>(i / 4));
            biters.push_back(example::makeBiter({.id = i, .body = {.position = start}}));
            biters.back().get<Surround>().config.attackerLimit = limit;
        }
    }

    void runUntil(double time) {
        while (clock.runsUntil(time)) {
            targets.assign(1, player);
            for (const auto& biter : biters) {
                targets.push_back(
                    {biter.id(), biter.body.position, biter.body.velocity, 0, radius});
            }
            scene.update(targets, clock.deltaTime);
            int attackers = 0;
            std::uint32_t attackedFrom = 0;
            for (std::size_t i = 0; i < biters.size(); ++i) {
                auto& biter = biters[ticksBackwards ? biters.size() - 1 - i : i];
                biter.tick(scene, clock.deltaTime, [&](const BiteLanded&) { ++bites[biter.id()]; });
                if (biter.stateName() != "attack") continue;
                ++attackers;
                const std::uint32_t place = 1U << biter.get<Surround>().place().value();
                if ((attackedFrom & place) != 0) FAIL("two attackers in one place");
                attackedFrom |= place;
            }
            mostAttackers = greater(mostAttackers, attackers);
        }
    }

    /// Measured from the bodies: which of the twelve places have a biter standing on them.
    std::set<int> occupiedPlaces() const {
        std::set<int> places;
        for (int place = 0; place < 12; ++place) {
            const glm::vec3 spot =
                player.position +
                yawed(forwardAxis() * 2.7f, fromDegrees(30) * static_cast<float>(place));
            for (const auto& biter : biters) {
                if (distance(biter.body.position, spot) < 0.3f) places.insert(place);
            }
        }
        return places;
    }
};

TEST_CASE("a pack fills twelve places on a ring of 2.7 m and the rest wait outside") {
    atEveryRate([](int hz) {
        Pack pack{hz, 15, 0};
        pack.runUntil(10);
        CHECK(pack.occupiedPlaces().size() == 12);
        CHECK(pack.mostAttackers == 0);
        for (const auto& biter : pack.biters) {
            CAPTURE(length(biter.body.position));
            CHECK(biter.stateName() == "chase");
            CHECK(length(biter.body.velocity) < 0.05f);
            CHECK(angleBetween(forwardOf(biter.body.rotation), -biter.body.position) < 0.1f);
            CHECK((length(biter.body.position) < 3) == biter.get<Surround>().place().has_value());
        }
    });
}

TEST_CASE("a pack skips the places that a wall blocks") {
    const Scene yard{meshOfRamps({{{-15, 0, -15}, {15, 0, 1}}})};
    atEveryRate([&](int hz) {
        Pack pack{hz, 9, 0, yard};
        pack.runUntil(9);
        CHECK(pack.occupiedPlaces() == std::set<int>{3, 4, 5, 6, 7, 8, 9});
    });
}

TEST_CASE("a pack keeps after a runner as fast as itself without giving up") {
    atEveryRate([](int hz) {
        Pack pack{hz, 4, 2};
        pack.runUntil(1.5);
        pack.player.velocity = {0, 0, 4};
        while (pack.clock.time < 16) {
            pack.player.velocity = yawed(pack.player.velocity, 0.1f * pack.clock.deltaTime);
            pack.player.position += pack.player.velocity * pack.clock.deltaTime;
            pack.runUntil(pack.clock.time + 1e-3);
            for (const auto& biter : pack.biters) REQUIRE(biter.stateName() != "returnHome");
        }
    });
}

TEST_CASE("no more attack at once than the limit and each gets its turn") {
    atEveryRate([](int hz) {
        for (const int limit : {1, 3}) {
            Pack pack{hz, 6, static_cast<std::uint16_t>(limit)};
            for (auto& biter : pack.biters) biter.get<Melee>().config.restTime = 0;
            pack.runUntil(14);
            CHECK(pack.mostAttackers == limit);
            const auto [fewest, most] = std::minmax_element(pack.bites.begin(), pack.bites.end());
            CHECK(*fewest >= 1);
            CHECK(*most - *fewest <= 2);
        }
    });
}

TEST_CASE("the turn of a deleted or dead attacker passes on") {
    atEveryRate([](int hz) {
        Pack pack{hz, 3, 1};
        const auto nextAttacker = [&](double limit) {
            const auto attacks = [](const auto& biter) { return biter.stateName() == "attack"; };
            const double end = pack.clock.time + limit;
            do {
                pack.runUntil(pack.clock.time + 1e-3);
                REQUIRE(pack.clock.time < end);
            } while (std::none_of(pack.biters.begin(), pack.biters.end(), attacks));
            return std::find_if(pack.biters.begin(), pack.biters.end(), attacks);
        };
        pack.runUntil(4);
        pack.biters.erase(nextAttacker(2));
        nextAttacker(AttackPlaces::lapseTime + 0.4)->send(Kill{});
        nextAttacker(0.45);
    });
}

TEST_CASE("two claims on one place are settled by id in either order and then lapse") {
    std::vector<PlaceRequest> requests{{7, 1, 11.8f}, {3, 1, 0.1f}, {5, 2, 0.f}};
    for (PlaceRequest& request : requests) request.use = PlaceUse::askForTurn;
    for (int order = 0; order < 2; ++order, std::swap(requests[0], requests[1])) {
        AttackPlaces places;
        places.settle(requests, 0.1f);
        CHECK((places.grantTo(3, 1).place == 0 && places.grantTo(3, 1).hasTurn));
        CHECK((places.grantTo(7, 1).place == 11 && !places.grantTo(7, 1).hasTurn));
        CHECK(places.grantTo(5, 2).place == 0);
        places.settle({}, 0.4f);
        CHECK(places.grantTo(3, 1).place);
        places.settle({}, 0.2f);
        CHECK_FALSE(places.grantTo(3, 1).place);
    }
}

TEST_CASE("a target in a cupboard with no open place is still bitten") {
    const NavMesh cupboard = meshOfRamps({{{-1, 0, -1}, {1, 0, 1}}});
    atEveryRate([&](int hz) {
        Fight fight = biterAt({0, 0, -0.9f}, hz, cupboard);
        fight.addPlayer({0, 0, 0.5f});
        fight.run(5);
        CHECK(fight.bites.size() >= 2);
    });
}

TEST_CASE("a pack fights alike in any tick order and allocates nothing") {
    Pack forwards{30, 8, 2};
    Pack backwards{30, 8, 2};
    backwards.ticksBackwards = true;
    backwards.runUntil(8);
    forwards.runUntil(0.1);
    const std::size_t before = allocationCount();
    forwards.runUntil(8);
    CHECK(allocationCount() == before);
    for (std::size_t i = 0; i < 8; ++i) {
        CHECK(forwards.biters[i].body.position == backwards.biters[i].body.position);
    }
}

TEST_CASE("a pack fights alike in centimetres") {
    Pack metres{30, 3, 1};
    Pack centimetres{30, 3, 1};
    for (auto& biter : centimetres.biters) scaleUnits(biter, 100);
    scaleUnits(centimetres.player, 100);
    centimetres.radius = 30;
    metres.runUntil(9);
    centimetres.runUntil(9);
    CHECK(metres.bites == centimetres.bites);
    CHECK(metres.bites[0] > 0);
}

TEST_CASE("a hundred biters spawned on one point spread out and attack") {
    Pack pack{30, 100, 2};
    for (auto& biter : pack.biters) biter.body.position = {0, 0, -9};
    pack.runUntil(12);
    CHECK(pack.mostAttackers == 2);
    float closest = 1;
    for (std::size_t i = 0; i < 100; ++i) {
        for (std::size_t j = 0; j < i; ++j) {
            const example::Biter& a = pack.biters[i];
            const example::Biter& b = pack.biters[j];
            if (a.stateName() == "attack" || b.stateName() == "attack") continue;
            closest = lesser(closest, distance(a.body.position, b.body.position));
        }
    }
    CHECK(closest > 0.5f);
}

TEST_CASE("a biter takes another place if friends who will not move stand on its own") {
    for (const int hz : {10, 60}) {
        CAPTURE(hz);
        Fight<> fight = biterAt({0, 0, -8}, hz);
        fight.addPlayer({0, 0, 0});
        for (const float x : {-0.6f, 0.f, 0.6f})
            fight.targets.push_back({fight.targets.size() + 10, {x, 0, -2.8f}, {}, 0});
        fight.run(15);
        CHECK_FALSE(fight.bites.empty());
    }
}

} // namespace test::surround
