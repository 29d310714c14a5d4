#pragma once

#include <wits/nav/detail/builder/input.hpp>

namespace wits::inline WITS_AXES {
namespace detail::nav {

/// The terrain of floor that has been cut away, and is to be dropped.
inline constexpr Terrain noFloor = 0;

/// A convex prism that changes the terrain of the floor inside it.
struct Stencil {
    std::vector<SoupCorner> outline{};
    Box box{};
    Terrain replaces = 0; ///< the bits of the floor's terrain that it overwrites
    Terrain terrain = 0;
};

inline Stencil stencilOf(std::vector<SoupCorner> outline, float height, Terrain replaces,
                         Terrain terrain) {
    if (thicknessOf(outline) < 0.0) std::reverse(outline.begin(), outline.end());
    const Box box = boxOf(outline).grown(0.f, height / 2.f);
    return {std::move(outline), box, replaces, terrain & replaces};
}

/// A stencil for each area zone, and after those, one for each door.
inline Result<std::vector<Stencil>> stencilsOf(std::span<const AreaZone> zones,
                                               std::span<const Doorway> doors) {
    std::vector<Stencil> stencils;
    for (const AreaZone& zone : zones) {
        std::vector<SoupCorner> outline;
        outline.reserve(zone.outline.size());
        for (const glm::vec3& point : zone.outline) outline.push_back({vertexAt(point)});
        stencils.push_back(
            stencilOf(std::move(outline), zone.height, areaBits, terrainOf(zone.area)));
        if (zone.outline.size() < 3 || !isConvex(stencils.back().outline)) {
            return errorAbout("area zone", stencils.size() - 1, "needs a convex outline");
        }
    }
    for (Index id = 0; id < doors.size(); ++id) {
        const Doorway& door = doors[id];
        const Point a = pointOf(door.from);
        const Point b = pointOf(door.to);
        const Point side = leftOf(b - a) * static_cast<double>(door.thickness / 2.f);
        stencils.push_back(stencilOf({{vertexAt(a - side, levelOf(door.from))},
                                      {vertexAt(b - side, levelOf(door.to))},
                                      {vertexAt(b + side, levelOf(door.to))},
                                      {vertexAt(a + side, levelOf(door.from))}},
                                     door.height, doorBits, terrainOf(0, id)));
        if (!isConvex(stencils.back().outline)) return errorAbout("door", id, "is too thin");
    }
    return stencils;
}

/// Convex clipping: cuts faces along the outlines of doors and areas. Each side of a stencil in
/// turn slices off what lies outside it, so all pieces are convex, and the last is the part inside.
/// Stitching mends the T-junctions that this leaves.
class Cutter {
public:
    Cutter(std::span<const Stencil> stencils, const Tolerances& tolerances)
        : stencils_(stencils), tolerances_(tolerances), used_(stencils.size()) {}

    /// Cuts one face with the chosen stencils, and adds the pieces to `result`.
    void cutFace(std::span<const SoupCorner> outline, Terrain terrain,
                 std::span<const Index> chosen, Budget& budget, Soup& result) {
        pieces_.assign(1, {{outline.begin(), outline.end()}, boxOf(outline), terrain});
        for (const Index stencil : chosen) {
            for (std::size_t piece = pieces_.size(); piece-- > 0 && budget.spend();) {
                if (apply(stencils_[stencil], piece, budget)) used_[stencil] = true;
            }
            std::erase_if(pieces_, [](const Piece& piece) { return piece.terrain == noFloor; });
        }
        for (const Piece& piece : pieces_) result.add(piece.outline, piece.terrain);
    }

    /// Cuts each face with the stencils whose boxes it touches.
    Result<Soup> cut(const Soup& soup) {
        std::vector<Box> boxes;
        for (const Stencil& stencil : stencils_) boxes.push_back(stencil.box);
        const BoxTree tree(boxes);
        Budget budget(soup.faces.size());
        Soup result;
        std::vector<Index> touching;
        for (const SoupFace& face : soup.faces) {
            const std::span<const SoupCorner> outline = soup.outlineOf(face);
            const Box bounds = boxOf(outline);
            touching.clear();
            tree.forEach([&](const Box& box) { return box.overlaps(bounds); },
                         [&](Index stencil) { touching.push_back(stencil); });
            std::sort(touching.begin(), touching.end());
            cutFace(outline, face.terrain, touching, budget, result);
            if (budget.isSpent() || result.faces.size() > 2 * MeshLimits::faces) {
                return Error{"too many doors and area zones overlap the same faces"};
            }
        }
        return result;
    }

    /// Whether a stencil has covered any floor.
    bool hasUsed(std::size_t stencil) const { return used_[stencil]; }

private:
    using Outline = std::vector<SoupCorner>;

    struct Piece {
        Outline outline{};
        Box box{};
        Terrain terrain = 0;
    };

    bool apply(const Stencil& stencil, std::size_t index, Budget& budget) {
        if (!stencil.box.overlaps(pieces_[index].box)) return false;
        const Terrain terrain = pieces_[index].terrain;
        const std::size_t countBefore = pieces_.size();
        Outline inside = pieces_[index].outline;
        forEachSide<SoupCorner>(stencil.outline, [&](const SoupCorner& a, const SoupCorner& b) {
            if (!budget.spend(20 + inside.size())) return;
            Outline outside = leftPart(inside, b.vertex.at(), a.vertex.at(), tolerances_.weld);
            if (thicknessOf(outside) <= tolerances_.sliver) return;
            inside = leftPart(inside, a.vertex.at(), b.vertex.at(), tolerances_.weld);
            const Box box = boxOf(outside);
            pieces_.push_back({std::move(outside), box, terrain});
        });
        const Box box = boxOf(inside);
        // A sliver is not worth a terrain of its own, but one left standing would be a spike.
        const double thinnest = stencil.terrain == noFloor ? 0.0 : tolerances_.sliver;
        if (thicknessOf(inside) <= thinnest || !box.overlaps(stencil.box)) {
            pieces_.resize(countBefore);
            return false;
        }
        pieces_[index] = {std::move(inside), box, (terrain & ~stencil.replaces) | stencil.terrain};
        return true;
    }

    std::span<const Stencil> stencils_;
    Tolerances tolerances_;
    std::vector<Piece> pieces_;
    std::vector<bool> used_;
};

} // namespace detail::nav
} // namespace wits::inline WITS_AXES
