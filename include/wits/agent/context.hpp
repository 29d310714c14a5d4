#pragma once

#include <wits/agent/body.hpp>
#include <wits/agent/detail/policy_traits.hpp>
#include <wits/agent/detail/type_name.hpp>
#include <wits/agent/intent.hpp>
#include <wits/agent/motor_limits.hpp>
#include <wits/agent/percept.hpp>
#include <wits/core/random.hpp>
#include <wits/core/state_machine.hpp>
#include <wits/core/timers.hpp>

namespace wits::inline WITS_AXES {

/// What a policy's `receive` answers: whether the policies after it get the message too.
enum class Delivery : std::uint8_t {
    passOn,   ///< they do
    consumed, ///< they do not
};

namespace detail {

/// What a policy sees of its agent outside a tick, in `receive` and `draw`.
template <class PolicySlots>
struct View {
    const Body& body;
    const Percept& percept;
    const Intent& intent;
    std::uint64_t id;
    Team team;
    const PolicySlots& policies;
};

template <class Policy, class... Policies>
constexpr std::uint8_t placeAmong(const Slots<Policies...>& /*slots*/) {
    return static_cast<std::uint8_t>(indexOf<Policy, Policies...>());
}

/// What a policy sees during a tick.
template <class Policy, class World, class PolicySlots, class Queue>
struct Context {
    World& world;
    const Body& body;
    float deltaTime; ///< s, above zero and at most `longestStep`
    Random& random;
    std::uint64_t id;
    Team team;
    /// For `decide`: it was overruled in the last tick, so nothing that this one
    /// proposed was carried out.
    bool wasOverruled;
    /// For `decide`: how this policy's last destination went; `none` if it was not in charge.
    Progress progress;

    const PolicySlots& policies;
    Queue& queue;
    std::string_view& reason;

    /// Hands an event to the host once the tick is over, whether or not this policy is in charge.
    template <class Event>
    void emit(const Event& event) const {
        static_assert(isListed<Event, typename EventsOf<Policy>::Type>,
                      "wits: a policy must list this event in `using Events = EventList<...>`");
        queue.push(event);
    }

    /// For `decide`: the same, but only if what it proposes in this tick is carried out.
    template <class Event>
    void emitUnlessOverruled(const Event& event) const {
        static_assert(Decides<Policy> && isListed<Event, typename EventsOf<Policy>::Type>,
                      "wits: a `decide` policy must list this event in its `Events`");
        queue.push(event, placeAmong<Policy>(policies));
    }

    /// Says why this policy changes state, takes over or lets go. The text must outlive the tick.
    void explain(std::string_view why) const { reason = why; }

    /// Changes state and says why.
    template <class State>
    void change(StateMachine<State>& machine, State next, std::string_view why,
                float headStart = 0.f) const {
        machine.change(next, headStart);
        explain(why);
    }

    /// The same for a plain enum, in a policy that has no use for a StateMachine's clock.
    template <class State>
    void change(State& state, State next, std::string_view why) const {
        state = next;
        explain(why);
    }
};

template <class T>
inline constexpr bool isContext = false;
template <class... Parts>
inline constexpr bool isContext<Context<Parts...>> = true;

/// Tells a Context from a world, for a function that takes either.
template <class T>
concept PolicyContext = isContext<std::remove_const_t<T>>;

template <class Value, class PolicySlots>
inline constexpr bool hasPublisher = false;
template <class Value, class... Policies>
inline constexpr bool hasPublisher<Value, Slots<Policies...>> = (Publishes<Policies, Value> || ...);

template <class Value, class Policy>
void takePublished([[maybe_unused]] const Slot<Policy>& slot, [[maybe_unused]] Value& value) {
    if constexpr (Publishes<Policy, Value>) value = slot.policy.publish();
}

template <class Value, class... Policies>
Value lastPublished(const Slots<Policies...>& slots, Value value) {
    (takePublished<Value, Policies>(slots, value), ...);
    return value;
}

template <class... Policies>
void forEachSlot([[maybe_unused]] const Slots<Policies...>& slots, [[maybe_unused]] auto& visit) {
    (visit(typeName<Policies>, static_cast<const Slot<Policies>&>(slots).policy), ...);
}

template <class... Policies>
constexpr bool hasMotor(const Slots<Policies...>& /*slots*/) {
    return ((Publishes<Policies, MotorLimits> && !LeavesBodyToHost<Policies>) || ...);
}

} // namespace detail

/// Seconds by which the targets are ahead of the body. They stand at the tick's end, where a motor
/// has yet to bring the body; a host that moves it has done so already.
float bodyLag(const auto& context) {
    return detail::hasMotor(context.policies) ? context.deltaTime : 0.f;
}

/// Calls `visit(name, policy)` for each policy of this agent in order, to read it.
void forEachPolicyOf(const auto& context, auto&& visit) {
    detail::forEachSlot(context.policies, visit);
}

/// What another policy of this agent returns from `publish()`, or `otherwise` if none does.
template <class Value>
Value publishedOr(const auto& context, const Value& otherwise) {
    return detail::lastPublished(context.policies, otherwise);
}

/// What another policy of this agent returns from `publish()`.
template <class Value>
Value published(const auto& context) {
    static_assert(detail::hasPublisher<Value, std::remove_cvref_t<decltype(context.policies)>>,
                  "wits: no policy of this agent publishes this value (for MotorLimits, add a "
                  "motor, or HostMotor if the host moves the body)");
    return publishedOr(context, Value{});
}

namespace detail {

/// False for an emplacement, which has no motor.
bool canTurn(const auto& context) {
    return publishedOr(context, MotorLimits{.turnRate = 0.f}).turnRate > 0.f;
}

} // namespace detail

} // namespace wits::inline WITS_AXES
