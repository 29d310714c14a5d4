#pragma once

#include <wits/agent/events.hpp>

#include <cstddef>
#include <type_traits>

namespace wits::inline WITS_AXES::detail {

struct StageNames {
    int sense, decide, steer, act;
};

/// A name is ambiguous here exactly when the policy declares it too. Looking for the name rather
/// than for a valid call turns a wrong signature into an error, not into a stage that never runs.
template <class Policy>
struct StageProbe : Policy, StageNames {};

template <class Policy>
concept Senses = !requires {
    &StageProbe<Policy>::sense;
};
template <class Policy>
concept Decides = !requires {
    &StageProbe<Policy>::decide;
};
template <class Policy>
concept Steers = !requires {
    &StageProbe<Policy>::steer;
};
template <class Policy>
concept Acts = !requires {
    &StageProbe<Policy>::act;
};

/// Safe to copy as bytes. Under GLM_FORCE_CTOR_INIT glm 0.9.9 writes out its copy constructors,
/// which do just that, so there the lack of a destructor must do as a sign.
template <class T>
concept PlainValue = std::is_trivially_copyable_v<T> ||
    (!std::is_trivially_copyable_v<glm::vec3> && std::is_trivially_destructible_v<T>);

template <class Policy>
constexpr bool isValidPolicy() {
    constexpr int stages = Senses<Policy> + Decides<Policy> + Steers<Policy> + Acts<Policy>;
    static_assert(stages == 1,
                  "wits: this policy needs exactly one function named sense, decide, steer or act");
    static_assert(PlainValue<Policy>,
                  "wits: this policy must be a plain value, with no heap memory");
    return true;
}

/// Binds to any reference to T, but not to a T taken by value.
template <class T>
struct OnlyByReference {
    operator T&() const;
    operator T() const = delete;
};

/// Whether the policy's one stage function can be called with these arguments.
template <class Policy, class... Arguments>
concept Takes = requires(Policy& policy, Arguments&&... arguments) {
    policy.sense(static_cast<Arguments&&>(arguments)...);
}
|| requires(Policy& policy, Arguments&&... arguments) {
    policy.decide(static_cast<Arguments&&>(arguments)...);
}
|| requires(Policy& policy, Arguments&&... arguments) {
    policy.steer(static_cast<Arguments&&>(arguments)...);
}
|| requires(Policy& policy, Arguments&&... arguments) {
    policy.act(static_cast<Arguments&&>(arguments)...);
};

/// A stage function that took its output by value would compile, and write to a copy.
template <class Policy, class Output, class... Inputs>
concept Writes = Takes<Policy, const Inputs&..., Output&> &&
    (!Takes<Policy, const Inputs&..., Output> ||
     Takes<Policy, const Inputs&..., OnlyByReference<Output>>);

template <class Policy>
struct Slot {
    Policy policy{};
};

template <class Policy>
struct NoSlot {};

template <class Policy, bool isWide>
using SlotIf = std::conditional_t<(alignof(Policy) > 4) == isWide, Slot<Policy>, NoSlot<Policy>>;

/// A tuple looked up by type, without the compile time of <tuple>. Widely aligned policies come
/// first, so that no padding lies between any two.
template <class... Policies>
struct Slots : SlotIf<Policies, true>..., SlotIf<Policies, false>... {};

template <class Policy, class Value>
concept Publishes = requires(const Policy& policy) {
    requires std::is_convertible_v<decltype(policy.publish()), Value>;
};

template <class Policy>
concept Chooses = Policy::choosesAmongProposals;

template <class Policy>
concept LeavesBodyToHost = Policy::leavesBodyToHost;

template <class Policy, class Other>
concept SharesConfig = std::is_class_v<decltype(Policy::config)> &&
    std::is_same_v<decltype(Policy::config), decltype(Other::config)>;

template <class Policy>
struct EventsOf {
    using Type = EventList<>;
};

template <class Policy>
requires requires { typename Policy::Events; }
struct EventsOf<Policy> {
    using Type = typename Policy::Events;
};

template <class... Policies>
using AllEvents = Joined<EventList<StateChanged>, typename EventsOf<Policies>::Type...>;

} // namespace wits::inline WITS_AXES::detail
