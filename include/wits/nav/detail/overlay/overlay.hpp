#pragma once

#include <wits/nav/blockers.hpp>
#include <wits/nav/detail/locate.hpp>
#include <wits/nav/detail/overlay/footprint_maker.hpp>
#include <wits/nav/detail/overlay/zones.hpp>

namespace wits::inline WITS_AXES {
namespace detail::nav {

/// Blockers laid over a mesh, which itself stays as it is. Every function takes that same mesh,
/// which these files call the bare mesh. It has three layers:
///
/// - Footprints: each blocker's outline, and what its corners see. Searches and moves use these.
/// - FreeGround: the floor that is left, in convex patches. It gives the nearest free place.
/// - Zones: the connected sets of patches. They tell whether a goal can be reached.
class Overlay {
public:
    /// A blocker that is in force.
    struct Laid {
        std::uint64_t id = 0;
        std::uint64_t digest = 0;
        Index slot = none; ///< of its footprint
    };

    static constexpr auto any = [](const auto& /*candidate*/) { return true; };

    explicit Overlay(const MeshData& mesh)
        : skin_(extentOf(mesh).farthest() * 0x1p-21), tileSize_(tileSizeFor(mesh)),
          maker_(mesh, skin_), prints_(extentOf(mesh), tileSize_),
          ground_(mesh.surface, 2.0 * tileSize_, skin_ * 0x1p-18), zones_(mesh, ground_) {
        settle(mesh);
    }

    const Footprints& prints() const { return prints_; }
    const FreeGround& ground() const { return ground_; }
    const Zones& zones() const { return zones_; }
    double skin() const { return skin_; }

    /// In order of id.
    std::span<const Laid> laid() const { return laid_; }

    /// A hash of all the changes so far, in order. Overlays with equal editions have the same
    /// blockers in the same slots, so it is the key for whatever is cached.
    std::uint64_t edition() const { return edition_; }

    /// Adds, moves and removes the blockers that differ from the last call.
    void update(const MeshData& mesh, const Blockers& blockers) {
        laid_.swap(before_);
        laid_.clear();
        auto old = before_.cbegin();
        for (const Blockers::Entry& entry : blockers.all()) {
            for (; old != before_.cend() && old->id < entry.id; ++old) lift(old->slot);
            if (old != before_.cend() && old->id == entry.id && old->digest == entry.digest) {
                laid_.push_back(*old++);
            } else if (faultOf(entry.blocker) == nullptr) { // a save may have been edited
                laid_.push_back({entry.id, entry.digest, lay(mesh, entry.id, entry.blocker)});
            }
        }
        for (; old != before_.cend(); ++old) lift(old->slot);
        settle(mesh);
    }

    /// Calls `ask()` with one more blocker in force, for questions about free ground and zones.
    void supposing(const MeshData& mesh, const Blocker& blocker, auto&& ask) {
        const Index slot = lay(mesh, ~std::uint64_t{0}, blocker);
        settle(mesh);
        ask();
        lift(slot);
        settle(mesh);
    }

    /// The zone of a place, or none if a blocker covers it.
    Index zoneAt(const Place& place) const {
        const Index patch = patchAt(place);
        return patch == none ? none : zones_.zoneOf(patch);
    }

    /// The patch of a place, or none if a blocker covers it.
    Index patchAt(const Place& place) const {
        return prints_.cover(place) ? none : ground_.patchAt(place, skin_);
    }

    /// The nearest free place for which `wants(patch)` and `accepts(place)`, with a gap under
    /// `limit`.
    Located nearestFree(const Surface& surface, const glm::vec3& position, double limit,
                        auto&& wants, auto&& accepts) const {
        const Vertex v = vertexAt(position);
        const Box& box = surface.tree.bounds();
        limit = lesser(limit, 2.0 * (static_cast<double>(box.gapTo(v)) + surface.diagonal()) +
                                  box.high.level() - box.low.level());
        NearestPlace nearest;
        // A polygon can hold thousands of patches, so it looks near by first.
        for (double reach = tileSize_;; reach *= 4.0) {
            nearest.limit = lesser(reach, limit);
            surface.tree.forNearest(v, nearest.limit, [&](Index polygon) {
                ground_.forEachIn(
                    polygon, Bounds{v.at(), v.at()}.grown(nearest.limit), [&](Index patch) {
                        if (!wants(patch)) return;
                        const Shard& shard = ground_[patch].shard;
                        const Point closest = shard.closestTo(v.at());
                        const double aside = distance(closest, v.at());
                        if (aside >= nearest.limit) return;
                        const Place place{tuckedIn(shard, closest), polygon};
                        if (!accepts(place)) return;
                        nearest.offer(surface, {place, aside, v.level() - surface.heightAt(place)});
                    });
            });
            if (nearest.best.found() || reach >= limit) return nearest.best;
        }
    }

    /// For a position that the bare mesh has `located`: the nearest free place.
    Located freed(const Surface& surface, const glm::vec3& position, const Located& located) const {
        if (!located.found() || !prints_.cover(located.place)) return located;
        return nearestFree(surface, position, endless, any, any);
    }

    /// Like `freed`, for a walker under a blocker. If the nearest free place is behind a wall, it
    /// prefers one that a straight walk reaches, unless that is much farther.
    Located steppedOut(const Surface& surface, std::span<const DoorState> doors,
                       const glm::vec3& position, const Located& located) const {
        const Index slot = located.found() ? prints_.covering(located.place) : none;
        if (slot == none) return located;
        const Access access(doors, surface.terrainAt(located.place));
        const auto isInSight = [&](const Place& place) {
            return arrives(surface, walk(surface, access, located.place, place.at), place);
        };
        const Located nearest = freed(surface, position, located);
        if (!nearest.found() || isInSight(nearest.place)) return nearest;
        const double limit = 4.0 * nearest.gap() + 2.0 * prints_[slot].radius;
        const Located seen = nearestFree(surface, position, limit, any, isInSight);
        return seen.found() ? seen : nearest;
    }

private:
    static Bounds extentOf(const MeshData& mesh) {
        return {mesh.surface.tree.bounds().low.at(), mesh.surface.tree.bounds().high.at()};
    }

    /// There are about as many tiles as polygons, but enough to divide open ground too.
    static double tileSizeFor(const MeshData& mesh) {
        const Point span = extentOf(mesh).high - extentOf(mesh).low;
        const double count = greater(static_cast<double>(mesh.surface.polygons.size()), 4096.0);
        return greater(std::sqrt(span.x * span.y / count), greater(span.x, span.y) / count);
    }

    /// Moves a point on a shard's border in, by less than a float can show.
    Point tuckedIn(const Shard& shard, Point point) const {
        const Point inward = shard.middle() - point;
        return point + inward * (skin_ / (128.0 * length(inward) + 2.0 * skin_));
    }

    Index lay(const MeshData& mesh, std::uint64_t id, const Blocker& blocker) {
        const Index slot = prints_.add(maker_.make(mesh, id, blocker));
        ground_.touch(prints_[slot]);
        edition_ = Random{edition_ ^ digestOf(id, blocker)}.next();
        return slot;
    }

    void lift(Index slot) {
        ground_.touch(prints_[slot]);
        prints_.remove(slot);
        edition_ = Random{edition_ ^ slot}.next();
    }

    void settle(const MeshData& mesh) {
        ground_.recut(
            mesh.surface, prints_, [&](Index patch) { zones_.drop(patch); }, changed_);
        edition_ = Random{edition_}.next();
        zones_.relabel(mesh.surface, ground_, changed_);
        zones_.findWays(mesh, ground_, [&](const Place& place) { return zoneAt(place); });
    }

    double skin_; ///< the least `Footprint::skin`
    double tileSize_;
    FootprintMaker maker_;
    Footprints prints_;
    FreeGround ground_;
    Zones zones_;
    std::vector<Laid> laid_;
    std::vector<Laid> before_;
    std::vector<Index> changed_;
    std::uint64_t edition_ = 0;
};

} // namespace detail::nav
} // namespace wits::inline WITS_AXES
