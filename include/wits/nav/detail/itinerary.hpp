#pragma once

#include <wits/nav/detail/planner.hpp>

namespace wits::inline WITS_AXES {
namespace detail::nav {

inline double lengthOf(const Plan& plan) {
    double total = 0.0;
    Point last = plan.start.at;
    for (const Stop& stop : plan.stops) {
        total += distance(last, stop.place.at);
        last = stop.place.at;
    }
    return total + distance(last, plan.end.at);
}

/// Turns a Plan into the Corners that a caller gets, leaving out its start. Stops that make no bend
/// are dropped, and each leg is walked to find where it enters and leaves doors. `write(corner)`
/// returns false when it wants no more.
template <class Write>
class Itinerary {
public:
    Itinerary(const MeshData& mesh, const Plan& plan, Write write)
        : mesh_(mesh), plan_(plan), write_(write), here_(plan.start),
          door_(doorOf(mesh.surface.terrainAt(plan.start))) {}

    void spell() {
        const std::span<const Stop> stops = plan_.stops;
        const Pivot* last = nullptr;
        for (std::size_t i = 0; i < stops.size() && wanted_; ++i) {
            const Stop& stop = stops[i];
            const Point from = here_.at;
            const Point next = i + 1 < stops.size() ? stops[i + 1].place.at : plan_.end.at;
            const bool hasLanded = i > 0 && stops[i - 1].startsLink;
            if (!hasLanded) walkTo(stop.place, last);
            if (stop.startsLink) takeLink(stop.pivot);
            else if (!hasLanded && bends(from, stop.place.at, next))
                add({surface().positionAt(stop.place)});
            last = stop.pivot == none ? nullptr : &mesh_.pivots.all[stop.pivot];
        }
        walkTo(plan_.end, last);
        add({surface().positionAt(plan_.end)});
    }

private:
    using Turn = Index (Surface::*)(Index) const;

    static bool bends(Point a, Point b, Point c) {
        return std::abs(cross(b - a, c - b)) > 1e-9 * dot(b - a, c - b);
    }

    const Surface& surface() const { return mesh_.surface; }

    void add(const Corner& corner) { wanted_ = wanted_ && write_(corner); }

    /// Marks the doors on a leg, which starts at `pivot` if there is one.
    void walkTo(const Place& to, const Pivot* pivot) {
        if (mesh_.doorCount != 0 && wanted_) {
            const auto step = [&](const Place& next) { stepInto(next); };
            if (pivot != nullptr) step(departure(surface(), plan_.access, *pivot, here_, to));
            if (walk(surface(), plan_.access, Place{here_}, to.at, step).wall == none) {
                here_.at = to.at;
                return;
            }
        }
        here_ = to;
    }

    /// Moves on to the next polygon, and marks any change of door. A path that turns at a vertex
    /// may touch a door only there; that door must still be open, so it is marked too.
    void stepInto(const Place& next) {
        if (Index edge = surface().edgeFrom({next.at, here_.polygon}); edge != none) {
            const Index left = doorsInTurn(edge, &Surface::turnedLeft, next.polygon);
            const Index right = doorsInTurn(edge, &Surface::turnedRight, next.polygon);
            const Turn turn = left <= right ? &Surface::turnedLeft : &Surface::turnedRight;
            for (; lesser(left, right) != none && surface().edges[edge].polygon != next.polygon;
                 edge = (surface().*turn)(edge)) {
                const Index door = doorOf(surface().edges[edge].terrain);
                if (door != none) changeDoor(door, next);
            }
        }
        changeDoor(doorOf(surface().terrainAt(next)), next);
        here_ = next;
    }

    /// How many polygons of doors lie on the way round a vertex to `goal`; none if it is barred.
    Index doorsInTurn(Index edge, Turn turn, Index goal) const {
        Index doors = 0;
        for (Index other = edge; surface().edges[other].polygon != goal;) {
            if (doorOf(surface().edges[other].terrain) != none) ++doors;
            other = (surface().*turn)(other);
            if (other == none || other == edge ||
                !plan_.access.allows(surface().edges[other].terrain))
                return none;
        }
        return doors;
    }

    void changeDoor(Index door, const Place& place) {
        if (door == door_) return;
        const glm::vec3 position = surface().positionAt(place);
        if (door_ != none) add({position, door_, CornerKind::doorExit});
        if (door != none) add({position, door, CornerKind::doorEntry});
        door_ = door;
    }

    void takeLink(Index end) {
        const Index id = mesh_.pivots.linkOf(end);
        const LinkKind kind = mesh_.links[id].kind;
        changeDoor(none, here_);
        add({surface().positionAt(here_), id, CornerKind::linkStart, kind});
        here_ = placeOf(surface(), mesh_.pivots.all[mesh_.pivots.otherEnd(end)]);
        add({surface().positionAt(here_), id, CornerKind::linkEnd, kind});
        changeDoor(doorOf(surface().terrainAt(here_)), here_);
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
