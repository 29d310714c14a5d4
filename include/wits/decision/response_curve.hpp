#pragma once

#include <wits/core/fields.hpp>
#include <wits/math/scalar.hpp>

namespace wits::inline WITS_AXES {

/// Turns a measure, such as a distance, into a score from 0 to 1.
struct ResponseCurve {
    enum class Shape : std::uint8_t {
        linear,    ///< rises evenly
        slowStart, ///< as a square: little until the measure nears `to`
        fastStart, ///< the same upside down: most of the score comes soon after `from`
        smooth,    ///< an S, level at both ends
        peak,      ///< 1 halfway, and 0 at both ends and beyond
    };

    float from = 0.f;            ///< the measure that scores 0
    float to = 1.f;              ///< the one that scores 1; below `from`, the curve falls
    Shape shape = Shape::linear; ///< between the two; outside them the score stays level

    /// A measure that is not finite scores 0. With both ends equal, the curve is a step up.
    float operator()(float measure) const {
        if (!isFinite(measure)) return 0.f;
        const double span = static_cast<double>(to) - from;
        const double along = static_cast<double>(measure) - from;
        const auto x = static_cast<float>(span != 0 ? clamped(along / span, 0.0, 1.0) : along >= 0);
        switch (shape) {
        case Shape::slowStart: return x * x;
        case Shape::fastStart: return x * (2 - x);
        case Shape::smooth: return x * x * (3 - 2 * x);
        case Shape::peak: return 4 * x * (1 - x);
        default: return x;
        }
    }

    void fields(auto&& field) {
        field("from", from);
        field("to", to);
        field("shape", shape, Unit::none, between(0, static_cast<int>(Shape::peak)));
    }
};

} // namespace wits::inline WITS_AXES
