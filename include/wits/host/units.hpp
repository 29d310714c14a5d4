#pragma once

#include <wits/core/assert.hpp>
#include <wits/host/detail/field_walk.hpp>

namespace wits::inline WITS_AXES {

namespace detail {

constexpr bool growsWithLength(Unit unit) {
    return unit == Unit::point || unit == Unit::height || unit == Unit::metres ||
           unit == Unit::metresPerSecond || unit == Unit::metresPerSecondSquared ||
           unit == Unit::newtonSeconds;
}

} // namespace detail

/// Converts every length, speed and position in a Config, a whole agent or anything else that lists
/// its fields. From metres to centimetres, `factor` is 100.
template <class T>
void scaleUnits(T& value, float factor) {
    WITS_ASSERT(isFinite(factor) && factor > 0.f, "wits: a unit's scale must be above zero");
    const auto visit = [factor]<class Part>(Part& part, const detail::FieldInfo& info) {
        if constexpr (Real<Part>) {
            const bool isPerLength = info.unit == Unit::perMetre;
            if (!isPerLength && !detail::growsWithLength(info.unit)) return;
            const auto by = static_cast<Part>(factor);
            const Part scaled = isPerLength ? part / by : part * by;
            if (isFinite(scaled)) part = scaled; // the largest float stands for "no limit"
        }
    };
    detail::walkFields(value, visit);
}

/// Rewrites every position in a live agent, or anything else that lists its fields, for a world
/// whose origin has moved to what was `newOrigin`.
template <class T>
void shiftOrigin(T& value, const glm::vec3& newOrigin) {
    WITS_ASSERT(isFinite(newOrigin), "wits: the new origin must be finite");
    const auto visit = [&]<class Part>(Part& part, const detail::FieldInfo& info) {
        if constexpr (Real<Part>) {
            if (info.unit == Unit::height) part -= static_cast<Part>(heightOf(newOrigin));
        } else if constexpr (detail::GlmValue<Part>) {
            if (info.unit != Unit::point) return;
            if constexpr (detail::componentCount<Part> == 2)
                part = part - Part(toGround(newOrigin));
            if constexpr (detail::componentCount<Part> == 3) part = part - Part(newOrigin);
        }
    };
    detail::walkFields(value, visit);
}

} // namespace wits::inline WITS_AXES
