#pragma once

#include <wits/nav/detail/point.hpp>
#include <wits/nav/route.hpp>

#include <span>

namespace wits::inline WITS_AXES {
namespace detail::nav {

/// What a polygon is made of, or what a line crosses: one bit for each area, and a door.
using Terrain = std::uint32_t;
inline constexpr Terrain areaBits = (1U << areaCount) - 1;
/// Set on a sightline that ends at a conditional pivot: a corner only for those walkers to whom a
/// door or an area beside it is closed.
inline constexpr Terrain conditionalBit = 1U << areaCount;
inline constexpr unsigned doorShift = areaCount + 1;
/// Holds the door's id plus one. All set, it means more than one door.
inline constexpr Terrain doorBits = ~0U << doorShift;

inline Terrain terrainOf(unsigned area, Index door = none) {
    return (1U << area) | ((door + 1) << doorShift);
}

inline Index doorOf(Terrain terrain) { return (terrain >> doorShift) - 1; }

inline std::size_t areaOf(Terrain terrain) {
    return static_cast<std::size_t>(std::countr_zero(terrain)) % areaCount;
}

/// The terrain of a line that crosses both.
inline Terrain combined(Terrain a, Terrain b) {
    const bool twoDoors = ((a ^ b) & doorBits) != 0 && (a & doorBits) != 0 && (b & doorBits) != 0;
    return a | b | (twoDoors ? doorBits : 0);
}

/// Where one walker may go during one query, and at what cost. By default, anywhere.
class Access {
public:
    Access() = default;

    /// For a walker that stands on `start`, in a mesh that has these `areas`. The door that it is
    /// in lets it out, and so does an area that it avoids, at a price that makes it leave soon.
    Access(std::span<const DoorState> doors, const PathOptions& options, Terrain start,
           Terrain areas)
        : doors_(doors), options_(options), exemptDoor_(doorOf(start)) {
        constexpr float escapeCost = 16.f;
        for (std::size_t area = 0; area < areaCount; ++area) {
            float& cost = options_.areaCosts[area];
            cost = isFinite(cost) ? clamped(cost, 1.f, 1e6f) : 1.f;
            if (((options.avoidedAreas & start) >> area & 1U) != 0) cost *= escapeCost;
            if (cost > 1.f) costly_ |= (1U << area) & areas;
        }
        barring_ = (options.avoidedAreas & areas & ~start) | (doors.empty() ? 0 : doorBits);
    }

    /// For a body or a ray, which any door that is not open stops.
    Access(std::span<const DoorState> doors, Terrain start)
        : doors_(doors), options_{.opensDoors = false}, exemptDoor_(doorOf(start)),
          barring_(doors.empty() ? 0 : doorBits) {}

    /// Whether the walker may enter a polygon, or follow a line, of this terrain. A line through
    /// several doors does not record which, so its doors pass: see `mayHideDoors`.
    bool allows(Terrain terrain) const {
        const Terrain suspect = terrain & barring_;
        return suspect == 0 || ((suspect & areaBits) == 0 && allowsDoor(doorOf(terrain)));
    }

    bool allowsDoor(Index door) const {
        return door >= doors_.size() || door == exemptDoor_ || mayPass(doors_[door], options_);
    }

    bool allowsLink(Terrain terrain) const { return options_.usesLinks && allows(terrain); }

    /// False if a line is surely open to this walker; true if it needs a closer test.
    bool isInDoubt(Terrain terrain) const { return (terrain & (barring_ | conditionalBit)) != 0; }

    /// Whether a line crosses several doors, so that only walking it tells if one is shut.
    bool mayHideDoors(Terrain terrain) const { return (terrain & barring_ & doorBits) == doorBits; }

    bool hasUnevenCosts() const { return costly_ != 0; }

    double costOf(Terrain terrain) const {
        return static_cast<double>(options_.areaCosts[areaOf(terrain)]);
    }

    /// Whether the two treat links and areas alike. Doors are compared one by one.
    bool agreesOffDoors(const Access& other) const {
        return ((barring_ ^ other.barring_) & areaBits) == 0 &&
               options_.usesLinks == other.options_.usesLinks &&
               options_.areaCosts == other.options_.areaCosts;
    }

private:
    std::span<const DoorState> doors_{};
    PathOptions options_{};
    Index exemptDoor_ = none; ///< the door that it starts in
    Terrain barring_ = 0;     ///< the bits that may stop it
    Terrain costly_ = 0;      ///< the mesh's areas that cost it more than 1
};

} // namespace detail::nav
} // namespace wits::inline WITS_AXES
