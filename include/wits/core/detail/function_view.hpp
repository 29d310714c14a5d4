#pragma once

#include <wits/core/namespace.hpp>

#include <type_traits>

namespace wits::inline WITS_AXES::detail {

template <class Signature>
class FunctionView;

/// A reference to any callable, for a parameter of a function that should not be a template.
template <class Return, class... Arguments>
class FunctionView<Return(Arguments...)> {
public:
    template <class Callable>
    requires std::is_invocable_r_v<Return, const Callable&, Arguments...>
    FunctionView(const Callable& callable)
        : callable_(&callable), call_([](const void* target, Arguments... arguments) -> Return {
              return (*static_cast<const Callable*>(target))(arguments...);
          }) {}

    Return operator()(Arguments... arguments) const { return call_(callable_, arguments...); }

private:
    const void* callable_;
    Return (*call_)(const void*, Arguments...);
};

} // namespace wits::inline WITS_AXES::detail
