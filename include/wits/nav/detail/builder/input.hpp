#pragma once

#include <wits/core/random.hpp>
#include <wits/core/result.hpp>
#include <wits/nav/detail/builder/soup.hpp>
#include <wits/nav/mesh_options.hpp>

#include <utility>

namespace wits::inline WITS_AXES {
namespace detail::nav {

inline Error errorAbout(const char* thing, std::size_t index, const char* fault) {
    return {std::string(thing) + " " + std::to_string(index) + " " + fault};
}

inline Error tooMany(const char* things, std::size_t limit) {
    return {std::string("too many ") + things + ": the limit is " + std::to_string(limit)};
}

inline bool isUsable(float value) {
    return isFinite(value) && std::abs(value) <= MeshLimits::coordinate;
}

inline bool isUsable(const glm::vec3& v) { return isUsable(v.x) && isUsable(v.y) && isUsable(v.z); }
inline bool isLength(float value) { return isUsable(value) && value >= 0.f; }

inline constexpr const char* badNumber = "has a number that is not finite, or beyond 1e9";
inline constexpr const char* badArea = "has an area above 7";

inline Result<> checkFeatures(const MeshOptions& options) {
    if (options.doors.size() > MeshLimits::features) return tooMany("doors", MeshLimits::features);
    if (options.links.size() > MeshLimits::features) return tooMany("links", MeshLimits::features);
    if (options.areas.size() > MeshLimits::features)
        return tooMany("area zones", MeshLimits::features);
    for (std::size_t i = 0; i < options.doors.size(); ++i) {
        const Doorway& door = options.doors[i];
        if (!isUsable(door.from) || !isUsable(door.to)) return errorAbout("door", i, badNumber);
        if (pointOf(door.from) == pointOf(door.to) || !isLength(door.thickness) ||
            !isLength(door.height)) {
            return errorAbout("door", i, "needs a width, a thickness and a height");
        }
    }
    for (std::size_t i = 0; i < options.links.size(); ++i) {
        const Link& link = options.links[i];
        if (!isUsable(link.from) || !isUsable(link.to) || !isUsable(link.reach)) {
            return errorAbout("link", i, badNumber);
        }
        if (link.area >= areaCount) return errorAbout("link", i, badArea);
    }
    for (std::size_t i = 0; i < options.areas.size(); ++i) {
        const AreaZone& zone = options.areas[i];
        for (const glm::vec3& point : zone.outline) {
            if (!isUsable(point)) return errorAbout("area zone", i, badNumber);
        }
        if (!isLength(zone.height)) return errorAbout("area zone", i, "needs a height");
        if (zone.area >= areaCount) return errorAbout("area zone", i, badArea);
    }
    return {};
}

inline Result<> checkOptions(const MeshOptions& options, std::size_t faceCount) {
    if (!isLength(options.weldDistance) || !isLength(options.stepHeight)) {
        return Error{"weldDistance and stepHeight must be from 0 to 1e9"};
    }
    if (!isLength(options.agentRadius)) return Error{"agentRadius must be from 0 to 1e9"};
    if (!isLength(options.smallestIsland)) return Error{"smallestIsland must be from 0 to 1e9"};
    for (const std::size_t count : {options.faceAreas.size(), options.faceDoors.size()}) {
        if (count != 0 && count != faceCount) {
            return Error{
                "faceAreas and faceDoors must be empty, or have one entry for each triangle"};
        }
    }
    for (std::size_t face = 0; face < options.faceAreas.size(); ++face) {
        if (options.faceAreas[face] >= areaCount) return errorAbout("face", face, badArea);
    }
    for (std::size_t face = 0; face < options.faceDoors.size(); ++face) {
        if (options.faceDoors[face] != noDoor && options.faceDoors[face] >= MeshLimits::features) {
            return errorAbout("face", face, "has a door above 65535");
        }
    }
    return checkFeatures(options);
}

inline Result<> checkTriangles(std::span<const glm::vec3> vertices,
                               std::span<const Index> indices) {
    if (vertices.size() > MeshLimits::vertices) return tooMany("vertices", MeshLimits::vertices);
    if (indices.size() / 3 > MeshLimits::faces) return tooMany("faces", MeshLimits::faces);
    if (indices.empty()) return Error{"the mesh has no faces"};
    if (indices.size() % 3 != 0) {
        return errorAbout("face", indices.size() / 3, "has fewer than three indices");
    }
    for (std::size_t i = 0; i < indices.size(); ++i) {
        if (indices[i] >= vertices.size()) {
            return errorAbout("face", i / 3, "names a vertex that does not exist");
        }
        if (!isUsable(vertices[indices[i]])) return errorAbout("face", i / 3, badNumber);
    }
    return {};
}

/// Remembers faces, to spot the back of a two-sided one.
class FaceSet {
public:
    explicit FaceSet(std::size_t count) : hashes_(std::bit_ceil(2 * count)) {}

    /// False if the same corners were added before, in any order.
    bool add(std::span<const SoupCorner> outline) {
        std::uint64_t hash = 0;
        for (const SoupCorner& corner : outline) {
            std::uint64_t bits = 0;
            for (const float value : {corner.vertex.x, corner.vertex.y, corner.vertex.height}) {
                bits =
                    Random(bits ^ (value == 0.f ? 0U : std::bit_cast<std::uint32_t>(value))).next();
            }
            hash += bits;
        }
        const std::size_t mask = hashes_.size() - 1;
        std::size_t slot = static_cast<std::size_t>(hash >> 8U) & mask;
        hash |= 1U; // zero marks a free slot
        while (hashes_[slot] != 0 && hashes_[slot] != hash) slot = (slot + 1) & mask;
        return std::exchange(hashes_[slot], hash) == 0;
    }

private:
    std::vector<std::uint64_t> hashes_;
};

/// The triangles, all anticlockwise, without repeats.
inline Soup soupOf(std::span<const glm::vec3> vertices, std::span<const Index> indices,
                   const MeshOptions& options, BuildReport& report) {
    Soup soup;
    soup.corners.reserve(indices.size());
    soup.faces.reserve(indices.size() / 3);
    FaceSet seen(indices.size() / 3);
    for (std::size_t face = 0; face < indices.size() / 3; ++face) {
        std::array<SoupCorner, 3> outline;
        for (std::size_t i = 0; i < 3; ++i) {
            outline[i] = {vertexAt(vertices[indices[3 * face + i]]), indices[3 * face + i]};
        }
        if (thicknessOf(outline) < 0.0) std::swap(outline[1], outline[2]);
        if (seen.add(outline)) {
            soup.add(outline,
                     terrainOf(options.faceAreas.empty() ? 0 : options.faceAreas[face],
                               options.faceDoors.empty() ? none : options.faceDoors[face]));
        } else {
            ++report.droppedFaces;
        }
    }
    return soup;
}

inline double medianFaceSize(const Soup& soup) {
    std::vector<double> sizes;
    for (const SoupFace& face : soup.faces) {
        const Box bounds = boxOf(soup.outlineOf(face));
        sizes.push_back(distance(bounds.low.at(), bounds.high.at()));
    }
    double* median = sizes.data() + sizes.size() / 2;
    std::nth_element(sizes.data(), median, sizes.data() + sizes.size());
    return *median;
}

/// The least that floats can tell apart all over a box.
inline double roundingIn(const Box& box) {
    const float farthest =
        greater(greater(-box.low.x, box.high.x), greater(-box.low.y, box.high.y));
    const float highest = greater(-box.low.height, box.high.height);
    return greater(static_cast<double>(greater(farthest, highest)) * 0x1p-23, 1e-12);
}

/// Tolerances in proportion to the mesh, so that any unit works, and never finer than its floats.
inline Tolerances tolerancesOf(const Soup& soup, const MeshOptions& options) {
    const Box box = boxOf(soup.corners);
    double weld = static_cast<double>(options.weldDistance);
    if (weld == 0.0) {
        weld = lesser(medianFaceSize(soup) * 5e-4, distance(box.low.at(), box.high.at()) * 1e-4);
    }
    const double rounding = roundingIn(box);
    weld = greater(weld, 2.0 * rounding);
    return {weld, greater(weld / 8.0, rounding),
            greater(static_cast<double>(options.stepHeight), weld)};
}

} // namespace detail::nav
} // namespace wits::inline WITS_AXES
