#include "levels.hpp"
#include "maps.hpp"

#include <support/data.hpp>

namespace test::real_maps {
using namespace wits;
using namespace levels;

ObjMesh objOf(const std::string& name) {
    const Result<ObjMesh> obj = parseObj(readData(name + ".obj"));
    REQUIRE(static_cast<bool>(obj));
    return *obj;
}

NavMesh meshOf(const ObjMesh& obj) {
    return built(NavMesh::fromTriangles(obj.vertices, obj.indices));
}

void checkTrips(const NavMesh& mesh, const std::string& name) {
    const std::vector<maps::Trip> trips = maps::tripsIn(readData(name + ".tsv"));
    REQUIRE(trips.size() >= 160);
    PathFinder finder{mesh};
    Path path;
    int wrong = 0;
    for (const maps::Trip& trip : trips) {
        finder.find(trip.from, trip.to, path);
        wrong += path.status != PathStatus::complete || !trip.isMatchedBy(path.length);
    }
    CHECK_MESSAGE(wrong == 0, name);
}

TEST_CASE("Every path on iron-harvest is the shortest") {
    SKIP_WITHOUT_DATA();
    for (const char* file : {"navmesh/iron-harvest", "navmesh/iron-harvest.merged"}) {
        const NavMesh mesh = meshOf(objOf(file));
        checkTrips(mesh, "navmesh/iron-harvest");
        checkTrips(mesh, "navmesh/iron-harvest.near");
    }
}

TEST_CASE("Every path on aurora is the shortest") {
    SKIP_WITHOUT_DATA();
    checkTrips(meshOf(objOf("navmesh/aurora")), "navmesh/aurora");
}

TEST_CASE("Every path on the tile maps is the shortest") {
    SKIP_WITHOUT_DATA();
    for (const std::string name :
         {"AR0011SR", "IceFloes", "arena", "brc202d", "den312d", "lak303d"}) {
        checkTrips(built(maps::meshOfTiles(readData("grids/" + name + ".map"))), "grids/" + name);
    }
}

/// Whether a walker that slides from corner to corner gets to each, on its floor. Seen from above,
/// two flights of stairs can share a border, so it may have to keep a little to one side.
bool canBeWalked(const MeshNavigator& navigator, const Path& path, float tolerance) {
    SurfacePoint walker{path.corners.front()};
    for (const glm::vec3& corner : path.corners) {
        const SurfacePoint from = walker;
        const auto isThere = [&] { // a corner on a step has two heights
            const glm::vec3 miss = walker.position - corner;
            return length(flattened(miss)) <= tolerance &&
                   std::abs(miss.y) <= MeshOptions{}.stepHeight + tolerance;
        };
        const glm::vec3 right = withLength(rightOf(corner - from.position), tolerance);
        for (const float side : {0.f, 1.f, -1.f}) {
            walker = from;
            for (const glm::vec3& stop :
                 {from.position + right * side, corner + right * side, corner}) {
                walker = navigator.slide(walker, stop).end;
            }
            if (isThere()) break;
        }
        if (!isThere()) return false;
    }
    return true;
}

/// Joins the middles of random faces, where nothing else is at the same spot.
void checkRoutes(const ObjMesh& obj, const NavMesh& mesh, float unit, float tolerance) {
    const MeshNavigator navigator{mesh};
    PathFinder finder{mesh};
    Random random{1};
    const auto anywhere = [&] {
        for (;;) {
            const std::size_t i =
                std::size_t{3} * random.below(static_cast<std::uint32_t>(obj.indices.size() / 3));
            const glm::vec3 a = obj.vertices[obj.indices[i]];
            const glm::vec3 b = obj.vertices[obj.indices[i + 1]] - a;
            const glm::vec3 c = obj.vertices[obj.indices[i + 2]] - a;
            if (std::abs(cross(b, c).y) > 0.02f * unit * (length(b) + length(c)))
                return a + (b + c) / 3.f;
        }
    };
    int joined = 0;
    for (int i = 0; i < 150; ++i) {
        const glm::vec3 from = anywhere();
        const glm::vec3 to = anywhere();
        const Path there = finder.find(from, to);
        const Path back = finder.find(to, from);
        REQUIRE(there.status == back.status);
        CHECK(isAt(there.corners.front(), from, tolerance));
        CHECK(canBeWalked(navigator, there, tolerance));
        if (mesh.report().islands == 1) CHECK(there.status == PathStatus::complete);
        if (there.status != PathStatus::complete) continue;
        ++joined;
        CHECK(isAt(there.corners.back(), to, tolerance));
        CHECK(there.length == doctest::Approx(back.length).epsilon(1e-5));
        // Costs that are equal but not 1 take the search that walks each line.
        CHECK(finder.find(from, to, {.areaCosts = {2}}).length ==
              doctest::Approx(there.length).epsilon(1e-4));
    }
    CHECK(joined >= 10);
}

TEST_CASE("Exported meshes join up and their routes can be walked both ways") {
    SKIP_WITHOUT_DATA();
    const std::pair<std::string, std::size_t> exported[]{
        {"blender-complex", 1}, {"blender-level", 24}, {"blender-tower", 1},
        {"godot-islands", 340}, {"unity-field", 4},    {"unity-sample", 1}};
    struct Placing {
        float unit;
        float shift;
        float tolerance;
    };
    for (const auto& entry : exported) {
        for (const Placing placing :
             {Placing{1, 0, 0.005f}, Placing{100, 0, 0.5f}, Placing{1, 20'000, 0.05f}}) {
            INFO(entry.first, " times ", placing.unit, " plus ", placing.shift);
            ObjMesh obj = objOf("exported/" + entry.first);
            for (glm::vec3& v : obj.vertices)
                v = v * placing.unit + glm::vec3(placing.shift, 0, -placing.shift);
            const NavMesh mesh = meshOf(obj);
            CHECK(mesh.report().islands == entry.second);
            checkRoutes(obj, mesh, placing.unit, placing.tolerance);
        }
    }
}

TEST_CASE("Doorways cut at any angle through a real map change no path while they are open") {
    SKIP_WITHOUT_DATA();
    const ObjMesh obj = objOf("navmesh/iron-harvest");
    const std::vector<maps::Trip> trips = maps::tripsIn(readData("navmesh/iron-harvest.tsv"));
    MeshOptions options;
    for (std::size_t i = 0; i < 100; ++i) {
        const glm::vec3 reach = yawed(forwardAxis() * 4.f, static_cast<float>(i));
        options.doors.push_back({trips[20 * i].from - reach, trips[20 * i].from + reach});
    }
    const NavMesh mesh = built(NavMesh::fromTriangles(obj.vertices, obj.indices, options));
    CHECK(mesh.report().islands == meshOf(obj).report().islands);
    checkTrips(mesh, "navmesh/iron-harvest");
}

} // namespace test::real_maps
