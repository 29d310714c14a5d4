#pragma once

#include "ground.hpp"
#include "level.hpp"

#include <wits/host/scene.hpp>

namespace trials {

/// The one world that all characters tick in: a Scene whose rays may be a physics engine's.
class World : public wits::Scene {
public:
    float hoursPerSecond = 0.f;

    explicit World(const Level& level) : Scene(level.mesh ? Scene{*level.mesh} : Scene{}) {
        castRaysOver(level);
    }

    void swapTo(const Level& level) {
        setMesh(*level.mesh);
        castRaysOver(level);
    }

    void update(std::span<const wits::Target> targets, float deltaTime) {
        targets_ = targets;
        setHour(hour() + hoursPerSecond * deltaTime);
        Scene::update(targets, deltaTime);
    }

    /// A plain list gives the same answers as the Scene's index, and halves the time to compile.
    std::span<const wits::Target> targets() const { return targets_; }

    bool lineOfSight(const glm::vec3& from, const glm::vec3& to) {
        if (!rays_) return Scene::lineOfSight(from, to);
        if (rays_->map.digest() != blockers().digest()) rays_->lay(blockers());
        rays_->navigator.setDoors(doors().states());
        return rays_->navigator.lineOfSight(from, to, 0.f);
    }

private:
    void castRaysOver(const Level& level) {
        rays_ = level.sightMesh ? std::make_unique<Ground>(*level.sightMesh) : nullptr;
    }

    std::span<const wits::Target> targets_;
    std::unique_ptr<Ground> rays_;
};

} // namespace trials
