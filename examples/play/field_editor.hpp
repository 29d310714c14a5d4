#pragma once

#include <wits/core/enum_names.hpp>
#include <wits/core/fields.hpp>
#include <wits/math/vector.hpp>

#include <imgui.h>

#include <optional>
#include <type_traits>

namespace play {

/// A number in its unit, kept within its range. Angles are shown in degrees.
void editNumber(const char* name, double& value, wits::Unit unit, wits::Range range, bool isWhole);

/// A list to pick from, which leaves out empty names. Returns the place of the choice.
std::size_t chooseName(const char* label, std::size_t chosen,
                       std::span<const std::string_view> names);

/// Hand one to any `fields` function, and it makes a Dear ImGui widget for each field. It knows no
/// policy by name, so the game's own policies get their widgets too.
struct FieldEditor {
    template <class T>
    void operator()(const char* name, T& value, wits::Unit unit = {},
                    wits::Range range = {}) const {
        if constexpr (std::is_same_v<T, bool>) {
            ImGui::Checkbox(name, &value);
        } else if constexpr (std::is_enum_v<T>) {
            auto number = static_cast<std::underlying_type_t<T>>(value);
            const std::span<const std::string_view> names = wits::enumNames<T>();
            if (names.empty()) (*this)(name, number, unit, range);
            else
                number = static_cast<decltype(number)>(
                    chooseName(name, static_cast<std::size_t>(number), names));
            value = static_cast<T>(number);
        } else if constexpr (std::is_arithmetic_v<T>) {
            editArithmetic(name, value, unit, range);
        } else if constexpr (std::is_same_v<T, glm::vec3>) {
            editVector(name, value, range);
        } else if (ImGui::TreeNode(name)) {
            editParts(value, unit, range);
            ImGui::TreePop();
        }
    }

private:
    template <class T>
    static void editArithmetic(const char* name, T& value, wits::Unit unit, wits::Range range) {
        if constexpr (std::is_integral_v<T>) {
            constexpr auto highest = static_cast<std::make_unsigned_t<T>>(-1) / 2;
            range.lowest = wits::greater(range.lowest, std::is_signed_v<T> ? -1.0 * highest : 0.0);
            range.highest = wits::lesser(range.highest, static_cast<double>(highest));
        }
        auto number = static_cast<double>(value);
        editNumber(name, number, unit, range, std::is_integral_v<T>);
        if (number != static_cast<double>(value)) value = static_cast<T>(number);
    }

    static void editVector(const char* name, glm::vec3& value, wits::Range range);

    void editParts(wits::HasFields auto& value, wits::Unit /*unit*/, wits::Range /*range*/) const {
        value.fields(*this);
    }

    template <class T>
    void editParts(std::optional<T>& value, wits::Unit unit, wits::Range range) const {
        bool isSet = value.has_value();
        if (ImGui::Checkbox("set", &isSet)) value = isSet ? std::optional{T{}} : std::nullopt;
        if (value) (*this)("value", *value, unit, range);
    }

    void editParts(auto& list, wits::Unit unit, wits::Range range) const {
        for (int index = 0; auto& item : list) {
            ImGui::PushID(index++);
            (*this)("", item, unit, range);
            ImGui::PopID();
        }
    }
};

/// A section for the settings of each of an agent's policies.
void editSettings(auto& agent) {
    agent.forEachPolicy([](const char* name, auto& policy) {
        if constexpr (requires { policy.config; }) FieldEditor{}(name, policy.config);
    });
}

} // namespace play
