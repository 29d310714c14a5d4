#pragma once

#include "physics.hpp"

#include <wits/nav/nav_mesh.hpp>

#include <array>

namespace play {

struct LevelDoor {
    const char* name = "";
    wits::Doorway doorway{};
    wits::DoorState setting{};

    glm::vec3 centre() const { return (doorway.from + doorway.to) / 2.f; }
};

struct Place {
    const char* name = "";
    glm::vec3 position{0.f};
};

inline constexpr wits::Keys guardsKey = 1;
inline constexpr wits::Keys gateKey = 2;

inline constexpr float crateSide = 1.f; // m

/// What never changes: a yard, a guarded hall and store, and the biters' den.
struct Level {
    static constexpr int width = 32; // m
    static constexpr int depth = 20; // m

    std::vector<Box> walls = wallBoxes();
    std::array<LevelDoor, 3> doors{{
        {"gate", {{7.5f, 0, 9}, {7.5f, 0, 11}}, {wits::DoorStatus::locked, gateKey}},
        {"store door", {{14, 0, 14.5f}, {16, 0, 14.5f}}, {wits::DoorStatus::locked, guardsKey}},
        {"den door", {{23.5f, 0, 4}, {23.5f, 0, 6}}, {wits::DoorStatus::shut}},
    }};
    std::array<Place, 3> places{
        {{"yard", {4, 0, 10}}, {"hall", {15, 0, 2}}, {"den", {29.5f, 0, 8}}}};
    std::vector<std::vector<glm::vec3>> patrols{
        {{21.5f, 0, 12.5f}, {21.5f, 0, 2}, {15.5f, 0, 10.5f}, {9.5f, 0, 2}},
        {{9.5f, 0, 17}, {21.5f, 0, 17}, {15.5f, 0, 5}},
    };
    std::vector<glm::vec3> lairs{{25.5f, 0, 16.5f}, {27.5f, 0, 15.5f}, {29.5f, 0, 16.5f}};
    glm::vec3 crate{9.5f, 0, 7}; ///< where it starts
    glm::vec3 cottage{3.5f, 0, 5};
    glm::vec3 treasure{28, 0, 17.8f};

    wits::Result<wits::NavMesh> buildNavMesh() const;

private:
    static std::vector<Box> wallBoxes();
};

} // namespace play
