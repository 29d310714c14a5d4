#include <wits/steering/crowd.hpp>

glm::vec3 avoid(const wits::Mover& mover, std::uint64_t id, const glm::vec3& wanted,
                std::span<const wits::Target> nearestFirst, wits::CrowdState& state, float deltaTime) {
    wits::CrowdStep step{mover, id, wanted, state, deltaTime};
    for (const wits::Target& other : nearestFirst) step.addNeighbour(other);
    // Here, step.addWall(from, to, normal) for each wall within step.wallReach().
    return step.resolve(state);
}
