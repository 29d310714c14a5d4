#pragma once

#include <wits/core/fields.hpp>
#include <wits/math/vector.hpp>

#include <concepts>
#include <span>
#include <string>

namespace wits::inline WITS_AXES {

/// A place that a level offers to one character at a time: a seat, a stall, a bed.
struct Amenity {
    std::string kind{};      ///< what trees call it, such as "bench"
    glm::vec3 position{0.f}; ///< m, where its user stands
    glm::vec3 facing{0.f};   ///< the way that its user faces; zero for any

    void fields(auto&& field) {
        field("kind", kind);
        field("position", position, Unit::point);
        field("facing", facing, Unit::direction);
    }
};

/// A world whose `amenities()` views such places.
template <class World>
concept HasAmenities = requires(World& world) {
    { world.amenities() } -> std::same_as<std::span<const Amenity>>;
};

namespace detail {

template <class World>
std::span<const Amenity> amenitiesOf([[maybe_unused]] World& world) {
    if constexpr (HasAmenities<World>) return world.amenities();
    else return {};
}

} // namespace detail

} // namespace wits::inline WITS_AXES
