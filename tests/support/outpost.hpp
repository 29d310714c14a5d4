#pragma once

#include "scripted_game.hpp"

#include <agents/soldier.hpp>
#include <agents/town_day.hpp>
#include <agents/wingman.hpp>
#include <wits/policies/act/thruster.hpp>
#include <wits/policies/decide/flank.hpp>
#include <wits/policies/decide/pursue.hpp>
#include <wits/policies/steer/avoid_obstacles.hpp>

namespace test {

/// Everything in an Outpost that changes.
struct Garrison {
    using Soldier = example::Soldier::WithBefore<wits::Death, wits::Flank>;
    using Drone =
        wits::Agent<wits::NearestTarget, wits::Pursue, wits::AvoidObstacles, wits::Thruster>;

    std::array<Soldier, 5> soldiers;
    std::array<example::Townsperson, 3> townspeople;
    std::array<example::Wingman, 2> wingmen;
    Drone drone;
    wits::SceneState ground; ///< these two are up to date only in a snapshot
    wits::SceneState sky;
    std::uint32_t frame = 0;
    std::uint32_t shots = 0;

    void fields(auto&& field) {
        field("soldiers", soldiers);
        field("townspeople", townspeople);
        field("wingmen", wingmen);
        field("drone", drone);
        field("ground", ground);
        field("sky", sky);
        field("frame", frame);
        field("shots", shots);
    }

    void forEachAgent(auto&& visit) const {
        for (const Soldier& soldier : soldiers) visit("soldier", soldier);
        for (const example::Townsperson& person : townspeople) visit("townsperson", person);
        for (const example::Wingman& wingman : wingmen) visit("wingman", wingman);
        visit("drone", drone);
    }
};

/// The second scripted game, for what a Replay lacks. A squad marches past crates, fights another
/// and hunts an intruder, beside a town that lives by a tree and under a flight on patrol.
class Outpost : public ScriptedGame<Outpost, Garrison> {
public:
    static constexpr std::uint32_t length = 900; ///< frames
    static constexpr float deltaTime = 1.f / 15;

    explicit Outpost(const Placement& placement = {}) : ScriptedGame(placement, level(placement)) {
        ground_.setTree(0, example::townDay());
        ground_.setAmenities(place_.placed(amenities()));
        Garrison start = openingCast();
        start.ground = ground_.state();
        start.sky = sky_.state();
        takeSides(start);
        restore(place_.placed(start));
        setCrate(1, 21, 7.2f);
        setCrate(2, 22, 12.7f);
        setCrate(3, 37, 9.4f);
    }

    void step() {
        ++cast_.frame;
        changeGround();
        stepGround();
        stepSky();
    }

private:
    enum : wits::Team { red, blue, town, outlaws, rocks };

    static wits::Spawn spawnAt(std::uint64_t id, wits::Team team, const glm::vec3& metres,
                               float facing = 1.f, float speed = 0.f) {
        const glm::vec3 heading = wits::rightAxis() * facing;
        const glm::vec3 position = wits::fromAxes(metres.x, metres.y, metres.z);
        return {id, 23, {position, wits::lookRotation(heading), heading * speed}, team};
    }

    static example::Wingman wingmanAt(std::uint64_t id, const glm::vec3& metres) {
        example::Wingman wingman = example::makeWingman(spawnAt(id, red, metres, 1, 180));
        wingman.get<wits::FlyRoute>().config.waypoints = {wits::fromAxes(2500, 2000, 300),
                                                          wits::fromAxes(1000, 2200, 4000)};
        return wingman;
    }

    static Garrison openingCast() {
        Garrison cast;
        cast.soldiers = {
            Garrison::Soldier{example::makeSoldier(spawnAt(1, red, {2.3f, 0, 2.1f}))},
            Garrison::Soldier{example::makeSoldier(spawnAt(2, red, {4.1f, 0, 3.4f}))},
            Garrison::Soldier{example::makeSoldier(spawnAt(3, red, {2.7f, 0, 5.2f}))},
            Garrison::Soldier{example::makeSoldier(spawnAt(4, blue, {38.4f, 0, 9.6f}, -1))},
            Garrison::Soldier{example::makeSoldier(spawnAt(5, blue, {41.2f, 0, 12.3f}, -1))}};
        cast.townspeople = {example::Townsperson{spawnAt(6, town, {3.2f, 0, 26.6f})},
                            example::Townsperson{spawnAt(7, town, {6.4f, 0, 27.9f})},
                            example::Townsperson{spawnAt(8, town, {9.1f, 0, 25.3f})}};
        cast.wingmen = {wingmanAt(9, {0, 2000, 0}), wingmanAt(10, {-150, 2030, 110})};
        cast.drone = Garrison::Drone{spawnAt(11, town, {-9000, 30, 0})};
        return cast;
    }

    /// The town is at peace with both armies, and nobody hunts rocks.
    static void takeSides(Garrison& cast) {
        for (wits::SceneState* state : {&cast.ground, &cast.sky}) {
            for (const wits::Team team : {red, blue, rocks})
                state->factions.setMutual(town, team, wits::Relation::neutral);
            state->factions.setMutual(red, rocks, wits::Relation::neutral);
        }
        static_cast<void>(
            cast.ground.squads.order({red, 0}, {.position = wits::fromAxes(25, 0, 10.3f),
                                                .formation = {wits::FormationShape::wedge, 2.f}}));
    }

    static std::vector<wits::Amenity> amenities() {
        const auto one = [](const char* kind, float right, float forward) {
            return wits::Amenity{kind, wits::fromAxes(right, 0, forward), wits::forwardAxis()};
        };
        return {one("bed", 2, 28.5f),        one("bed", 5, 28.7f),
                one("workbench", 15, 28.2f), one("workbench", 18, 28.6f),
                one("stall", 12.5f, 23.4f),  one("bench", 8, 23.2f),
                one("stool", 20, 24.1f)};
    }

    static wits::NavMesh level(const Placement& place) {
        constexpr std::string_view rows[] = {
            "......#.................", "......#.........#.......", "......#.........#.......",
            "......#.................", "........................", "........................",
            "......#.................", "......#......##.........", "......#......##....#....",
            "......#............#....", "########################", "............############",
            "............############", "............############", "............############"};
        return place.tiles(rows, 0, {});
    }

    void setCrate(std::uint64_t id, float right, float forward) {
        const glm::vec3 half = glm::abs(wits::fromAxes(0.5f, 0.55f, 1.f));
        const wits::Blocker crate = wits::Blocker::box(wits::fromAxes(right, 0.55f, forward), half);
        static_cast<void>(ground_.setBlocker(id, place_.placed(crate)));
    }

    void changeGround() {
        if (cast_.frame == 45) setCrate(4, 12, 26.2f); // in the way to work
        if (cast_.frame == 240) ground_.removeBlocker(3);
        if (cast_.frame == 300) setCrate(2, 29, 11.1f);
        ground_.setHour(time() < 20 ? 9.f : time() < 40 ? 13.f : 23.f);
    }

    std::vector<wits::Target> groundTargets() const {
        std::vector<wits::Target> targets;
        for (const auto& soldier : cast_.soldiers) targets.push_back(soldier.asTarget());
        for (const auto& person : cast_.townspeople) targets.push_back(person.asTarget());
        if (time() > 36 && time() < 39) { // outlaws show themselves to the soldiers and the town
            targets.push_back(outlaw(100, place_.at(35, 0, 12), 2));
            targets.push_back(outlaw(101, place_.at(14, 0, 26), 2));
        }
        return targets;
    }

    wits::Target outlaw(std::uint64_t id, const glm::vec3& centre, float radius,
                        float speed = 2.f) const {
        wits::Target target = place_.circling(id, centre, radius, speed, time());
        target.team = outlaws;
        return target;
    }

    void stepGround() {
        ground_.update(groundTargets(), deltaTime);
        for (example::Townsperson& person : cast_.townspeople) person.tick(ground_, deltaTime);
        for (Garrison::Soldier& soldier : cast_.soldiers) {
            bool hasFired = false;
            soldier.tick(ground_, deltaTime, [&](const wits::Fired&) { hasFired = true; });
            if (hasFired) fire(soldier);
        }
        if (cast_.frame % 12 == 0 && time() > 5) wound(cast_.soldiers[3]);
        if (cast_.frame % 12 == 6 && time() > 16) wound(cast_.soldiers[4]);
    }

    /// All hear it.
    void fire(const Garrison::Soldier& shooter) {
        const glm::vec3& from = shooter.body.position;
        const glm::vec3 end = from + wits::forwardOf(shooter.body.rotation) * (20 * place_.unit);
        const wits::Gunshot gunshot{{from, 15 * place_.unit, shooter.id(), shooter.team()}, end};
        for (Garrison::Soldier& soldier : cast_.soldiers) soldier.send(gunshot);
        ++cast_.shots;
    }

    /// The wounds are scripted and all hear of a death, so that rounding cannot change the end.
    void wound(Garrison::Soldier& victim) {
        const Garrison::Soldier& credited = cast_.soldiers[0];
        victim.send(wits::Hit{.attackerId = credited.id(),
                              .attackerPosition = credited.body.position,
                              .attackerTeam = credited.team()});
        if (!victim.asTarget().isDead) return;
        for (Garrison::Soldier& soldier : cast_.soldiers)
            soldier.send(wits::Alert{victim.asTarget()});
    }

    void stepSky() {
        const wits::Target rock{102, place_.at(-8980, 30, 0.5f), {}, rocks, 4 * place_.unit};
        std::vector<wits::Target> targets{rock, outlaw(103, place_.at(-8950, 30, 0), 8)};
        for (const auto& wingman : cast_.wingmen) targets.push_back(wingman.asTarget());
        if (time() > 30) targets.push_back(outlaw(104, place_.at(3000, 2200, 3000), 1500, 120));
        sky_.update(targets, deltaTime);
        for (example::Wingman& wingman : cast_.wingmen) wingman.tick(sky_, deltaTime);
        cast_.drone.tick(sky_, deltaTime);
    }
};

} // namespace test
