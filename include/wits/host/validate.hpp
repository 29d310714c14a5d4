#pragma once

#include <wits/core/detail/compiled.hpp>
#include <wits/core/result.hpp>
#include <wits/host/detail/shape.hpp>

namespace wits::inline WITS_AXES {

namespace detail {
WITS_DETAIL_ONCE Result<> validateAny(const AnyValue& value);
}

/// Checks a Config, a whole agent or anything else that lists its fields. The error names the first
/// field that is out of range, its value and what is allowed.
template <class T>
Result<> validate(const T& value) {
    return detail::validateAny(detail::erased(value));
}

} // namespace wits::inline WITS_AXES

#ifndef WITS_COMPILED
#include <wits/host/detail/validate_impl.hpp>
#endif
