#include "cut_afresh.hpp"
#include "levels.hpp"
#include "maps.hpp"

#include <support/data.hpp>

#include <functional>

// Blockers come, move and go at random. Every route must agree with a mesh built afresh without the
// ground that they cover, and have the same bits as if the blockers had been laid all at once.

namespace test::blocker_histories {
using namespace wits;
using namespace levels;

struct Level {
    NavMesh mesh;
    std::function<Blocker(Random&)> anyBlocker;
    std::function<glm::vec3(Random&)> anyPoint;
    std::function<NavMesh(const Blockers&)> builtAfresh;
    std::vector<DoorState> doors{};
    float tolerance = 2e-3f; ///< m, besides a ten-thousandth of the length
    int cracksAllowed =
        0; ///< trips on which the mesh built afresh may be shown to be the wrong one
};

struct Tally {
    int trips = 0;
    int lengthened = 0;
    int walledOff = 0;
};

struct Answer {
    Route route;
    std::array<Corner, 128> corners{};

    Answer(MeshNavigator& navigator, const RouteRequest& request) {
        route = navigator.route(request, corners);
    }

    std::string text() const {
        std::ostringstream words;
        for (const Corner& corner : std::span(corners).first(route.cornerCount)) {
            words << " (" << corner.position.x << ' ' << corner.position.y << ' '
                  << corner.position.z << ')';
        }
        return words.str();
    }

    bool hasBitsOf(const Answer& other) const {
        const auto isSame = [](const Corner& a, const Corner& b) {
            return a.position == b.position && a.kind == b.kind;
        };
        return route.status == other.route.status && route.length == other.route.length &&
               std::equal(corners.begin(), corners.end(), other.corners.begin(), isSame);
    }
};

class History {
public:
    History(Level level, std::uint64_t seed)
        : level_(std::move(level)), random_(seed), map_(level_.mesh),
          live_(navigatorOn(level_.mesh)), bare_(navigatorOn(level_.mesh)) {}

    void change(int count, std::uint32_t ids) {
        for (int i = 0; i < count; ++i) {
            const std::uint32_t id = random_.below(ids);
            if (random_.chance(0.25f)) blockers_.remove(id);
            else REQUIRE(static_cast<bool>(blockers_.set(id, level_.anyBlocker(random_))));
            if (random_.chance(0.7f)) map_.update(blockers_);
        }
        map_.update(blockers_);
        live_.setBlockers(map_);
    }

    void check(int trips, Tally& tally) {
        MeshNavigator afresh = navigatorOn(level_.builtAfresh(blockers_));
        BlockerMap atOnce{level_.mesh};
        atOnce.update(blockers_);
        MeshNavigator unused = navigatorOn(level_.mesh);
        unused.setBlockers(atOnce);
        RouteRequest request;
        for (int trip = 0; trip < trips; ++trip) {
            request.from = {level_.anyPoint(random_)};
            if (trip % 8 == 0) request.to = level_.anyPoint(random_);
            request.targetId = trip % 2 == 0 ? std::optional<std::uint64_t>{} : 1;
            if (!afresh.nearest(request.from, 1e-4f)) continue;
            INFO("from ", request.from.position.x, " ", request.from.position.y, " ",
                 request.from.position.z, " to ", request.to.x, " ", request.to.y, " ",
                 request.to.z, " trip ", trip);
            const Answer ours{live_, request};
            if (trip % 3 == 0) REQUIRE(ours.hasBitsOf({unused, request}));
            INFO("ours", ours.text());
            compare(ours, afresh, request);
            const Route before = bare_.route(request, {});
            ++tally.trips;
            tally.lengthened += ours.route.length > before.length + 0.01f;
            tally.walledOff += ours.route.status != PathStatus::complete &&
                               afresh.nearest({request.to}, 1e-4f) &&
                               before.status == PathStatus::complete;
        }
    }

private:
    MeshNavigator navigatorOn(const NavMesh& mesh) const {
        MeshNavigator navigator{mesh};
        navigator.setDoors(level_.doors);
        return navigator;
    }

    /// Two points can be equally near to a goal, so a route that falls short is measured to its
    /// end.
    void compare(const Answer& answer, MeshNavigator& afresh, RouteRequest request) {
        const Route& ours = answer.route;
        const auto gapOf = [&](const Route& route) {
            return length(flattened(route.end - request.to)) + std::abs(route.end.y - request.to.y);
        };
        Route right = afresh.route(request, {});
        REQUIRE(std::abs(gapOf(ours) - gapOf(right)) <= level_.tolerance);
        if (afresh.nearest({request.to}, 1e-4f)) REQUIRE(ours.status == right.status);
        if (!isAt(ours.end, right.end, 2 * level_.tolerance)) {
            request.to = ours.end;
            right = afresh.route(request, {});
        }
        INFO("right", Answer(afresh, request).text());
        const float slack = 2 * level_.tolerance + 1e-4f * right.length;
        REQUIRE(ours.length <= right.length + slack);
        if (ours.length >= right.length - slack) return;
        // Rounding a slanting cut can leave a crack of no width in the new mesh, which is a wall.
        REQUIRE(++cracks_ <= level_.cracksAllowed);
        REQUIRE(keepsToGround(request.from.position, answer, afresh));
    }

    bool keepsToGround(glm::vec3 at, const Answer& answer, const MeshNavigator& ground) const {
        for (const Corner& corner : std::span(answer.corners).first(answer.route.cornerCount)) {
            while (!isAt(at, corner.position)) {
                at += limitLength(corner.position - at, 0.01f);
                if (!ground.nearest({at}, level_.tolerance)) return false;
            }
        }
        return true;
    }

    int cracks_ = 0;
    Level level_;
    Random random_;
    Blockers blockers_;
    BlockerMap map_;
    MeshNavigator live_;
    MeshNavigator bare_;
};

float wholeBelow(int end, Random& random) {
    return static_cast<float>(random.below(static_cast<std::uint32_t>(end)));
}

/// A tile map with blockers that fill whole tiles, so that they touch the walls and each other.
Level tileLevel(int width, int height, const std::function<bool(int, int)>& isFree,
                GridOptions grid) {
    const float cell = grid.cellSize;
    const auto anyBlocker = [=](Random& random) {
        glm::vec3 size{1 + wholeBelow(2, random), 2 / cell, 1 + wholeBelow(2, random)};
        if (random.chance(0.4f))
            (random.chance(0.5f) ? size.x : size.z) += wholeBelow(width / 3, random);
        const glm::vec3 corner{wholeBelow(width, random), 0, wholeBelow(height, random)};
        return Blocker::box((corner + size / 2.f) * cell, size / 2.f * cell);
    };
    const auto anyPoint = [=](Random& random) {
        for (;;) {
            const glm::vec3 point{random.between(0.f, float(width)), 0,
                                  random.between(0.f, float(height))};
            if (isFree(int(point.x), int(point.z))) return point * cell;
        }
    };
    const auto afresh = [=](const Blockers& blockers) {
        return built(NavMesh::fromGrid(
            width, height,
            [&](int x, int z) {
                const glm::vec2 middle = (glm::vec2(x, z) + 0.5f) * cell;
                const auto covers = [&](const Blockers::Entry& entry) {
                    const glm::vec2 product =
                        (entry.blocker.outline[0] - middle) * (entry.blocker.outline[2] - middle);
                    return product.x < 0 && product.y < 0;
                };
                return isFree(x, z) &&
                       std::none_of(blockers.all().begin(), blockers.all().end(), covers);
            },
            grid));
    };
    return {afresh({}), anyBlocker, anyPoint, afresh};
}

/// Triangles, with turned boxes and cylinders standing on any of them.
Level triangleLevel(const ObjMesh& obj, float size, const MeshOptions& options = {}) {
    const auto anyPoint = [obj](Random& random) {
        for (;;) {
            const std::size_t i =
                std::size_t{3} * random.below(static_cast<std::uint32_t>(obj.indices.size() / 3));
            const glm::vec3 a = obj.vertices[obj.indices[i]];
            const glm::vec3 b = obj.vertices[obj.indices[i + 1]] - a;
            const glm::vec3 c = obj.vertices[obj.indices[i + 2]] - a;
            const float share = random.between(0.1f, 0.4f);
            if (length(cross(b, c)) > 0.2f) return a + b * share + c * random.between(0.1f, 0.4f);
        }
    };
    const auto anyBlocker = [=](Random& random) {
        const glm::vec3 centre = anyPoint(random) + glm::vec3(0, 1, 0);
        const glm::vec3 half{random.between(0.3f, 1.f) * size, 1,
                             random.between(0.2f, 0.5f) * size};
        return random.chance(0.2f) ? Blocker::cylinder(centre, half.z, 1)
                                   : Blocker::box(centre, half, random.between(0.f, 7.f));
    };
    const auto afresh = [=](const Blockers& blockers) {
        return built(cut_afresh::meshWithout(obj, blockers, options));
    };
    return {built(NavMesh::fromTriangles(obj.vertices, obj.indices, options)), anyBlocker, anyPoint,
            afresh};
}

Tally live(const Level& level, std::uint64_t seed, int rounds, std::uint32_t ids, int trips,
           Tally tally = {}) {
    History history{level, seed};
    for (int round = 0; round < rounds; ++round) {
        INFO("seed ", seed, " round ", round);
        history.change(static_cast<int>(ids), ids);
        history.check(trips, tally);
    }
    return tally;
}

#ifndef WITS_TEST_SEEDS
#define WITS_TEST_SEEDS 1 // times as many
#endif

TEST_CASE("Blockers that fill tiles give the routes of a grid with those tiles walled") {
    Tally tally;
    for (std::uint64_t seed = 0; seed < std::uint64_t{10} * WITS_TEST_SEEDS; ++seed) {
        const float walls = static_cast<float>(seed % 4) * 0.07f;
        const auto isFree = [=](int x, int z) {
            return !Random{seed * 999 + std::uint64_t(x * 24 + z)}.chance(walls);
        };
        const GridOptions grid{.cellSize = seed % 3 == 0 ? 0.7f : 1.f,
                               .agentRadius = seed % 5 < 2 ? 0.3f : 0.f};
        tally = live(tileLevel(24, 24, isFree, grid), seed, 3, 36, 48, tally);
    }
    CHECK(tally.lengthened > 150);
    CHECK(tally.walledOff > 30);
}

/// Three floors with holes in them, joined by ramps at both ends, by ladders and by drops.
Level tower(Random& random) {
    Triangles floors;
    MeshOptions options{.weldDistance = 2e-5f};
    for (const float y : {0.f, 3.f, 6.f}) {
        for (int tile = 0; tile < 100; ++tile) {
            const int row = tile / 10;
            const glm::vec3 low{tile % 10 * 2, y, row * 2};
            if (tile % 10 != 0 && tile % 10 != 9 && random.chance(0.12f)) continue;
            floors.floor(low, low + glm::vec3(2, 0, 2));
            options.faceDoors.insert(options.faceDoors.end(), 2,
                                     random.chance(0.06f) ? random.below(4) : noDoor);
        }
        if (y == 6.f) break;
        floors.floor({20, y, y}, {26, y + 1.5f, y + 2})
            .floor({26, y + 1.5f, y}, {28, y + 1.5f, y + 10});
        floors.floor({20, y + 3, y + 8}, {26, y + 1.5f, y + 10});
        options.faceDoors.insert(options.faceDoors.end(), 6, noDoor);
        options.links.push_back(
            {{1, y + 3, 15.3f}, {0.7f, y, 4.2f + y}, LinkKind::drop, random.chance(0.5f)});
    }
    Level level = triangleLevel({floors.vertices, floors.indices}, 2.5f, options);
    // A mesh built afresh would move a covered link's end to the nearest floor.
    level.builtAfresh = [=](const Blockers& blockers) {
        MeshOptions kept = options;
        kept.links.clear();
        const MeshNavigator ground{
            built(cut_afresh::meshWithout({floors.vertices, floors.indices}, blockers, kept))};
        for (const Link& link : options.links) {
            if (ground.nearest({link.from}, 0) && ground.nearest({link.to}, 0))
                kept.links.push_back(link);
        }
        return built(cut_afresh::meshWithout({floors.vertices, floors.indices}, blockers, kept));
    };
    level.doors = {
        {DoorStatus::locked}, {DoorStatus::open}, {DoorStatus::shut}, {DoorStatus::locked}};
    return level;
}

TEST_CASE("Blockers on stacked floors with doors and links give the routes of a mesh cut afresh") {
    Tally tally;
    for (std::uint64_t seed = 0; seed < std::uint64_t{5} * WITS_TEST_SEEDS; ++seed) {
        Random random{seed};
        tally = live(tower(random), seed, 3, 36, 64, tally);
    }
    CHECK(tally.lengthened > 100);
    CHECK(tally.walledOff > 2);
}

TEST_CASE("Blockers among pillars too many to store lines for give the routes of a new grid") {
    const auto isFree = [](int x, int z) {
        return x % 8 != 2 + z / 8 * 5 % 4 || z % 8 != 1 + x / 8 * 7 % 5;
    };
    const Level level = tileLevel(400, 400, isFree, {});
    REQUIRE(!level.mesh.report().storesVisibility);
    CHECK(live(level, 1, WITS_TEST_SEEDS, 120, 16).lengthened > 2);
}

TEST_CASE("Blockers on the real maps give the routes of a mesh built afresh") {
    SKIP_WITHOUT_DATA();
    Level harvest = triangleLevel(*parseObj(readData("navmesh/iron-harvest.obj")), 3.f);
    harvest.cracksAllowed = 4 * WITS_TEST_SEEDS;
    CHECK(live(harvest, 1, WITS_TEST_SEEDS, 60, 400).lengthened > 50);
    CHECK(live(harvest, 2, WITS_TEST_SEEDS, 800, 400).lengthened > 100);
    for (const std::string name : {"arena", "den312d", "lak303d"}) {
        CAPTURE(name);
        const std::vector<std::string> rows = maps::rowsOfTiles(readData("grids/" + name + ".map"));
        const auto isFree = [rows](int x, int z) {
            return rows[std::size_t(z)][std::size_t(x)] == '.';
        };
        const Level level = tileLevel(int(rows[0].size()), int(rows.size()), isFree, {});
        CHECK(live(level, 3, 3 * WITS_TEST_SEEDS, 60, 100).lengthened > 30);
    }
}

} // namespace test::blocker_histories
