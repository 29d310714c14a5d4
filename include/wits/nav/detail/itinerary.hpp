#pragma once

#include <wits/nav/detail/planner.hpp>

namespace wits::inline WITS_AXES {
namespace detail::nav {

inline double lengthOf(const MeshData& mesh, const Plan& plan) {
    double total = 0.0;
    Point last = plan.start.at;
    for (const Stop& stop : plan.stops) {
        total += distance(last, mesh.pivots.all[stop.pivot].at);
        last = mesh.pivots.all[stop.pivot].at;
    }
    return total + distance(last, plan.end.at);
}

/// Spells a plan out as corners, after its start. `write(corner)` returns false to stop it.
template <class Write>
class Itinerary {
public:
    Itinerary(const MeshData& mesh, const Plan& plan, Write write)
        : mesh_(mesh), plan_(plan), write_(write), here_(plan.start),
          door_(doorOf(mesh.surface.terrainAt(plan.start))) {}

    void spell() {
        const std::span<const Stop> stops = plan_.stops;
        for (std::size_t i = 0; i < stops.size() && wanted_; ++i) {
            const Pivot& pivot = mesh_.pivots.all[stops[i].pivot];
            const Point from = here_.at;
            if (i == 0 || !stops[i - 1].startsLink) walkTo(pivot.at);
            here_ = placeOf(mesh_.surface, pivot);
            const Point next =
                i + 1 < stops.size() ? mesh_.pivots.all[stops[i + 1].pivot].at : plan_.end.at;
            if (stops[i].startsLink) {
                takeLink(stops[i].pivot);
            } else if (!mesh_.pivots.isLinkEnd(stops[i].pivot) || i == 0 ||
                       !stops[i - 1].startsLink) {
                if (bends(from, pivot.at, next)) add({mesh_.surface.positionAt(here_)});
            }
        }
        walkTo(plan_.end.at);
        add({mesh_.surface.positionAt(plan_.end)});
    }

private:
    static bool bends(Point a, Point b, Point c) {
        return std::abs(cross(b - a, c - b)) > 1e-9 * dot(b - a, c - b);
    }

    void add(const Corner& corner) { wanted_ = wanted_ && write_(corner); }

    /// Marks the doors on the way.
    void walkTo(Point to) {
        if (mesh_.doorCount == 0 || !wanted_) return;
        // A polygon counts only if the line runs some way through it.
        Place last = here_;
        const auto leave = [&](const Place& next) {
            if (next.at != last.at) enter(last);
            last = next;
        };
        leave(walk(mesh_.surface, plan_.access, here_, to, leave).place);
    }

    void enter(const Place& place) { changeDoor(doorOf(mesh_.surface.terrainAt(place)), place); }

    void changeDoor(Index door, const Place& place) {
        if (door == door_) return;
        const glm::vec3 position = mesh_.surface.positionAt(place);
        if (door_ != none) add({position, door_, CornerKind::doorExit});
        if (door != none) add({position, door, CornerKind::doorEntry});
        door_ = door;
    }

    void takeLink(Index end) {
        const Index id = mesh_.pivots.linkOf(end);
        const Place landing = placeOf(mesh_.surface, mesh_.pivots.all[mesh_.pivots.otherEnd(end)]);
        changeDoor(none, here_);
        add({mesh_.surface.positionAt(here_), id, CornerKind::linkStart, mesh_.links[id].kind});
        add({mesh_.surface.positionAt(landing), id, CornerKind::linkEnd, mesh_.links[id].kind});
    }

    const MeshData& mesh_;
    const Plan& plan_;
    Write write_;
    Place here_;
    Index door_;
    bool wanted_ = true;
};

} // namespace detail::nav
} // namespace wits::inline WITS_AXES
