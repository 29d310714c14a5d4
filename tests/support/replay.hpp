#pragma once

#include <agents/ace.hpp>
#include <agents/biter.hpp>
#include <agents/fighter.hpp>
#include <agents/guard.hpp>
#include <agents/turret.hpp>
#include <agents/villager.hpp>
#include <wits/host/lockstep.hpp>
#include <wits/host/scene.hpp>
#include <wits/host/units.hpp>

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

/// Every example agent in one scripted game, laid out alike in any axes, unit and place: a guard
/// goes through a locked door, a pack bites and is beaten off, and the rest fly, shoot and greet.
class Replay {
public:
    static constexpr std::uint32_t length = 1800; ///< frames
    static constexpr float deltaTime = 1.f / 30;

    /// `origin` is in the chosen unit.
    explicit Replay(float unitsPerMetre = 1.f, const glm::vec3& origin = glm::vec3(0))
        : unit_(unitsPerMetre), origin_(origin), ground_(level()) {
        Cast start = openingCast();
        start.ground = ground_.state();
        start.ground.doors.set(0, wits::DoorStatus::locked);
        start.sky = sky_.state();
        wits::scaleUnits(start, unit_);
        wits::shiftOrigin(start, -origin_);
        restore(start);
    }

    const Cast& cast() const { return cast_; }

    Cast snapshot() {
        cast_.ground = ground_.state();
        cast_.sky = sky_.state();
        return cast_;
    }

    void restore(const Cast& cast) {
        cast_ = cast;
        ground_.state() = cast.ground;
        sky_.state() = cast.sky;
    }

    void step() {
        ++cast_.frame;
        stepGround();
        stepSky();
    }

    std::uint64_t finalHash() {
        while (cast_.frame < length) step();
        return wits::stateHash(snapshot());
    }

    /// Puts two new aces in the sky, turned by these angles, and flies only them for 30 s.
    void flyDuel(float redYaw, float blueYaw, auto&& watch) {
        cast_.aces = aces(redYaw, blueYaw);
        wits::scaleUnits(cast_.aces, unit_);
        wits::shiftOrigin(cast_.aces, -origin_);
        for (int frame = 1; frame <= 900; ++frame) {
            sky_.update(std::array{targetOf(cast_.aces[0]), targetOf(cast_.aces[1])}, deltaTime);
            for (example::Ace& ace : cast_.aces) {
                ace.tick(sky_, deltaTime);
                if (frame % 6 == 0) watch(ace);
            }
        }
    }

    /// A position as metres to the right, up and forward.
    glm::vec3 neutral(const glm::vec3& position) const {
        const glm::vec3 offset = (position - origin_) / unit_;
        return {wits::dot(offset, wits::rightAxis()), wits::heightOf(offset),
                wits::dot(offset, wits::forwardAxis())};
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

    glm::vec3 at(float right, float up, float forward) const {
        return origin_ + wits::fromAxes(right, up, forward) * unit_;
    }

    wits::NavMesh level() const {
        constexpr std::string_view rows[] = {"....#....#........", "....#.#..#........",
                                             "......#..#........", "....#....#........",
                                             "....#....#........", "....#....#........"};
        std::vector<glm::vec3> vertices;
        std::vector<std::uint32_t> indices;
        for (std::size_t cell = 0; cell < 6 * rows[0].size(); ++cell) {
            const std::size_t row = cell % 6, column = cell / 6;
            if (rows[row][column] == '#') continue;
            for (const std::size_t corner : {0U, 1U, 3U, 0U, 3U, 2U}) {
                const std::size_t across = column + corner % 2, along = row + corner / 2;
                indices.push_back(static_cast<std::uint32_t>(vertices.size()));
                vertices.push_back(at(levelStart + 2 * static_cast<float>(across), 0,
                                      2 * static_cast<float>(along)));
            }
        }
        const wits::Doorway door{at(levelStart + 9, 0, 4), at(levelStart + 9, 0, 6), 0.6f * unit_,
                                 2 * unit_};
        return *wits::NavMesh::fromTriangles(vertices, indices, {.doors = {door}});
    }

    float time() const { return static_cast<float>(cast_.frame) * deltaTime; }

    /// Goes round a level circle.
    wits::Target circling(std::uint64_t id, const glm::vec3& centre, float radius,
                          float speed) const {
        const glm::vec3 spoke = wits::yawed(wits::forwardAxis(), time() * speed / radius);
        return {.id = id,
                .position = centre + spoke * (radius * unit_),
                .velocity = wits::rightOf(spoke) * (speed * unit_),
                .radius = 0.3f * unit_};
    }

    wits::Target targetOf(const auto& agent) const {
        return {agent.id(), agent.body.position, agent.body.velocity, agent.team(), 0.3f * unit_};
    }

    void stepGround() {
        const wits::Target player = circling(100, at(levelStart + 28, 0, 7), 1.5f, 0.5f);
        std::vector<wits::Target> targets{player};
        for (const example::Biter& biter : cast_.biters) targets.push_back(targetOf(biter));
        if (time() > 30 && time() < 38) { // an intruder shows himself to the guard
            targets.push_back(circling(101, at(levelStart + 4, 0, 5), 2.f, 1.f));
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
        const std::array targets{circling(102, at(0, 12, 0), 10.f, 3.f), targetOf(cast_.aces[0]),
                                 targetOf(cast_.aces[1])};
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

    float unit_;
    glm::vec3 origin_;
    wits::Scene ground_;
    wits::Scene sky_;
    Cast cast_;
};

} // namespace test
