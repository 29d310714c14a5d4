#pragma once

#include <wits/nav/detail/overlay/footprint.hpp>
#include <wits/nav/detail/overlay/slots.hpp>
#include <wits/nav/detail/overlay/tile_grid.hpp>

namespace wits::inline WITS_AXES {
namespace detail::nav {

/// The footprints on one mesh, in a uniform grid: each tile lists those that touch it. The lists
/// are in order of id, so that what a query finds first does not depend on the order they were
/// added in.
class Footprints {
public:
    Footprints(const Bounds& bounds, double tileSize)
        : grid_(bounds, tileSize), tiles_(grid_.count()) {}

    const Footprint& operator[](Index slot) const { return prints_[slot]; }
    Index slotCount() const { return prints_.size(); }
    std::size_t bendCount() const { return bendCount_; }

    Index add(Footprint added) {
        const Index slot = prints_.add(std::move(added));
        const Footprint& print = prints_[slot];
        bendCount_ += print.bends.size();
        const auto isBefore = [&](const Listing& other) {
            return prints_[other.slot].id < print.id;
        };
        forEachList(print, [&](std::vector<Listing>& list) {
            list.insert(std::partition_point(list.begin(), list.end(), isBefore),
                        {print.centre, squared(print.radius), slot});
        });
        return slot;
    }

    void remove(Index slot) {
        const Footprint& print = prints_[slot];
        bendCount_ -= print.bends.size();
        forEachList(print, [&](std::vector<Listing>& list) {
            std::erase_if(list, [&](const Listing& other) { return other.slot == slot; });
        });
        prints_.remove(slot);
    }

    /// Calls `visit(slot)` once for each whose bounds overlap these.
    void forEachIn(const Bounds& bounds, auto&& visit) const {
        grid_.forEachIn(bounds, [&](Index tile) {
            for (const Listing& listing : tiles_[tile]) {
                const Bounds& theirs = prints_[listing.slot].bounds;
                const Point firstShared{greater(bounds.low.x, theirs.low.x),
                                        greater(bounds.low.y, theirs.low.y)};
                if (bounds.overlaps(theirs) && grid_.tileAt(firstShared) == tile)
                    visit(listing.slot);
            }
        });
    }

    /// The slot of the first footprint near a segment for which `isIt(footprint)` is true, or none.
    /// It may ask about one several times.
    Index firstAlong(Point from, Point to, auto&& isIt) const {
        const Point line = to - from;
        const double square = dot(line, line);
        Index found = none;
        const auto isIn = [&](const std::vector<Listing>& list) {
            for (const Listing& listing : list) {
                if (squared(cross(line, listing.centre - from)) > listing.radiusSquared * square)
                    continue;
                if (!isIt(prints_[listing.slot])) continue;
                found = listing.slot;
                return true;
            }
            return false;
        };
        constexpr std::size_t few = 12; // so few that it is quicker to try them all
        if (all_.size() <= few) isIn(all_);
        else grid_.anyAlong(from, to, [&](Index tile) { return isIn(tiles_[tile]); });
        return found;
    }

    /// The slot of one that a straight walk goes through, or none.
    Index blocking(const Surface& surface, const Place& from, Point to) const {
        return firstAlong(from.at, to,
                          [&](const Footprint& print) { return print.blocks(surface, from, to); });
    }

    /// The slot of one that covers a place, or none.
    Index covering(const Place& place) const {
        for (const Listing& listing : tiles_[grid_.tileAt(place.at)]) {
            const Point offset = listing.centre - place.at;
            if (dot(offset, offset) < listing.radiusSquared &&
                prints_[listing.slot].covers(place)) {
                return listing.slot;
            }
        }
        return none;
    }

    bool cover(const Place& place) const { return covering(place) != none; }

private:
    /// It repeats the footprint's circle, so that most are passed over without being read.
    struct Listing {
        Point centre{};
        double radiusSquared = 0.0;
        Index slot = none;
    };

    void forEachList(const Footprint& print, auto&& visit) {
        visit(all_);
        grid_.forEachIn(print.bounds.grown(print.skin), [&](Index tile) { visit(tiles_[tile]); });
    }

    TileGrid grid_;
    std::vector<Listing> all_;
    std::vector<std::vector<Listing>> tiles_;
    Slots<Footprint> prints_;
    std::size_t bendCount_ = 0;
};

} // namespace detail::nav
} // namespace wits::inline WITS_AXES
