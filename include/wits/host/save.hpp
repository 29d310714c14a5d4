#pragma once

#include <wits/host/validate.hpp>

#include <cstddef>

namespace wits::inline WITS_AXES {

namespace detail {
WITS_DETAIL_ONCE Result<std::vector<std::byte>> saveAny(const AnyValue& value);
/// Reads into `copy`, which starts as a copy of `today`.
WITS_DETAIL_ONCE Result<> loadAny(std::span<const std::byte> bytes, const AnyValue& copy,
                                  const AnyValue& today, const LoadOptions& options);
} // namespace detail

/// An agent, the world's shared state, a vector of them or a struct that lists them as fields, as
/// bytes that any platform and any later version can load. It refuses what `load` would refuse.
template <class T>
Result<std::vector<std::byte>> save(const T& value) {
    return detail::saveAny(detail::erased(value));
}

/// Restores what `save` wrote, even if an agent has since gained or reordered policies. After an
/// error, `value` is untouched.
template <class T>
Result<> load(std::span<const std::byte> bytes, T& value, const LoadOptions& options = {}) {
    T loaded = value;
    Result<> result =
        detail::loadAny(bytes, detail::erased(loaded), detail::erased(value), options);
    if (result) value = std::move(loaded);
    return result;
}

} // namespace wits::inline WITS_AXES

#ifndef WITS_COMPILED
#include <wits/host/detail/save_impl.hpp>
#endif
