#pragma once

#include <wits/nav/route.hpp>

#include <string>
#include <vector>

namespace wits::inline WITS_AXES {

/// Where a door stands. A strip of floor between its posts is cut out of the mesh and can be shut.
/// The posts may reach into the walls, or stop up to half the strip's thickness short of them. The
/// strip should be no thicker than they are.
struct Doorway {
    glm::vec3 from{0.f};    ///< one post, on the floor
    glm::vec3 to{0.f};      ///< the other
    float thickness = 0.6f; ///< m
    float height = 2.f;     ///< m; floors within half of this above or below the posts are cut
};

/// A way between two points that does not follow the surface. Its ends move to the nearest floor.
struct Link {
    glm::vec3 from{0.f};            ///< m, where it starts
    glm::vec3 to{0.f};              ///< m, where it ends
    LinkKind kind = LinkKind::jump; ///< how it is crossed
    bool twoWay = true;             ///< if false, it leads only from `from` to `to`
    std::uint8_t area = 0;          ///< decides its cost, and who avoids it
    float reach = 1.f;              ///< m; an end farther than this from the surface is an error
};

/// Marks the floor inside an outline as one kind of ground. Later zones cover earlier ones.
struct AreaZone {
    std::vector<glm::vec3> outline{}; ///< convex as seen from above, on the floor
    std::uint8_t area = 0;            ///< below `areaCount`
    float height = 2.f; ///< m; floors within half of this above or below the outline are marked
};

/// In `MeshOptions::faceDoors`: a triangle that is part of no door.
inline constexpr std::uint32_t noDoor = 0xffffffffU;

/// What to add to a mesh, and how to mend it. A door's or link's id is its index here.
struct MeshOptions {
    std::vector<Doorway> doors{};           ///< cut out of the floor
    std::vector<Link> links{};              ///< ladders, jumps and drops
    std::vector<AreaZone> areas{};          ///< marked on the floor
    std::vector<std::uint8_t> faceAreas{};  ///< empty, or the area of each triangle
    std::vector<std::uint32_t> faceDoors{}; ///< empty, or the door of each triangle, or `noDoor`
    float weldDistance = 0.f; ///< m; smaller cracks close. At 0 it follows from the mesh's size
    float stepHeight = 0.25f; ///< m; edges that meet as seen from above join across such a step
    /// m that the triangles already keep from walls. Blockers are grown by it. A grid or a bake
    /// uses its own `agentRadius` instead.
    float agentRadius = 0.f;
    float smallestIsland = 0.f; ///< m; an island smaller than such a square is dropped
    /// Whether this is only the loaded part of a level. A door, link or zone that finds no floor
    /// then keeps its id and does nothing.
    bool partial = false;
};

/// How a tile map becomes a mesh.
struct GridOptions {
    float cellSize = 1.f;    ///< m
    float agentRadius = 0.f; ///< m; the surface keeps this far from walls along both axes
};

/// What building a mesh had to mend.
struct BuildReport {
    std::size_t weldedVertices = 0; ///< that stood on another
    std::size_t stitchedEdges = 0;  ///< split at a T-junction
    std::size_t droppedFaces = 0;   ///< repeated, or of no area as seen from above
    std::size_t islands = 0;        ///< parts that only a link can join
    float weldDistance = 0.f;       ///< m, as used
    /// False if what each corner sees was too much to keep. Paths are as short, but slower to find.
    bool storesVisibility = true;
    /// What is probably a mistake in the input, with its likely cause, for a person to read.
    std::vector<std::string> warnings{};
};

/// The most that a mesh may be built from. More is refused at once.
struct MeshLimits {
    static constexpr std::size_t vertices = 12'000'000; ///< before welding
    static constexpr std::size_t faces = 4'000'000;     ///< triangles, or a grid's rectangles
    static constexpr std::size_t gridCells = std::size_t{4096} * 4096; ///< width times height
    static constexpr std::size_t features = 65'536; ///< of doors, of links and of area zones
    static constexpr float coordinate = 1e9f;       ///< either way from the origin
};

} // namespace wits::inline WITS_AXES
