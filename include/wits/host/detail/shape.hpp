#pragma once

#include <wits/agent/body.hpp>
#include <wits/core/detail/function_view.hpp>
#include <wits/host/detail/field_walk.hpp>
#include <wits/host/load_options.hpp>

#include <span>

// Type erasure for field lists. Each type gets one table of functions, its Shape, so that the code
// which checks, writes and reads values is no template and is compiled once.

namespace wits::inline WITS_AXES::detail {

/// These numbers are in users' saves: they never change.
enum class ValueKind : std::uint8_t {
    integer = 1,
    float32,
    float64,
    optional,
    list,
    record,
    agent,
    string
};

struct Shape;

/// A value of any type that a field list may hold.
struct AnyValue {
    void* address = nullptr;
    const Shape* shape = nullptr;
    Unit unit = Unit::none;
    Range range{};
};

/// The name is null for an item of a list, or the value in an optional.
using PartVisitor = FunctionView<void(const char* name, const AnyValue& part)>;

/// What a load needs to know of an agent besides its fields.
struct AgentShape {
    std::uint64_t (*idOf)(const void* agent);
    void (*forEachPolicyName)(const void* agent, FunctionView<void(const char*)> visit);
    /// Fills in what the save did not bring. `today` is the same agent in the running game, or
    /// null; `isSaved(n)` says whether the save held its policy number n.
    void (*complete)(void* agent, const void* today, FunctionView<bool(std::size_t)> isSaved,
                     const LoadOptions& options);
};

/// Functions that mean nothing for a kind are null.
struct Shape {
    ValueKind kind = ValueKind::record;

    std::uint64_t (*bits)(const void* number) = nullptr;
    double (*asDouble)(const void* number) = nullptr;
    bool (*setBits)(void* number, std::uint64_t bits) = nullptr; ///< false if they do not fit

    void (*forEachPart)(const AnyValue& whole, PartVisitor visit) = nullptr;

    void (*clear)(void* container) = nullptr;
    /// Appends a default item and returns it, or one with no address if there is no room.
    AnyValue (*append)(const AnyValue& container) = nullptr;

    /// Calls `read`, and then the value's own `reconcile` with what it held before.
    void (*reconciling)(void* value, FunctionView<void()> read, const LoadOptions&) = nullptr;
    const AgentShape* agent = nullptr;
};

template <class T>
const Shape& shapeOf();

template <class T>
AnyValue erased(const T& value, Unit unit = {}, Range range = {}) {
    return {const_cast<T*>(&value), &shapeOf<T>(), unit, range};
}

template <Number T>
constexpr Shape numberShape() {
    return {.kind = std::is_same_v<T, float>    ? ValueKind::float32
                    : std::is_same_v<T, double> ? ValueKind::float64
                                                : ValueKind::integer,
            .bits = [](const void* number) { return bitsOf(*static_cast<const T*>(number)); },
            .asDouble = [](const void* number) { return asDouble(*static_cast<const T*>(number)); },
            .setBits =
                [](void* number, std::uint64_t bits) {
                    return bitsOf(*static_cast<T*>(number) = fromBits<T>(bits)) == bits;
                }};
}

template <class T>
void forEachPart(const AnyValue& whole, PartVisitor visit) {
    T& value = *static_cast<T*>(whole.address);
    if constexpr (isOptional<T>) {
        if (value) visit(nullptr, erased(*value, whole.unit, whole.range));
    } else if constexpr (List<T>) {
        for (auto& item : value) visit(nullptr, erased(item, whole.unit, whole.range));
    } else {
        const auto visitMember = [&](const char* name, auto& member, Unit unit, Range range) {
            visit(name, erased(member, unit, range));
        };
        forEachMember(value, visitMember, whole.unit, whole.range);
    }
}

template <class T, class Item = typename T::value_type>
concept TakesItems = isOptional<T> || requires(T& items, Item item) {
    items.push_back(std::move(item));
} || requires(T& items, Item item) {
    items.push(item);
};

/// It tries to make an item rather than ask the standard trait, which in Clang stays false for a
/// nested struct that an optional named before the outer class was complete.
template <class T>
concept Growable = requires(typename T::value_type& item) {
    item = typename T::value_type{};
}
&&TakesItems<T>;

template <Growable T>
AnyValue append(const AnyValue& container) {
    T& items = *static_cast<T*>(container.address);
    using Item = typename T::value_type;
    if constexpr (isOptional<T>) {
        if (!items) items = Item{};
        return erased(*items, container.unit, container.range);
    } else {
        if constexpr (requires { items.push_back(Item{}); }) items.push_back(Item{});
        else if (!items.push(Item{})) return {};
        return erased(*std::prev(items.end()), container.unit, container.range);
    }
}

/// A policy that is newer than the save is taken from today's agent, or else started afresh.
template <class Agent>
void completeAgent(void* loaded, const void* today, FunctionView<bool(std::size_t)> isSaved,
                   const LoadOptions& options) {
    Agent& agent = *static_cast<Agent*>(loaded);
    const auto* current = static_cast<const Agent*>(today);
    const Spawn spawn{.id = agent.id(), .body = agent.body, .team = agent.team()};
    std::size_t index = 0;
    agent.forEachPolicy([&]<class Policy>(const char* /*name*/, Policy& policy) {
        if (isSaved(index++)) {
            if constexpr (requires { policy.config = policy.config; }) {
                if (current != nullptr && options.keepSettings)
                    policy.config = current->template get<Policy>().config;
            }
        } else if (current != nullptr && current->id() == agent.id()) {
            policy = current->template get<Policy>();
        } else if constexpr (requires { policy.start(spawn); }) {
            policy.start(spawn);
        }
    });
}

template <class Agent>
inline constexpr AgentShape agentShape{
    [](const void* agent) { return static_cast<const Agent*>(agent)->id(); },
    [](const void* agent, FunctionView<void(const char*)> visit) {
        static_cast<const Agent*>(agent)->forEachPolicy(
            [&](const char* name, const auto& /*policy*/) { visit(name); });
    },
    completeAgent<Agent>};

template <class T>
constexpr Shape compoundShape() {
    Shape shape{.kind = isOptional<T> ? ValueKind::optional
                        : List<T>     ? ValueKind::list
                                      : ValueKind::record,
                .forEachPart = forEachPart<T>};
    if constexpr (Growable<T>) {
        shape.clear = [](void* container) {
            if constexpr (isOptional<T>) static_cast<T*>(container)->reset();
            else static_cast<T*>(container)->clear();
        };
        shape.append = append<T>;
    } else if constexpr (HasPolicies<T>) {
        shape.kind = ValueKind::agent;
        shape.agent = &agentShape<T>;
    } else if constexpr (requires(T & value) { value.reconcile(value, LoadOptions{}); }) {
        shape.reconciling = [](void* address, FunctionView<void()> read,
                               const LoadOptions& options) {
            T& value = *static_cast<T*>(address);
            const T before = value;
            read();
            value.reconcile(before, options);
        };
    }
    return shape;
}

/// A string is one value, with no parts. It can still be read from a list of letters.
constexpr Shape stringShape(Shape asList) {
    asList.kind = ValueKind::string;
    asList.forEachPart = nullptr;
    return asList;
}

template <class T>
const Shape& shapeOf() {
    static constexpr Shape shape = [] {
        if constexpr (Number<T>) return numberShape<T>();
        else if constexpr (std::is_same_v<T, std::string>) return stringShape(compoundShape<T>());
        else return compoundShape<T>();
    }();
    return shape;
}

/// Calls `visit(part, path)` for a value and all that is inside it, each whole before its parts.
inline void walkParts(const AnyValue& value,
                      FunctionView<void(const AnyValue&, const FieldPath&)> visit,
                      const FieldPath& path = {}) {
    visit(value, path);
    if (value.shape->forEachPart == nullptr) return;
    std::size_t index = 0;
    value.shape->forEachPart(value, [&](const char* name, const AnyValue& part) {
        const bool isInOptional = value.shape->kind == ValueKind::optional;
        walkParts(part, visit, isInOptional ? path : FieldPath{&path, name, index++});
    });
}

} // namespace wits::inline WITS_AXES::detail
