#pragma once

#include <nav/maps.hpp>

#include <DetourNavMeshQuery.h>

#include <array>
#include <cstdio>
#include <fstream>

// What the benchmarks of paths beside Detour share.

namespace bench {

inline void require(bool condition, const char* what) {
    if (condition) return;
    std::fprintf(stderr, "wrong: %s\n", what);
    std::exit(1);
}

inline std::string readMap(const std::string& name) {
    const std::ifstream file(std::string(std::getenv("WITS_DATA_DIR")) + "/navmesh/" + name);
    require(file.good(), "a map is missing under WITS_DATA_DIR");
    std::ostringstream text;
    text << file.rdbuf();
    return text.str();
}

/// Detour's whole query: locate both ends, search the polygons, pull the string.
class DetourFinder {
public:
    /// An end may lie `reach` beside the mesh.
    explicit DetourFinder(const dtNavMesh* mesh, float reach = 0.05f) : reach_(reach) {
        query_.init(mesh, 65535);
    }

    /// The path's length, or a negative number if it does not reach the goal.
    double find(const test::maps::Trip& trip) {
        const std::array<float, 3> from{trip.from.x, 0, trip.from.z};
        const std::array<float, 3> to{trip.to.x, 0, trip.to.z};
        const std::array<float, 3> extents{reach_, 1, reach_};
        dtPolyRef start = 0;
        dtPolyRef goal = 0;
        query_.findNearestPoly(from.data(), extents.data(), &filter_, &start, nullptr);
        query_.findNearestPoly(to.data(), extents.data(), &filter_, &goal, nullptr);
        int count = 0;
        query_.findPath(start, goal, from.data(), to.data(), &filter_, corridor_.data(), &count,
                        room);
        if (count == 0 || corridor_[static_cast<std::size_t>(count - 1)] != goal) return -1;
        query_.findStraightPath(from.data(), to.data(), corridor_.data(), count, corners_.data(),
                                nullptr, nullptr, &count, room);
        double length = 0;
        for (const float* corner = corners_.data(); --count > 0; corner += 3) {
            length += double(std::sqrt(wits::squared(corner[3] - corner[0]) +
                                       wits::squared(corner[5] - corner[2])));
        }
        return length;
    }

private:
    static constexpr int room = 4096;
    float reach_;
    dtNavMeshQuery query_;
    dtQueryFilter filter_;
    std::vector<dtPolyRef> corridor_ = std::vector<dtPolyRef>(room);
    std::vector<float> corners_ = std::vector<float>(std::size_t{3} * room);
};

} // namespace bench
