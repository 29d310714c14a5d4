#include <wits/steering/blend.hpp>
#include <wits/steering/flocking.hpp>
#include <wits/steering/obstacles.hpp>

glm::vec3 steerWolf(const wits::Mover& wolf, const wits::Target& deer,
                    std::span<const wits::Target> pack, std::span<const wits::Obstacle> trees) {
    const glm::vec3 wanted =
        wits::blendByPriority(wolf, {wits::separation(wolf, pack, 2.f), wits::pursue(wolf, deer)});
    return wits::avoidObstacles(wolf, wanted, trees);
}
