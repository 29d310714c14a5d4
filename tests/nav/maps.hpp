#pragma once

#include <wits/host/obj.hpp>
#include <wits/nav/nav_mesh.hpp>

#include <sstream>
#include <string>
#include <vector>

// Readers for the real maps, shared by the tests and the benchmark.

namespace test::maps {

/// A row of a .tsv file: two points and the length of the shortest path between them.
struct Trip {
    glm::vec3 from{0.f};
    glm::vec3 to{0.f};
    double length = 0.0;

    bool isMatchedBy(float found) const {
        return std::abs(static_cast<double>(found) - length) <= 0.001 + 1e-4 * length;
    }
};

inline std::vector<Trip> tripsIn(const std::string& text) {
    std::vector<Trip> trips;
    std::istringstream rows(text.substr(text.find('\n')));
    for (Trip trip; rows >> trip.from.x >> trip.from.z >> trip.to.x >> trip.to.z >> trip.length;) {
        trips.push_back(trip);
    }
    return trips;
}

/// A Moving AI tile map, in which `.` is free.
inline std::vector<std::string> rowsOfTiles(const std::string& text) {
    std::istringstream words(text.substr(text.find("\nmap") + 4));
    std::vector<std::string> rows;
    for (std::string row; words >> row;) rows.push_back(row);
    return rows;
}

inline wits::Result<wits::NavMesh> meshOfTiles(const std::string& text) {
    const std::vector<std::string> rows = rowsOfTiles(text);
    return wits::NavMesh::fromGrid(rows[0].size(), rows.size(), [&](int x, int z) {
        return rows[static_cast<std::size_t>(z)][static_cast<std::size_t>(x)] == '.';
    });
}

} // namespace test::maps
