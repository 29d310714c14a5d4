#pragma once

#include <wits/core/result.hpp>
#include <wits/host/detail/field_walk.hpp>

#include <cstdio>

namespace wits::inline WITS_AXES {

namespace detail {

inline std::string numberText(double value) {
    char text[32];
    std::snprintf(text, sizeof text, "%g", value);
    return text;
}

inline std::string rangeText(Range range) {
    const bool hasLowest = range.lowest > Range{}.lowest;
    const bool hasHighest = range.highest < Range{}.highest;
    if (!hasHighest && !hasLowest) return "a finite number";
    if (!hasHighest && range.lowest == aboveZero.lowest) return "above 0";
    if (!hasHighest) return "at least " + numberText(range.lowest);
    if (!hasLowest) return "at most " + numberText(range.highest);
    return "from " + numberText(range.lowest) + " to " + numberText(range.highest);
}

template <Number T>
double asDouble(T value) {
    if constexpr (std::is_enum_v<T>) return asDouble(static_cast<std::underlying_type_t<T>>(value));
    else return static_cast<double>(value);
}

template <Number T>
bool isInRange(T value, Range range) {
    if constexpr (Real<T>) {
        // In the field's own precision, so that a float may equal a bound such as 0.1.
        return isFinite(value) &&
               (range.lowest <= Range{}.lowest || value >= static_cast<T>(range.lowest)) &&
               (range.highest >= Range{}.highest || value <= static_cast<T>(range.highest));
    } else {
        return asDouble(value) >= range.lowest && asDouble(value) <= range.highest;
    }
}

} // namespace detail

/// Checks a Config, a whole agent or anything else that lists its fields. The error names the first
/// field that is out of range, its value and what is allowed.
template <class T>
Result<> validate(const T& value) {
    Result<> result;
    const auto visit = [&]<class Part>(const Part& part, const detail::FieldInfo& info) {
        if constexpr (detail::Number<Part>) {
            if (!result || detail::isInRange(part, info.range)) return;
            const bool isAngle = info.unit == Unit::radians || info.unit == Unit::radiansPerSecond;
            result = Error{info.path.text() + " is " + detail::numberText(detail::asDouble(part)) +
                           ", but must be " + detail::rangeText(info.range) +
                           (isAngle ? " (radians)" : "")};
        }
    };
    detail::walkFields(detail::forReading(value), visit);
    return result;
}

} // namespace wits::inline WITS_AXES
