#pragma once

#include <wits/nav/navigator.hpp>
#include <wits/steering/formation.hpp>

#include <algorithm>

namespace wits::inline WITS_AXES::detail {

/// Lays a formation out on the ground where it is to halt. Places that a wall covers or hides from
/// the middle are left out, and the pattern goes on. If that is not enough, as in a winding
/// corridor, the rest spread from those that there are by a flood fill.
template <Navigator Ground>
struct HaltPlanner {
    Ground& ground;
    const Formation& formation;
    SurfacePoint middle;
    glm::vec3 heading;
    std::size_t count;
    std::vector<glm::vec3>& places;

    void plan() {
        constexpr std::size_t triesForEach = 8;
        places.clear();
        const glm::vec3 mean = meanPlace();
        for (std::size_t i = 0; i < triesForEach * count && places.size() < count; ++i) {
            const SurfaceMove way =
                ground.raycast(middle, middle.position + turned(formation.place(i, count) - mean));
            if (!way.blocked) places.push_back(way.end.position);
        }
        if (places.empty()) places.push_back(middle.position);
        for (std::size_t i = 0; i < places.size() && places.size() < count; ++i)
            spreadFrom(places[i]);
        places.resize(count, middle.position);
    }

    glm::vec3 meanPlace() const {
        glm::vec3 sum{0.f};
        for (std::size_t i = 0; i < count; ++i) sum += formation.place(i, count);
        return sum / static_cast<float>(count);
    }

    glm::vec3 turned(const glm::vec3& offset) const {
        return heading * dot(offset, forwardAxis()) + rightOf(heading) * dot(offset, rightAxis());
    }

    void spreadFrom(glm::vec3 place) {
        for (const glm::vec3& side : {forwardAxis(), rightAxis(), -rightAxis(), -forwardAxis()}) {
            const SurfaceMove way =
                ground.raycast({place}, place + turned(side) * formation.spacing);
            const auto crowdsIt = [&](const glm::vec3& other) {
                return isShorterThan(other - way.end.position, 0.8f * formation.spacing);
            };
            if (places.size() < count && std::none_of(places.begin(), places.end(), crowdsIt))
                places.push_back(way.end.position);
        }
    }
};

} // namespace wits::inline WITS_AXES::detail
