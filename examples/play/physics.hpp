#pragma once

#include "entity.hpp"

#include <wits/nav/collision.hpp>

#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace play {

struct Box {
    glm::vec3 lowest{0.f};
    glm::vec3 highest{0.f};
};

/// Rays and sweeps by Bullet. Characters are kinematic and are kept in the game's state, so there
/// is nothing here to save or to rewind.
class Physics {
public:
    Physics();
    ~Physics();

    /// Returns a handle for `setSolid`.
    std::size_t addBox(const Box& box);
    void setSolid(std::size_t box, bool isSolid);

    /// Puts the one box that moves. It stops capsules, and is too low to stop rays.
    void placeCrate(const Box& box);

    /// The first point of the level on a straight line.
    std::optional<glm::vec3> castRay(const glm::vec3& from, const glm::vec3& to) const;

    /// Moves a capsule, feet first, and slides it along the level and along `others`.
    wits::Sweep slide(const glm::vec3& from, const glm::vec3& to, float radius,
                      std::span<const wits::Target> others = {}) const;

private:
    struct Bullet;
    std::unique_ptr<Bullet> bullet_;
};

} // namespace play
