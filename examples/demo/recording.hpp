#pragma once

#include "level.hpp"

#include <wits/agent/body.hpp>

#include <string>
#include <vector>

namespace demo {

/// The models that the viewer has. Those who walk stand on their position; the rest centre on it.
enum class Shape : std::uint8_t {
    walker,
    biter,
    villager,
    turret,
    door,
    aircraft,
    bird,
    missile,
    shot,
    target
};

enum class Colour : std::uint8_t { blue, orange, green, red, purple, yellow, white };

/// How an actor looks.
struct Role {
    std::string name{}; ///< without one, the actor is shown but not listed
    Shape shape = Shape::walker;
    float size = 1.8f; ///< m, its height or length
    Colour colour = Colour::blue;
    float trail = 4.f; ///< s
};

/// The moving parts of a model.
struct Pose {
    glm::vec3 aim{0.f};    ///< a turret's barrel or a walker's gun, as a direction in the world
    float open = 0.f;      ///< 0 to 1: a door or a jaw
    float fallen = 0.f;    ///< 0 to 1: keeled over
    float eyesShut = 0.f;  ///< 0 to 1
    float arms = 0.f;      ///< rad, raised sideways from hanging
    float leftFoot = 0.f;  ///< rad, swung forward
    float rightFoot = 0.f; ///< rad
    float lift = 0.f;      ///< m, of the trunk
};

/// How a scene is first seen.
struct Camera {
    float yaw = 25.f;     ///< degrees
    float pitch = 42.f;   ///< degrees, looking down
    float distance = 0.f; ///< m; 0 takes in the whole scene
    bool follows = false; ///< keeps the selected actor in the middle
};

/// All that one actor did.
struct Track {
    struct Frame {
        bool visible = false;
        wits::Body body{};
        Pose pose{};
        Drawing drawing{};
    };
    struct Entry {
        double time = 0.0;   ///< s
        std::string state{}; ///< the one entered; empty for any other event
        std::string text{};
    };

    Role role{};
    std::size_t firstFrame = 0;
    std::vector<Frame> frames{};
    std::vector<Entry> timeline{};
};

/// One scene, played.
struct Recording {
    struct Burst {
        double time = 0.0; ///< s
        glm::vec3 position{0.f};
        float radius = 0.f; ///< m
    };

    std::string name{};
    std::string title{};
    std::vector<std::string> account{};
    Level level{};
    Camera camera{};
    double firstFrameTime = 0.0; ///< s
    double frameInterval = 0.0;  ///< s
    double duration = 0.0;       ///< s
    std::vector<Track> tracks{};
    std::vector<Burst> bursts{};
};

} // namespace demo
