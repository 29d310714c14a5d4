#pragma once

#include <wits/nav/detail/overlay/blocker_checks.hpp>
#include <wits/nav/detail/overlay/footprint.hpp>

namespace wits::inline WITS_AXES {
namespace detail::nav {

/// Works out a blocker's Footprint. That depends on the mesh alone, and not on other blockers.
class FootprintMaker {
public:
    FootprintMaker(const MeshData& mesh, double skin) : space_(mesh.surface), skin_(skin) {}

    /// For a blocker that has no fault.
    Footprint make(const MeshData& mesh, std::uint64_t id, const Blocker& blocker) {
        Footprint print{.id = id,
                        .solid = hullOf(outlineOf(blocker)),
                        .bottom = static_cast<double>(blocker.bottom),
                        .top = static_cast<double>(blocker.top)};
        grow(mesh, print);
        findPolygons(mesh.surface, static_cast<double>(blocker.headroom), print);
        print.bends.reserve(print.outline.size());
        for (std::size_t corner = 0; corner < print.outline.size(); ++corner) {
            addBends(mesh, corner, print);
        }
        return print;
    }

private:
    void grow(const MeshData& mesh, Footprint& print) const {
        const auto square = static_cast<double>(mesh.squareRadius);
        const auto round = static_cast<double>(mesh.roundRadius);
        // Tangents that turn by 32 degrees stay within 4% of the circle. A skin needs no rounding.
        const auto mostTurn = static_cast<double>(fromDegrees(round > 0.0 ? 32.f : 150.f));
        print.skin = greater(skin_, boundsOf(print.solid).farthest() * 0x1p-22);
        print.outline =
            grownByCircle(square > 0.0 ? grownBySquare(print.solid, square) : print.solid,
                          round + print.skin, mostTurn);
        print.bounds = boundsOf(print.outline);
        print.centre = (print.bounds.low + print.bounds.high) * 0.5;
        print.shape.sides.reserve(print.outline.size());
        for (std::size_t i = 0; i < print.outline.size(); ++i) {
            const Point corner = print.outline[i];
            const Point next = print.outline[(i + 1) % print.outline.size()];
            print.shape.sides.push_back({corner, leftOf(next - corner)});
            print.radius = greater(print.radius, distance(corner, print.centre) + print.skin);
        }
    }

    /// Lists the polygons that it blocks: the floors at its height, and all that join them within
    /// its outline. So on a ramp, too, what it blocks is bounded by its outline and by walls alone.
    void findPolygons(const Surface& surface, double headroom, Footprint& print) {
        const Box column{vertexAt(print.bounds.low, -3e38), vertexAt(print.bounds.high, 3e38)};
        const double sunk = lesser(surface.stepHeight, (print.top - print.bottom) / 4.0);
        spared_.clear();
        surface.tree.forEach([&](const Box& box) { return box.overlaps(column); },
                             [&](Index polygon) {
                                 if (!liesUnder(surface, polygon, print.outline)) return;
                                 const auto [lowest, highest] =
                                     heightsUnder(surface, polygon, print);
                                 const bool isLevelWith = lowest < print.top - sunk &&
                                                          highest >= print.bottom - headroom;
                                 (isLevelWith ? print.polygons : spared_).push_back(polygon);
                             });
        for (std::size_t i = 0; i < print.polygons.size() && !spared_.empty(); ++i) {
            const Polygon& polygon = surface.polygons[print.polygons[i]];
            for (Index edge = polygon.first; edge < polygon.end; ++edge) {
                const Index twin = surface.edges[edge].twin;
                if (twin != none &&
                    isCutBy(print.outline, surface.startOf(edge), surface.endOf(edge)) &&
                    std::erase(spared_, surface.edges[twin].polygon) != 0) {
                    print.polygons.push_back(surface.edges[twin].polygon);
                }
            }
        }
        std::sort(print.polygons.begin(), print.polygons.end());
        print.sparesFloors = !spared_.empty();
    }

    static bool liesUnder(const Surface& surface, Index index, const Outline& outline) {
        const Polygon& polygon = surface.polygons[index];
        for (Index edge = polygon.first; edge < polygon.end; ++edge) {
            if (isCutBy(outline, surface.startOf(edge), surface.endOf(edge))) return true;
        }
        const Point inside = (outline[0] + outline[1] + outline[2]) * (1.0 / 3.0);
        return surface.depthIn(index, inside) > 0.0;
    }

    /// The lowest and the highest that a polygon is within a footprint.
    static Interval heightsUnder(const Surface& surface, Index polygon, const Footprint& print) {
        const double nearest =
            surface.heightAt({surface.closestIn(polygon, print.centre), polygon});
        if (surface.isLevel()) return {nearest, nearest};
        Shard part = shardOf(surface, polygon);
        for (const ShardSide& side : print.shape.sides) part = clipped(part, side, 0.0);
        if (part.sides.empty()) return {nearest, nearest};
        Interval heights;
        heights.add(surface.heightAt({part.middle(), polygon}));
        for (const ShardSide& side : part.sides)
            heights.add(surface.heightAt({side.start, polygon}));
        return heights;
    }

    /// Adds a Bend for each blocked floor that this corner stands on.
    void addBends(const MeshData& mesh, std::size_t corner, Footprint& print) {
        const std::size_t size = print.outline.size();
        const Point at = print.outline[corner];
        for (const Index polygon : print.polygons) {
            if (mesh.surface.depthIn(polygon, at) < 0.0) continue;
            Bend bend{{{at, polygon},
                       print.outline[(corner + size - 1) % size] - at,
                       print.outline[(corner + 1) % size] - at}};
            const auto isTheSame = [&](const Bend& other) {
                return other.place.at == at && isSameFloor(mesh.surface, other.place, bend.place);
            };
            if (std::any_of(print.bends.begin(), print.bends.end(), isTheSame)) continue;
            lookFrom(mesh, bend);
            print.bends.push_back(std::move(bend));
        }
    }

    void lookFrom(const MeshData& mesh, Bend& bend) {
        lines_.clear();
        bend.ranges = lookRound(mesh, space_, bend.place, {}, [&](const Sightline& line) {
            const Point offset = mesh.pivots.all[line.to].at - bend.place.at;
            if (leadsOn(mesh.pivots, line) && bend.isTangent(offset)) lines_.push_back(line);
        });
        bend.lines = lines_;
    }

    ScanSpace space_;
    double skin_;
    std::vector<Index> spared_;
    std::vector<Sightline> lines_;
};

} // namespace detail::nav
} // namespace wits::inline WITS_AXES
