#pragma once

#include "scripted_game.hpp"

#include <agents/ace.hpp>
#include <agents/biter.hpp>
#include <agents/fighter.hpp>
#include <agents/guard.hpp>
#include <agents/turret.hpp>
#include <agents/villager.hpp>

namespace test {

/// Everything in a Replay that changes.
struct Cast {
    example::Guard guard;
    std::array<example::Biter, 3> biters;
    example::Villager villager;
    example::Fighter fighter;
    example::Turret turret;
    std::array<example::Ace, 2> aces;
    std::vector<wits::Missile> missiles;
    wits::SceneState ground; ///< these two are up to date only in a snapshot
    wits::SceneState sky;
    std::uint32_t frame = 0;
    std::uint32_t shots = 0;
    std::uint32_t bites = 0;

    void fields(auto&& field) {
        field("guard", guard);
        field("biters", biters);
        field("villager", villager);
        field("fighter", fighter);
        field("turret", turret);
        field("aces", aces);
        field("missiles", missiles);
        field("ground", ground);
        field("sky", sky);
        field("frame", frame);
        field("shots", shots);
        field("bites", bites);
    }

    void forEachAgent(auto&& visit) const {
        visit("guard", guard);
        for (const example::Biter& biter : biters) visit("biter", biter);
        visit("villager", villager);
        visit("fighter", fighter);
        visit("turret", turret);
        for (const example::Ace& ace : aces) visit("ace", ace);
    }
};

/// The first six example agents in one scripted game: a guard goes through a locked door, a pack
/// bites and is beaten off, and the rest fly, shoot and greet.
class Replay : public ScriptedGame<Replay, Cast> {
public:
    static constexpr std::uint32_t length = 1800; ///< frames
    static constexpr float deltaTime = 1.f / 30;

    explicit Replay(const Placement& placement = {}) : ScriptedGame(placement, level(placement)) {
        Cast start = openingCast();
        start.ground = ground_.state();
        start.ground.doors.set(0, wits::DoorStatus::locked);
        start.sky = sky_.state();
        restore(place_.placed(start));
    }

    void step() {
        ++cast_.frame;
        stepGround();
        stepSky();
    }

    /// Puts two new aces in the sky, turned by these angles, and flies only them for 30 s.
    void flyDuel(float redYaw, float blueYaw, auto&& watch) {
        cast_.aces = place_.placed(aces(redYaw, blueYaw));
        for (int frame = 1; frame <= 900; ++frame) {
            sky_.update(std::array{targetOf(cast_.aces[0]), targetOf(cast_.aces[1])}, deltaTime);
            for (example::Ace& ace : cast_.aces) {
                ace.tick(sky_, deltaTime);
                if (frame % 6 == 0) watch(ace);
            }
        }
    }

private:
    static constexpr float levelStart = 200.f; // m to the right, out of the fighter's way

    static wits::Spawn spawnAt(std::uint64_t id, float right, float up, float forward) {
        return {.id = id, .seed = 11, .body = {.position = wits::fromAxes(right, up, forward)}};
    }

    static Cast openingCast() {
        const std::array waypoints{wits::fromAxes(levelStart + 3, 0, 2.5f),
                                   wits::fromAxes(levelStart + 14, 0, 8.5f)};
        Cast cast;
        cast.guard = example::makeGuard(spawnAt(1, levelStart + 2.5f, 0, 2), waypoints);
        cast.biters = {example::makeBiter(spawnAt(2, levelStart + 23, 0, 1.5f)),
                       example::makeBiter(spawnAt(3, levelStart + 27.3f, 0, 1)),
                       example::makeBiter(spawnAt(4, levelStart + 32.5f, 0, 2))};
        cast.villager = example::makeVillager(spawnAt(5, levelStart + 3, 0, 9));
        cast.fighter = example::makeFighter(spawnAt(6, -4, 10, -9));
        cast.turret = example::makeTurret(spawnAt(7, 1, 0, -40), 50.f);
        cast.aces = aces(0, 0);
        return cast;
    }

    static std::array<example::Ace, 2> aces(float redYaw, float blueYaw) {
        const auto flying = [](wits::Spawn spawn, float yaw, float speed, wits::Team team) {
            const glm::vec3 heading = wits::yawed(wits::forwardAxis(), yaw);
            spawn.body.rotation = wits::lookRotation(heading);
            spawn.body.velocity = heading * speed;
            spawn.team = team;
            return example::makeAce(spawn);
        };
        return {flying(spawnAt(8, 5000, 3000, 0), redYaw, 200, 2),
                flying(spawnAt(9, 5300, 3100, 1200), blueYaw, 180, 3)};
    }

    static wits::NavMesh level(const Placement& place) {
        constexpr std::string_view rows[] = {"....#....#........", "....#.#..#........",
                                             "......#..#........", "....#....#........",
                                             "....#....#........", "....#....#........"};
        const wits::Doorway door{place.at(levelStart + 9, 0, 4), place.at(levelStart + 9, 0, 6),
                                 0.6f * place.unit, 2 * place.unit};
        return place.tiles(rows, levelStart, {.doors = {door}});
    }

    wits::Target targetOf(const auto& agent) const {
        return {agent.id(), agent.body.position, agent.body.velocity, agent.team(),
                0.3f * place_.unit};
    }

    void stepGround() {
        const wits::Target player =
            place_.circling(100, place_.at(levelStart + 28, 0, 7), 1.5f, 0.5f, time());
        std::vector<wits::Target> targets{player};
        for (const example::Biter& biter : cast_.biters) targets.push_back(targetOf(biter));
        if (time() > 30 && time() < 38) { // an intruder shows himself to the guard
            targets.push_back(
                place_.circling(101, place_.at(levelStart + 4, 0, 5), 2.f, 1.f, time()));
        }
        ground_.update(targets, deltaTime);
        ground_.setHour(time() < 45 ? 10.f : 2.f);

        if (cast_.frame % 300 == 0) {
            cast_.biters[0].send(
                wits::Hit{.attackerId = player.id, .attackerPosition = player.position});
        }
        if (cast_.frame % 700 == 0) cast_.villager.send(wits::Interact{player.position});
        cast_.guard.tick(ground_, deltaTime);
        cast_.villager.tick(ground_, deltaTime);
        for (example::Biter& biter : cast_.biters) {
            biter.tick(ground_, deltaTime, [&](const wits::BiteLanded&) { ++cast_.bites; });
        }
    }

    void stepSky() {
        const std::array targets{place_.circling(102, place_.at(0, 12, 0), 10.f, 3.f, time()),
                                 targetOf(cast_.aces[0]), targetOf(cast_.aces[1])};
        sky_.update(targets, deltaTime);

        std::vector<wits::Missile> flying;
        for (wits::Missile& missile : cast_.missiles) {
            bool isSpent = false;
            missile.tick(
                sky_, deltaTime, [&](const wits::MissileHit&) { isSpent = true; },
                [&](const wits::MissileExpired&) { isSpent = true; });
            if (!isSpent) flying.push_back(missile);
        }
        const auto count = [&](const wits::Fired&) { ++cast_.shots; };
        cast_.turret.tick(sky_, deltaTime, count);
        cast_.fighter.tick(sky_, deltaTime, [&](const wits::MissileLaunched& launch) {
            flying.push_back(wits::makeMissile(launch));
        });
        for (example::Ace& ace : cast_.aces) ace.tick(sky_, deltaTime);
        cast_.missiles = flying;
    }
};

} // namespace test
