#pragma once

#include <wits/core/detail/wording.hpp>
#include <wits/host/validate.hpp>

namespace wits::inline WITS_AXES::detail {

inline bool isInRange(const AnyValue& number) {
    const double value = number.shape->asDouble(number.address);
    const Range range = number.range;
    if (number.shape->kind == ValueKind::integer) {
        return value >= range.lowest && value <= range.highest;
    }
    // In the field's own precision, so that a float may equal a bound such as 0.1.
    const auto rounded = [&](double bound) {
        const bool isFloat = number.shape->kind == ValueKind::float32;
        return isFloat ? static_cast<double>(static_cast<float>(bound)) : bound;
    };
    return isFinite(value) && (range.lowest <= Range{}.lowest || value >= rounded(range.lowest)) &&
           (range.highest >= Range{}.highest || value <= rounded(range.highest));
}

WITS_DETAIL_ONCE Result<> validateAny(const AnyValue& value) {
    Result<> result;
    walkParts(value, [&](const AnyValue& part, const FieldPath& path) {
        if (!result || part.shape->asDouble == nullptr || isInRange(part)) return;
        const bool isAngle = part.unit == Unit::radians || part.unit == Unit::radiansPerSecond;
        result = Error{path.text() + " is " + numberText(part.shape->asDouble(part.address)) +
                       ", but must be " + rangeText(part.range) + (isAngle ? " (radians)" : "")};
    });
    return result;
}

} // namespace wits::inline WITS_AXES::detail
