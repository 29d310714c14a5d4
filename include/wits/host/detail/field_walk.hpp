#pragma once

#include <wits/agent/detail/policy_traits.hpp>
#include <wits/core/fields.hpp>
#include <wits/core/fixed_vector.hpp>
#include <wits/math/rotation.hpp>

#include <array>
#include <optional>
#include <string>
#include <vector>

namespace wits::inline WITS_AXES::detail {

template <class T>
concept Number = std::is_arithmetic_v<T> || std::is_enum_v<T>;

template <class T>
inline constexpr bool isOptional = false;
template <class T>
inline constexpr bool isOptional<std::optional<T>> = true;

template <class T>
concept List = std::is_array_v<T> || requires(T& list) {
    list.begin();
    list.size();
};

/// glm's own `length()` is not a constant under GLM_FORCE_INTRINSICS.
template <class T>
inline constexpr int componentCount = 0;
template <glm::length_t Count, class T, glm::qualifier Q>
inline constexpr int componentCount<glm::vec<Count, T, Q>> = static_cast<int>(Count);
template <class T, glm::qualifier Q>
inline constexpr int componentCount<glm::qua<T, Q>> = 4;

template <class T>
concept GlmValue = (componentCount<T> > 1);

template <class T>
concept HasPolicies = requires(T& agent, IgnoreField& visit) {
    agent.forEachPolicy(visit);
};

template <class Policy>
concept Stateless = std::is_empty_v<Policy> || sizeof(Policy) == sizeof(Policy::config);

template <class Policy>
void requireFieldList() {
    static_assert(HasFields<Policy> || Stateless<Policy>,
                  "wits: this policy has state, so it needs a `fields` function");
}

/// Checked before the walk goes in, which keeps the compiler's backtrace short.
template <template <class...> class Agent, class... Policies>
void requireFieldLists(const Agent<Policies...>& /*agent*/) {
    (requireFieldList<Policies>(), ...);
}

/// A policy seen as one struct: its config, then its state.
template <class Policy>
struct PolicyFields {
    Policy& policy;

    void fields(auto&& field) {
        if constexpr (requires { policy.config; }) field("config", policy.config);
        if constexpr (HasFields<Policy>) policy.fields(field);
    }
};

/// Calls `visit(name, member, unit, range)` for the direct members of a struct, agent or glm value.
template <class T>
void forEachMember(T& value, auto&& visit, Unit unit = {}, Range range = {}) {
    if constexpr (GlmValue<T>) {
        visit("x", value.x, unit, range);
        visit("y", value.y, unit, range);
        if constexpr (componentCount < T >> 2) visit("z", value.z, unit, range);
        if constexpr (componentCount < T >> 3) visit("w", value.w, unit, range);
    } else {
        static_assert(HasFields<T>, "wits: this type needs a `fields` function");
        const auto field = [&](const char* name, auto& member, Unit itsUnit = {},
                               Range itsRange = {}) { visit(name, member, itsUnit, itsRange); };
        value.fields(field);
        if constexpr (HasPolicies<T>) {
            requireFieldLists(value);
            value.forEachPolicy([&]<class Policy>(const char* name, Policy& policy) {
                PolicyFields<Policy> whole{policy};
                field(name, whole);
            });
        }
    }
}

/// Where a field is, as a chain on the stack. It is spelled out only for an error message.
struct FieldPath {
    const FieldPath* parent = nullptr;
    const char* name = nullptr; ///< null for an item of a list
    std::size_t index = 0;

    std::string text() const {
        if (parent == nullptr) return {};
        const std::string start = parent->text();
        if (name == nullptr) return start + "[" + std::to_string(index) + "]";
        return start.empty() ? std::string(name) : start + "." + name;
    }
};

struct FieldInfo {
    FieldPath path{};
    Unit unit = Unit::none;
    Range range{};
};

/// Calls `visit(part, info)` for `value` and all that is inside it, each whole before its parts.
template <class T>
void walkFields(T& value, auto& visit, const FieldInfo& info = {}) {
    visit(value, info);
    if constexpr (isOptional<T>) {
        if (value) walkFields(*value, visit, info);
    } else if constexpr (List<T>) {
        std::size_t index = 0;
        for (auto& item : value) {
            walkFields(item, visit, {{&info.path, nullptr, index++}, info.unit, info.range});
        }
    } else if constexpr (!Number<T>) {
        const auto walkMember = [&](const char* name, auto& member, Unit unit, Range range) {
            walkFields(member, visit, {{&info.path, name}, unit, range});
        };
        forEachMember(value, walkMember, info.unit, info.range);
    }
}

/// Field lists are written once, for reading and writing alike; readers promise not to write.
template <class T>
T& forReading(const T& value) {
    return const_cast<T&>(value);
}

/// A number as 64 bits that are the same on every platform.
template <Number T>
std::uint64_t bitsOf(T value) {
    if constexpr (std::is_same_v<T, float>) return std::bit_cast<std::uint32_t>(value);
    else if constexpr (std::is_same_v<T, double>) return std::bit_cast<std::uint64_t>(value);
    else return static_cast<std::uint64_t>(value);
}

template <Number T>
T fromBits(std::uint64_t bits) {
    if constexpr (std::is_same_v<T, float>)
        return std::bit_cast<T>(static_cast<std::uint32_t>(bits));
    else if constexpr (std::is_same_v<T, double>) return std::bit_cast<T>(bits);
    else return static_cast<T>(bits);
}

template <Number T>
double asDouble(T value) {
    if constexpr (std::is_enum_v<T>) return asDouble(static_cast<std::underlying_type_t<T>>(value));
    else return static_cast<double>(value);
}

} // namespace wits::inline WITS_AXES::detail
