#pragma once

#include <wits/core/random.hpp>
#include <wits/math/axes.hpp>
#include <wits/search/target.hpp>

#include <array>
#include <limits>
#include <vector>

namespace test {

/// Ways to spread targets over a cube 1,000 m wide.
enum class Spread { even, clusters, flat, line, lattice, oneSpot, outlier, everyScale, withNaN };

inline constexpr std::array spreads{Spread::even,    Spread::clusters,   Spread::flat,
                                    Spread::line,    Spread::lattice,    Spread::oneSpot,
                                    Spread::outlier, Spread::everyScale, Spread::withNaN};

inline glm::vec3 pointInCube(wits::Random& random, float halfSide) {
    const float x = random.between(-halfSide, halfSide);
    const float y = random.between(-halfSide, halfSide);
    return {x, y, random.between(-halfSide, halfSide)};
}

/// Somewhere in one of 16 bell-shaped clusters with a standard deviation of 2 m.
inline glm::vec3 pointInCluster(wits::Random& random) {
    wits::Random cluster{random.below(16)};
    const float x = random.bell();
    const float y = random.bell();
    return pointInCube(cluster, 500) + glm::vec3(x, y, random.bell()) * 2.f;
}

inline glm::vec3 spreadPoint(Spread spread, std::size_t index, wits::Random& random) {
    const glm::vec3 point = pointInCube(random, 500);
    switch (spread) {
    case Spread::even: return point;
    case Spread::clusters: return pointInCluster(random);
    case Spread::flat: return wits::flattened(point);
    case Spread::line: return {3.f, 4.f, point.z};
    case Spread::lattice: return glm::vec3(glm::ivec3(point / 100.f)) * 100.f;
    case Spread::oneSpot: return {1.f, 2.f, 3.f};
    case Spread::outlier: return index == 1 ? glm::vec3(1e9f, 0.f, 0.f) : point;
    case Spread::everyScale: return point * wits::exponential(random.between(-80, 80));
    case Spread::withNaN: break;
    }
    return index % 3 == 0 ? glm::vec3(0.f, std::numeric_limits<float>::quiet_NaN(), 0.f) : point;
}

/// Targets with random ids, in no order.
inline std::vector<wits::Target> spreadTargets(Spread spread, std::size_t count,
                                               wits::Random& random) {
    std::vector<wits::Target> targets(count);
    for (std::size_t i = 0; i < count; ++i) {
        targets[i].id = random.next();
        targets[i].position = spreadPoint(spread, i, random);
    }
    return targets;
}

} // namespace test
