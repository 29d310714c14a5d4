#pragma once

#include "terrain.hpp"

#include <numeric>
#include <queue>

// Ground of uneven costs and an independent cheapest way, shared by the tests and the benchmarks.

namespace test::muddy {
using namespace wits;

/// A terrain whose cells each have an area.
struct Country {
    terrain::Terrain ground;
    PathOptions walker{};
    MeshOptions zones{};
    std::vector<std::uint8_t> areas = std::vector<std::uint8_t>(ground.blocked.size());

    void paint(std::uint32_t x, std::uint32_t z, std::uint32_t width, std::uint32_t depth,
               std::uint8_t area) {
        const std::uint32_t endX = lesser(x + width, ground.side);
        const std::uint32_t endZ = lesser(z + depth, ground.side);
        zones.areas.push_back({{{x, 0, z}, {endX, 0, z}, {endX, 0, endZ}, {x, 0, endZ}}, area});
        for (std::uint32_t row = z; row < endZ; ++row) {
            for (std::uint32_t column = x; column < endX; ++column)
                areas[row * ground.side + column] = area;
        }
    }

    /// What a metre costs at a point; on a border, on its cheaper side.
    float rateAt(float x, float z) const {
        float least = 1e9f;
        for (const glm::vec2 nudge : {glm::vec2(1, 1), {1, -1}, {-1, 1}, {-1, -1}}) {
            const glm::ivec2 cell = glm::floor(glm::vec2(x, z) + nudge * 1e-4f);
            const auto side = static_cast<int>(ground.side);
            if (lesser(cell.x, cell.y) < 0 || greater(cell.x, cell.y) >= side ||
                !ground.isFree(cell.x, cell.y))
                continue;
            least = lesser(
                least,
                walker.areaCosts[areas[std::size_t(cell.y) * ground.side + std::size_t(cell.x)]]);
        }
        return least;
    }

    float costOf(const glm::vec3& from, const glm::vec3& to, int samples) const {
        float sum = 0;
        for (int i = 0; i < samples; ++i) {
            const glm::vec3 point = from + (to - from) * ((float(i) + 0.5f) / float(samples));
            sum += rateAt(point.x, point.z);
        }
        return sum / float(samples) * distance(from, to);
    }

    float costOf(const Path& path) const {
        float cost = 0;
        for (std::size_t i = 1; i < path.corners.size(); ++i)
            cost += costOf(path.corners[i - 1], path.corners[i], 1000);
        return cost;
    }

    /// The corners of a lattice of half cells.
    std::size_t pointCount() const {
        return (std::size_t{2} * ground.side + 1) * (2 * ground.side + 1);
    }

    glm::vec3 pointAt(std::size_t index) const {
        const std::size_t row = index / (2 * ground.side + 1);
        return glm::vec3(index % (2 * ground.side + 1), 0, row) / 2.f;
    }

    /// The cost to each of them, by Dijkstra's search in 32 directions. It is up to 1.3% too high.
    std::vector<float> costsFrom(std::size_t start) const {
        std::vector<float> costs(pointCount(), 1e6f);
        std::priority_queue<std::pair<float, std::size_t>> open;
        const int row = 2 * static_cast<int>(ground.side) + 1;
        costs[start] = 0;
        for (open.emplace(0.f, start); !open.empty();) {
            const auto [priority, index] = open.top();
            open.pop();
            for (int move = 0; move < 49 && -priority == costs[index]; ++move) {
                const glm::ivec2 step{move % 7 - 3, move / 7 - 3};
                const glm::ivec2 to = glm::ivec2(int(index) % row, int(index) / row) + step;
                if (std::gcd(step.x, step.y) != 1 || lesser(to.x, to.y) < 0 ||
                    greater(to.x, to.y) >= row)
                    continue;
                const auto next = std::size_t(to.y) * std::size_t(row) + std::size_t(to.x);
                if (costs[next] <= costs[index]) continue;
                const int pieces = greater(std::abs(step.x), 1) * greater(std::abs(step.y), 1);
                const float cost = costs[index] + costOf(pointAt(index), pointAt(next), pieces);
                if (cost >= costs[next]) continue;
                costs[next] = cost;
                open.emplace(-cost, next);
            }
        }
        return costs;
    }
};

/// Woods with patches, roads and streams, and any of them may be the cheapest ground.
inline Country drawnCountry(std::uint32_t side, std::uint64_t seed) {
    Random random{seed};
    Country country{terrain::Terrain{side}.plant(random.between(0.f, 0.04f), seed)};
    for (std::size_t area = 0; area < 4; ++area)
        country.walker.areaCosts[area] = 1 + 9 * squared(squared(random.between(0.f, 1.f)));
    for (std::uint32_t i = 2 + random.below(side / 3); i > 0; --i) {
        const std::uint32_t x = random.below(side);
        const std::uint32_t z = random.below(side);
        const std::uint32_t width = 1 + random.below(8);
        const std::uint32_t depth = 1 + random.below(8);
        const auto area = static_cast<std::uint8_t>(1 + random.below(3));
        if (i % 4 == 1) country.paint(0, z, side, 1 + width / 4, area);
        else if (i % 4 == 2) country.paint(x, 0, 1 + depth / 4, side, area);
        else country.paint(x, z, width, depth, area);
    }
    return country;
}

/// For some trips in a drawn country, the cost of the path over that of the lattice's cheapest.
inline std::vector<float> costRatios(std::uint32_t side, std::uint64_t seed) {
    const Country country = drawnCountry(side, seed);
    PathFinder finder{seed % 2 == 0 ? country.ground.grid(country.zones)
                                    : country.ground.fine(country.zones)};
    Random random{seed + 1};
    const auto anyPoint = [&] {
        for (;;) {
            const std::size_t index =
                random.below(static_cast<std::uint32_t>(country.pointCount()));
            if (country.rateAt(country.pointAt(index).x, country.pointAt(index).z) < 1e9f)
                return index;
        }
    };
    const std::size_t start = anyPoint();
    const std::vector<float> cheapest = country.costsFrom(start);
    std::vector<float> ratios;
    while (ratios.size() < 40) {
        const std::size_t goal = anyPoint();
        if (goal == start) continue;
        const Path path =
            finder.find(country.pointAt(start), country.pointAt(goal), country.walker);
        ratios.push_back(country.costOf(path) / cheapest[goal]);
    }
    return ratios;
}

} // namespace test::muddy
