#pragma once

#include <wits/agent/context.hpp>
#include <wits/agent/detail/type_name.hpp>
#include <wits/agent/hit.hpp>
#include <wits/agent/world/clock.hpp>
#include <wits/agent/world/factions.hpp>
#include <wits/agent/world/targets.hpp>
#include <wits/decision/detail/tree_data.hpp>

#include <limits>

// The signals and points that every Brain offers to its tree.

namespace wits::inline WITS_AXES::detail {

inline constexpr std::string_view stockSignals[] = {
    "hour",         "hasTarget",      "seesTarget", "targetDistance",
    "homeDistance", "friendDistance", "health"};
inline constexpr std::string_view stockPoints[] = {"home", "target", "friend"};

/// The value of a signal that has none just now. It fails every check, and scores 0.
inline constexpr float noSignal = std::numeric_limits<float>::quiet_NaN();

/// Hands a field to `visit(name, value)` as a float or an optional point, if it is either.
template <class Visit>
struct PublishedField {
    Visit& visit;

    template <class T>
    void operator()(const char* name, const T& value, Unit unit = {}, Range /*range*/ = {}) const {
        if constexpr (std::is_arithmetic_v<T> || std::is_enum_v<T>) {
            const bool isAngle = unit == Unit::radians || unit == Unit::radiansPerSecond;
            visit(name, static_cast<float>(value) / (isAngle ? fromDegrees(1) : 1.f));
        } else if constexpr (std::is_same_v<T, std::optional<float>>) {
            (*this)(name, value.value_or(noSignal), unit);
        } else if constexpr (std::is_same_v<T, glm::vec3> ||
                             std::is_same_v<T, std::optional<glm::vec3>>) {
            if (unit == Unit::point) visit(name, std::optional<glm::vec3>{value});
        }
    }
};

/// Visits the fields of what a policy publishes, if that lists any.
template <class Policy, class Visit>
void forEachPublishedField([[maybe_unused]] const Policy& policy, [[maybe_unused]] Visit&& visit) {
    if constexpr (requires {
                      requires HasFields<std::remove_cvref_t<decltype(policy.publish())>>;
                  }) {
        auto value = policy.publish();
        value.fields(PublishedField<Visit>{visit});
    }
}

/// The float or the optional point that is published as "Policy.field", by the key of that name.
template <class Value>
std::optional<Value> publishedUnder(std::uint32_t key, const auto& context) {
    std::optional<Value> found;
    forEachPolicyOf(context, [&]<class Policy>(std::string_view /*name*/, const Policy& policy) {
        forEachPublishedField(
            policy, [&]<class T>([[maybe_unused]] const char* name, const T& value) {
                constexpr std::uint32_t prefix = keyOfName(".", keyOfName(typeName<Policy>));
                if constexpr (std::is_same_v<T, Value>) {
                    if (keyOfName(name, prefix) == key) found.emplace(value);
                }
            });
    });
    return found;
}

/// From 0 up to 24, if the world has a clock and that is sound.
template <class World>
std::optional<float> timeOfDay([[maybe_unused]] World& world) {
    if constexpr (HasClock<World>) {
        const float hour = hourOf(world);
        if (isFinite(hour)) return hour - 24 * std::floor(hour / 24);
    }
    return std::nullopt;
}

const Target* nearestFriend([[maybe_unused]] const auto& context) {
    if constexpr (HasTargets<std::remove_reference_t<decltype(context.world)>>) {
        return nearestTarget(targetsOf(context.world), context.body.position,
                             filterFor(context, Allegiance::friendly, TargetFilter{}.range));
    } else {
        return nullptr;
    }
}

/// Empty if no stock signal and nothing that is published has this key.
std::optional<float> measure(std::uint32_t key, const auto& context, const Percept& percept,
                             const glm::vec3& home) {
    const glm::vec3& here = context.body.position;
    const auto distanceTo = [&](const Target* target) {
        return target != nullptr ? distance(here, target->position) : noSignal;
    };
    const HitPoints health = publishedOr(context, HitPoints{});
    switch (key) {
    case keyOfName("hour"): return timeOfDay(context.world).value_or(noSignal);
    case keyOfName("hasTarget"): return percept.target ? 1.f : 0.f;
    case keyOfName("seesTarget"): return percept.target && percept.age == 0.f ? 1.f : 0.f;
    case keyOfName("targetDistance"):
        return distanceTo(percept.target ? &*percept.target : nullptr);
    case keyOfName("homeDistance"): return distance(here, home);
    case keyOfName("friendDistance"): return distanceTo(nearestFriend(context));
    case keyOfName("health"): return health.left / health.full;
    default: return publishedUnder<float>(key, context);
    }
}

} // namespace wits::inline WITS_AXES::detail
