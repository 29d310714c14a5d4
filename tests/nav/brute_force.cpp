#include "levels.hpp"

#include <algorithm>

// Random levels, answered a second time by a visibility graph that shares no code with the library.
// Whole-number coordinates keep its arithmetic exact, and put many corners in line.

namespace test::brute_force {
using namespace wits;
using namespace levels;

struct Spot {
    int x = 0;
    int z = 0;
    bool operator==(const Spot&) const = default;
};

int side(Spot a, Spot b, Spot c) { return (b.x - a.x) * (c.z - a.z) - (b.z - a.z) * (c.x - a.x); }
double between(Spot a, Spot b) { return std::hypot(b.x - a.x, b.z - a.z); }
glm::vec3 positionOf(Spot spot) { return {spot.x, 0, spot.z}; }

struct Tile {
    std::array<Spot, 3> corners{}; ///< anticlockwise
    std::uint32_t door = noDoor;
    std::uint8_t area = 0;

    bool holds(Spot spot) const {
        return side(corners[0], corners[1], spot) >= 0 && side(corners[1], corners[2], spot) >= 0 &&
               side(corners[2], corners[0], spot) >= 0;
    }

    /// The stretch of a line that is in the tile, as shares of its length; empty if first > second.
    std::pair<double, double> clip(Spot from, Spot to) const {
        std::pair<double, double> stretch{0, 1};
        for (std::size_t i = 0; i < 3; ++i) {
            const double a = side(corners[i], corners[(i + 1) % 3], from);
            const double b = side(corners[i], corners[(i + 1) % 3], to);
            if (a < 0 && b < 0) return {1, 0};
            if (a < 0) stretch.first = std::max(stretch.first, a / (a - b));
            if (b < 0) stretch.second = std::min(stretch.second, a / (a - b));
        }
        return stretch;
    }

    bool adjoins(const Tile& other) const {
        const auto isShared = [&](Spot spot) {
            return std::count(other.corners.begin(), other.corners.end(), spot) > 0;
        };
        return std::count_if(corners.begin(), corners.end(), isShared) >= 2;
    }

    Spot middle() const {
        return {(corners[0].x + corners[1].x + corners[2].x) / 3,
                (corners[0].z + corners[1].z + corners[2].z) / 3};
    }
};

/// Its nodes are a spot and a tile that holds it, so it cannot slip between tiles that only touch.
class Graph {
public:
    explicit Graph(std::vector<Tile> tiles) : tiles_(std::move(tiles)), neighbours_(tiles_.size()) {
        for (std::size_t a = 0; a < tiles_.size(); ++a) {
            for (std::size_t b = 0; b < tiles_.size(); ++b) {
                if (tiles_[a].adjoins(tiles_[b])) neighbours_[a].push_back(b);
            }
            for (const Spot corner : tiles_[a].corners) add(corner, a);
            add(tiles_[a].middle(), a);
        }
    }

    /// The length of the shortest way between the middles of one tile and each; negative if none.
    std::vector<double> lengthsFrom(std::size_t start, const std::vector<Link>& links) const {
        std::vector<double> costs(nodes_.size(), 1e9);
        std::vector<bool> done(nodes_.size());
        std::size_t current = nodeAt(tiles_[start].middle(), start);
        for (costs[current] = 0; current < nodes_.size(); current = cheapest(costs, done)) {
            done[current] = true;
            const Node& from = nodes_[current];
            for (std::size_t i = 0; i < nodes_.size(); ++i) {
                const double cost = costs[current] + between(from.spot, nodes_[i].spot);
                if (cost < costs[i] && (isLinked(from, nodes_[i], links) || sees(from, nodes_[i])))
                    costs[i] = cost;
            }
        }
        std::vector<double> lengths;
        for (std::size_t tile = 0; tile < tiles_.size(); ++tile) {
            const double cost = costs[nodeAt(tiles_[tile].middle(), tile)];
            lengths.push_back(cost < 1e9 ? cost : -1);
        }
        return lengths;
    }

private:
    struct Node {
        Spot spot{};
        std::vector<std::size_t> tiles{};
    };

    static std::size_t cheapest(const std::vector<double>& costs, const std::vector<bool>& done) {
        std::size_t best = costs.size();
        for (std::size_t i = 0; i < costs.size(); ++i) {
            if (!done[i] && costs[i] < (best < costs.size() ? costs[best] : 1e9)) best = i;
        }
        return best;
    }

    static bool isLinked(const Node& from, const Node& to, const std::vector<Link>& links) {
        const auto joins = [&](const glm::vec3& a, const glm::vec3& b) {
            return a == positionOf(from.spot) && b == positionOf(to.spot);
        };
        return std::any_of(links.begin(), links.end(), [&](const Link& link) {
            return joins(link.from, link.to) || (link.twoWay && joins(link.to, link.from));
        });
    }

    static bool has(const std::vector<std::size_t>& list, std::size_t item) {
        return std::find(list.begin(), list.end(), item) != list.end();
    }

    std::size_t nodeAt(Spot spot, std::size_t tile) const {
        const auto isIt = [&](const Node& node) {
            return node.spot == spot && has(node.tiles, tile);
        };
        return static_cast<std::size_t>(std::find_if(nodes_.begin(), nodes_.end(), isIt) -
                                        nodes_.begin());
    }

    void add(Spot spot, std::size_t tile) {
        if (nodeAt(spot, tile) < nodes_.size()) return;
        Node node{spot, {tile}};
        for (std::size_t i = 0; i < node.tiles.size(); ++i) {
            for (std::size_t other = 0; other < tiles_.size(); ++other) {
                if (tiles_[other].holds(spot) && tiles_[other].adjoins(tiles_[node.tiles[i]]) &&
                    !has(node.tiles, other)) {
                    node.tiles.push_back(other);
                }
            }
        }
        nodes_.push_back(node);
    }

    /// Whether a chain of adjoining tiles covers the line with no gap.
    bool sees(const Node& from, const Node& to) const {
        std::vector<std::size_t> chain = from.tiles;
        for (std::size_t i = 0; i < chain.size(); ++i) {
            if (has(to.tiles, chain[i])) return true;
            const auto here = tiles_[chain[i]].clip(from.spot, to.spot);
            for (const std::size_t other : neighbours_[chain[i]]) {
                const auto there = tiles_[other].clip(from.spot, to.spot);
                const bool meets =
                    std::max(here.first, there.first) <= std::min(here.second, there.second);
                if (meets && !has(chain, other)) chain.push_back(other);
            }
        }
        return false;
    }

    std::vector<Tile> tiles_;
    std::vector<std::vector<std::size_t>> neighbours_;
    std::vector<Node> nodes_;
};

constexpr std::uint32_t doorCount = 8;

/// A lattice of triangles, skewed or not, with holes, doors and patches of area 1.
std::vector<Tile> randomTiles(Random& random) {
    constexpr std::size_t cells = 7;
    const std::uint32_t skews = 1 + random.below(3);
    const float holes = random.between(0.05f, 0.25f);
    std::vector<Spot> lattice;
    for (std::size_t i = 0; i < (cells + 1) * (cells + 1); ++i) {
        const auto x = static_cast<int>(i % (cells + 1) * 5 + random.below(skews));
        const auto z = static_cast<int>(i / (cells + 1) * 5 + random.below(skews));
        lattice.push_back({3 * x, 3 * z}); // so that each tile's middle is whole too
    }
    std::vector<Tile> tiles;
    for (std::size_t cell = 0; cell < cells * cells; ++cell) {
        const std::size_t i = cell + cell / cells;
        std::array quad{lattice[i], lattice[i + 1], lattice[i + cells + 2], lattice[i + cells + 1]};
        if (random.chance(0.5f)) std::rotate(quad.begin(), quad.begin() + 1, quad.end());
        for (std::size_t half = 1; half <= 2; ++half) {
            Tile tile{{quad[0], quad[half], quad[half + 1]}};
            if (random.chance(0.12f)) tile.door = random.below(doorCount);
            if (random.chance(0.05f)) tile.area = 1;
            if (!random.chance(holes)) tiles.push_back(tile);
        }
    }
    return tiles;
}

/// A random level, and one walker's view of it.
struct Trial {
    explicit Trial(std::uint64_t seed) : random(seed), tiles(randomTiles(random)) {
        for (DoorState& door : doors)
            door.status = random.chance(0.5f) ? DoorStatus::locked : DoorStatus::open;
        walker.avoidedAreas = 2 * random.below(2);
        for (const Tile& tile : tiles) {
            const bool isShut = tile.door != noDoor && doors[tile.door].status != DoorStatus::open;
            if (!isShut && (walker.avoidedAreas >> tile.area & 1U) == 0) open.push_back(tile);
        }
        for (std::uint32_t count = random.below(3); count > 0; --count) {
            const glm::vec3 from = positionOf(anyOf(tiles).middle());
            const glm::vec3 to = positionOf(anyOf(tiles).middle());
            links.push_back({from, to, LinkKind::jump, random.chance(0.5f)});
        }
    }

    const Tile& anyOf(const std::vector<Tile>& list) {
        return list[random.below(static_cast<std::uint32_t>(list.size()))];
    }

    NavMesh mesh() {
        Triangles level;
        MeshOptions options{.links = links};
        for (const Tile& tile : tiles) {
            const std::size_t second = 1 + random.below(2); // mixed winding
            level.add(positionOf(tile.corners[0]), positionOf(tile.corners[second]),
                      positionOf(tile.corners[3 - second]));
            options.faceDoors.push_back(tile.door);
            options.faceAreas.push_back(tile.area);
        }
        return level.mesh(options);
    }

    Random random;
    std::vector<Tile> tiles;
    std::vector<Tile> open{};
    std::vector<Link> links{};
    std::array<DoorState, doorCount> doors{};
    PathOptions walker{};
};

TEST_CASE("On random meshes with random doors shut paths are as long as by brute force") {
    int bent = 0;
    int cutOff = 0;
    for (std::uint64_t seed = 0; seed < 150; ++seed) {
        Trial trial{seed};
        MeshNavigator navigator{trial.mesh()};
        navigator.setDoors(trial.doors);
        const std::size_t start = trial.random.below(static_cast<std::uint32_t>(trial.open.size()));
        const std::vector<double> lengths = Graph{trial.open}.lengthsFrom(start, trial.links);
        for (std::size_t i = 0; i < 2 * lengths.size(); ++i) {
            RouteRequest request{.from = {positionOf(trial.open[start].middle())},
                                 .to = positionOf(trial.open[i / 2].middle()),
                                 .options = trial.walker};
            if (i % 2 == 1) request.targetId = 1;
            const Route route = navigator.route(request, {});
            CAPTURE(seed);
            CAPTURE(i);
            const double length = lengths[i / 2];
            REQUIRE((route.status == PathStatus::complete) == (length >= 0));
            if (length >= 0) REQUIRE(route.length == doctest::Approx(length).epsilon(1e-5));
            cutOff += length < 0;
            bent += length > double(distance(request.from.position, request.to)) + 1;
        }
    }
    CHECK(bent > 3000);
    CHECK(cutOff > 3000);
}

TEST_CASE("A path needs no door but those that it names") {
    int named = 0;
    for (std::uint64_t seed = 0; seed < 150; ++seed) {
        Trial trial{seed};
        PathFinder finder{trial.mesh()};
        finder.setDoors(trial.doors);
        for (int i = 0; i < 20; ++i) {
            const glm::vec3 from = positionOf(trial.anyOf(trial.open).middle());
            const glm::vec3 to = positionOf(trial.anyOf(trial.open).middle());
            trial.doors.fill({DoorStatus::shut});
            const Path path = finder.find(from, to);
            if (path.status != PathStatus::complete) continue;
            trial.doors.fill({DoorStatus::locked});
            for (const Corner& crossing : path.crossings) {
                if (crossing.kind != CornerKind::doorEntry) continue;
                trial.doors[crossing.id] = {};
                ++named;
            }
            INFO("seed ", seed, " trip ", i);
            CHECK(finder.find(from, to).length == doctest::Approx(path.length));
        }
    }
    CHECK(named > 1000);
}

TEST_CASE("With uneven costs a path still reaches every goal that can be reached") {
    for (std::uint64_t seed = 0; seed < 100; ++seed) {
        Trial trial{seed};
        PathFinder finder{trial.mesh()};
        finder.setDoors(trial.doors);
        PathOptions wading = trial.walker;
        wading.areaCosts[trial.random.below(2)] = 3.f;
        for (int i = 0; i < 20; ++i) {
            const glm::vec3 from = positionOf(trial.anyOf(trial.open).middle());
            const glm::vec3 to = positionOf(trial.anyOf(trial.open).middle());
            const Path shortest = finder.find(from, to, trial.walker);
            const Path cheapest = finder.find(from, to, wading);
            CAPTURE(seed);
            REQUIRE(cheapest.status == shortest.status);
            CHECK(cheapest.length >= shortest.length - 1e-3f);
            CHECK(cheapest.length <= 3.f * shortest.length + 1e-3f);
        }
    }
}

} // namespace test::brute_force
