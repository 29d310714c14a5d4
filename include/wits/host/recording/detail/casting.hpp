#pragma once

#include <wits/host/recording/role.hpp>
#include <wits/search/target.hpp>

#include <array>
#include <string_view>
#include <utility>

// Roles for those whom the host has given none.

namespace wits::inline WITS_AXES::detail::tape {

/// The shape that suits an agent with this policy, or else `otherwise`.
inline recording::Shape shapeFor(std::string_view policy, recording::Shape otherwise) {
    using recording::Shape;
    constexpr std::pair<std::string_view, Shape> telltales[] = {
        {"Bite", Shape::biter},        {"Fidget", Shape::villager}, {"Flight", Shape::aircraft},
        {"Aircraft", Shape::aircraft}, {"Glide", Shape::target},    {"Rocket", Shape::missile}};
    for (const auto& [name, shape] : telltales) {
        if (name == policy) return shape;
    }
    return otherwise;
}

/// Sized by its radius, which keeps it right in any units, and coloured by its team.
inline recording::Role roleFor(const char* noun, const Target& target, recording::Shape shape) {
    using recording::Colour;
    using recording::Shape;
    constexpr std::array colours{Colour::blue,   Colour::red,    Colour::green,
                                 Colour::purple, Colour::yellow, Colour::white};
    const float radii = shape == Shape::walker ? 6.f : shape == Shape::target ? 2.f : 4.f;
    return {.name = noun + (' ' + std::to_string(target.id)),
            .shape = shape,
            .size = radii * target.radius,
            .colour = colours[target.team % colours.size()]};
}

/// One bad number in a role must not cost the whole recording.
inline recording::Role mended(recording::Role role) {
    if (!isFinite(role.size) || role.size < 1e-6f) role.size = recording::Role{}.size;
    if (!isFinite(role.trail) || role.trail < 0.f) role.trail = 0.f;
    return role;
}

} // namespace wits::inline WITS_AXES::detail::tape
