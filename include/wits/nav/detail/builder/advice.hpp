#pragma once

#include <wits/nav/detail/builder/input.hpp>
#include <wits/nav/detail/builder/islands.hpp>
#include <wits/nav/detail/builder/stitch.hpp>

// Spots input that was saved in other axes or units than the host's.

namespace wits::inline WITS_AXES {
namespace detail::nav {

/// How much of a set of triangles would be floor (less steep than 60 degrees) with each axis up.
/// All are areas, doubled.
struct Lie {
    double all = 0.0;
    double floor = 0.0;       ///< with the host's up
    double turnedFloor = 0.0; ///< with the other of y and z as up
    double upright = 0.0;     ///< the part of `turnedFloor` that is vertical with the host's up
};

inline Lie lieOf(const Soup& triangles) {
    Lie lie;
    for (const SoupFace& face : triangles.faces) {
        const std::span<const SoupCorner> corners = triangles.outlineOf(face);
        const auto sideTo = [&](std::size_t i) {
            const Point along = corners[i].vertex.at() - corners[0].vertex.at();
            return glm::dvec3(along.x, along.y,
                              corners[i].vertex.level() - corners[0].vertex.level());
        };
        const glm::dvec3 normal = wits::cross(sideTo(1), sideTo(2));
        const double area = wits::length(normal);
        lie.all += area;
        if (std::abs(normal.z) > area / 2.0) lie.floor += area;
        if (std::abs(normal.y) <= area / 2.0) continue;
        lie.turnedFloor += area;
        if (std::abs(normal.z) < area * 1e-3) lie.upright += area;
    }
    return lie;
}

/// Warns if the triangles make a better floor with another axis up. It is an error if, besides,
/// none is a floor now and most would be dropped.
inline Result<> checkUpAxis(const Soup& triangles, BuildReport& report) {
    const Lie lie = lieOf(triangles);
    if (triangles.faces.size() < 2 || lie.turnedFloor <= 0.75 * lie.all ||
        lie.floor > 0.5 * lie.all)
        return {};
    const std::string advice =
        std::string("most faces stand on edge: the level's up axis seems to be ") +
        (isYUp ? "z, but the host's is y" : "y, but the host's is z") + "; toHostSpace converts it";
    if (lie.floor == 0.0 && lie.upright > 0.5 * lie.all) return Error{advice};
    report.warnings.push_back(advice);
    return {};
}

/// Warns if a stitched soup has the size of a level in centimetres, and would be in fewer pieces
/// had `stepHeight` been given in centimetres too.
inline void checkUnits(const Soup& soup, const Sites& sites, const Tolerances& tolerances,
                       BuildReport& report) {
    constexpr double hugeFace = 20.0;
    if (tolerances.step >= 1.0 || medianFaceSize(soup) < hugeFace) return;
    const std::size_t islands = countIslands(soup);
    if (islands == 1) return;
    Soup trial = soup;
    Sites trialSites = sites;
    BuildReport ignored;
    const Tolerances scaled{tolerances.weld, tolerances.sliver, 100.0 * tolerances.step};
    if (!stitch(trial, trialSites, scaled, ignored) || countIslands(trial) >= islands) return;
    report.warnings.emplace_back(
        "steps above stepHeight cut the level into islands, and its units seem to be "
        "centimetres: convert it with toHostSpace, or give stepHeight in centimetres");
}

} // namespace detail::nav
} // namespace wits::inline WITS_AXES
