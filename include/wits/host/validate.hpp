#pragma once

#include <wits/agent/policy_order.hpp>
#include <wits/core/detail/compiled.hpp>
#include <wits/core/result.hpp>
#include <wits/host/detail/shape.hpp>

namespace wits::inline WITS_AXES {

namespace detail {

WITS_DETAIL_ONCE Result<> validateAny(const AnyValue& value);

inline Result<> firstMisorder(TypeList<> /*none*/) { return {}; }

template <class Pair, class... Others>
Result<> firstMisorder(TypeList<Pair, Others...> /*pairs*/) {
    return Error{std::string(Pair::policy) + " must be listed after " + std::string(Pair::other)};
}

} // namespace detail

/// Checks a Config, a whole agent or anything else that lists its fields. The error names the first
/// field that is out of range, its value and what is allowed, or two policies of an agent that
/// stand in an order that cannot work.
template <class T>
Result<> validate(const T& value) {
    if constexpr (requires { typename detail::MisordersOf<T>; }) {
        if (Result<> order = detail::firstMisorder(detail::MisordersOf<T>{}); !order) return order;
    }
    return detail::validateAny(detail::erased(value));
}

} // namespace wits::inline WITS_AXES

#ifndef WITS_COMPILED
#include <wits/host/detail/validate_impl.hpp>
#endif
