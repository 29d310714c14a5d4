#pragma once

#include <wits/core/fields.hpp>
#include <wits/math/axes.hpp>

#include <cmath>
#include <vector>

namespace wits::inline WITS_AXES {

/// How the places of a Formation lie.
enum class FormationShape : std::uint8_t {
    box,    ///< a block about as deep as it is wide
    line,   ///< side by side
    column, ///< one behind the other
    wedge,  ///< a V, with its point ahead
    custom, ///< as `Formation::places` lists them
};

/// The places of a group that moves together.
struct Formation {
    FormationShape shape = FormationShape::box; ///< how they lie
    float spacing = 1.5f;                       ///< m between neighbours
    /// For `custom`: m from the front, as `fromAxes(right, up, forward)`. A larger group repeats
    /// the pattern behind itself.
    std::vector<glm::vec3> places{};

    /// Where one place of `count` lies from the front, in the group's own axes. Place 0 is the
    /// leader's, and later ones lie no further forward. Those from `count` on continue the pattern.
    glm::vec3 place(std::size_t index, std::size_t count) const {
        switch (shape) {
        case FormationShape::line: return fromAxes(fileOf(index) * spacing, 0, 0);
        case FormationShape::column: return fromAxes(0, 0, -static_cast<float>(index) * spacing);
        case FormationShape::wedge:
            return fromAxes(fileOf(index), 0, -std::abs(fileOf(index))) * spacing;
        case FormationShape::custom:
            if (!places.empty()) return customPlace(index);
            [[fallthrough]];
        default: return boxPlace(index, count);
        }
    }

    void fields(auto&& field) {
        field("shape", shape, Unit::none, between(0, 4));
        field("spacing", spacing, Unit::metres, aboveZero);
        field("places", places, Unit::metres);
    }

private:
    /// How many spacings to the right a place in a rank lies: 0, 1, -1, 2, -2 and so on.
    static float fileOf(std::size_t index) {
        const std::size_t steps = (index + 1) / 2;
        return index % 2 == 1 ? static_cast<float>(steps) : -static_cast<float>(steps);
    }

    glm::vec3 boxPlace(std::size_t index, std::size_t count) const {
        const auto width =
            greater(static_cast<std::size_t>(std::ceil(std::sqrt(static_cast<float>(count)))), 1);
        const std::size_t rank = index / width;
        return fromAxes(fileOf(index % width), 0, -static_cast<float>(rank)) * spacing;
    }

    glm::vec3 customPlace(std::size_t index) const {
        const std::size_t repeat = index / places.size();
        if (repeat == 0) return places[index];
        float front = dot(places[0], forwardAxis());
        float back = front;
        for (const glm::vec3& each : places) {
            front = greater(front, dot(each, forwardAxis()));
            back = lesser(back, dot(each, forwardAxis()));
        }
        return places[index % places.size()] -
               forwardAxis() * ((front - back + spacing) * static_cast<float>(repeat));
    }
};

} // namespace wits::inline WITS_AXES
