#pragma once

#include <support/battlefield.hpp>
#include <support/clock.hpp>

namespace test {

/// An open field with a wall round it, on which rectangles of other tiles can be drawn.
struct Tiles {
    std::vector<std::string> rows;

    Tiles(std::size_t width, std::size_t depth) : rows(depth, std::string(width, '.')) {}

    Tiles& fill(char tile, std::size_t x, std::size_t z, std::size_t width = 1,
                std::size_t depth = 1) {
        for (std::size_t row = z; row < z + depth; ++row) rows[row].replace(x, width, width, tile);
        return *this;
    }
};

/// A host for Soldiers, and for dummies that keep their velocity and cannot be hurt.
template <class Soldier>
struct FirefightOf {
    Battlefield field;
    Clock clock;
    std::vector<Soldier> soldiers{};
    std::vector<wits::Target> dummies{};
    std::vector<wits::Target> targets{};
    Gunfire gunfire{};

    explicit FirefightOf(const Tiles& tiles, int hz = 30) : field(tiles.rows), clock{hz} {
        soldiers.reserve(64);
    }

    /// Ids count from 0 for Soldiers.
    Soldier& addSoldier(const glm::vec3& position, const glm::vec3& facing = {1, 0, 0},
                        wits::Team team = 0) {
        return soldiers.emplace_back(example::makeSoldier(
            {soldiers.size(), 7, {position, wits::lookRotation(facing)}, team}));
    }

    /// And from 100 for dummies.
    wits::Target& addDummy(const glm::vec3& position, wits::Team team = 1) {
        return dummies.emplace_back(
            wits::Target{.id = 100 + dummies.size(), .position = position, .team = team});
    }

    void beginFrame() {
        for (wits::Target& dummy : dummies) dummy.position += dummy.velocity * clock.deltaTime;
        targets = dummies;
        for (const Soldier& soldier : soldiers) targets.push_back(soldier.asTarget());
        field.update(targets, clock.deltaTime);
    }

    void endFrame() {
        gunfire.resolve(field, [this](auto&& visit) {
            for (Soldier& soldier : soldiers) visit(soldier);
        });
    }

    /// Plays one frame, unless the clock has reached `end`.
    bool playsUntil(double end) {
        if (!clock.runsUntil(end)) return false;
        beginFrame();
        for (Soldier& soldier : soldiers)
            soldier.tick(field.forThread(0), clock.deltaTime, gunfire.from(soldier));
        endFrame();
        return true;
    }

    void play(double seconds) {
        for (const double end = clock.time + seconds; playsUntil(end);) {
        }
    }

    /// Plays until `isDone()`, or for at most `seconds`, and says which.
    bool playUntil(auto&& isDone, double seconds) {
        for (const double end = clock.time + seconds; !isDone() && playsUntil(end);) {
        }
        return isDone();
    }

    bool playUntilState(std::size_t soldier, std::string_view state, double seconds) {
        return playUntil([&] { return soldiers[soldier].stateName() == state; }, seconds);
    }
};

using Firefight = FirefightOf<example::Soldier>;

} // namespace test
