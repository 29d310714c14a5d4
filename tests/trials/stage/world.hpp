#pragma once

#include "level.hpp"

#include <wits/host/scene.hpp>

namespace trials {

/// The one world that all characters tick in: a Scene whose rays may be a physics engine's.
class World : public wits::Scene {
public:
    explicit World(const Level& level) : Scene(level.mesh ? Scene{*level.mesh} : Scene{}) {
        if (level.sightMesh) rays_.emplace(*level.sightMesh);
    }

    void update(std::span<const wits::Target> targets, float deltaTime) {
        targets_ = targets;
        Scene::update(targets, deltaTime);
    }

    /// A plain list gives the same answers as the Scene's index, and halves the time to compile.
    std::span<const wits::Target> targets() const { return targets_; }

    bool lineOfSight(const glm::vec3& from, const glm::vec3& to) {
        if (!rays_) return Scene::lineOfSight(from, to);
        rays_->setDoors(doors().states());
        return rays_->lineOfSight(from, to, 0.f);
    }

private:
    std::span<const wits::Target> targets_;
    std::optional<wits::MeshNavigator> rays_;
};

} // namespace trials
