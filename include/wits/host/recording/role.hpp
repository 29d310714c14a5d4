#pragma once

#include <wits/core/fields.hpp>
#include <wits/math/vector.hpp>

#include <string>
#include <vector>

namespace wits::inline WITS_AXES::recording {

/// The models that the viewer has. Those who walk stand on their position; the rest centre on it.
enum class Shape : std::uint8_t {
    walker,   ///< a person, with a gun if it aims
    biter,    ///< a beast with jaws
    villager, ///< a small person with eyes, arms and feet to pose
    turret,   ///< a barrel on a mount
    door,     ///< hinged at its position; `Pose::aim` leads to the other post
    aircraft, ///< a jet
    bird,     ///< a pair of wings
    missile,  ///< a body with fins
    shot,     ///< a bright dot
    target,   ///< a ball
    blocker,  ///< a prism on the lines of its drawing, as tall as `Pose::lift`
};

/// The colours that the viewer has.
enum class Colour : std::uint8_t { blue, orange, green, red, purple, yellow, white };

/// How an actor looks. An actor is an agent, or anything else that moves in a recording.
struct Role {
    std::string name{};           ///< without one, the actor is shown but not listed
    Shape shape = Shape::walker;  ///< its model
    float size = 1.8f;            ///< m, its height or length
    Colour colour = Colour::blue; ///< of the model and its trail
    float trail = 4.f;            ///< s

    void fields(auto&& field) {
        field("name", name);
        field("shape", shape, Unit::none, between(0, static_cast<int>(Shape::blocker)));
        field("size", size, Unit::metres, aboveZero);
        field("colour", colour, Unit::none, between(0, static_cast<int>(Colour::white)));
        field("trail", trail, Unit::seconds, atLeast(0));
    }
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

/// How a recording is first seen.
struct Camera {
    float yaw = 25.f;     ///< degrees
    float pitch = 42.f;   ///< degrees, looking down
    float distance = 0.f; ///< m; 0 takes in the whole scene
    bool follows = false; ///< keeps the selected actor in the middle

    void fields(auto&& field) {
        field("yaw", yaw);
        field("pitch", pitch);
        field("distance", distance, Unit::metres, atLeast(0));
        field("follows", follows);
    }
};

/// What the viewer says about a recording, and how it opens.
struct Cover {
    std::string name{};                 ///< on its tab; without one, the file's name
    std::string title{};                ///< one line on what to watch for
    std::vector<std::string> account{}; ///< sentences on what happened
    Camera camera{};                    ///< the first view

    void fields(auto&& field) {
        field("name", name);
        field("title", title);
        field("account", account);
        field("camera", camera);
    }
};

} // namespace wits::inline WITS_AXES::recording
