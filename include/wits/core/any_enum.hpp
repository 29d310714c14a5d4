#pragma once

#include <wits/core/fields.hpp>

#include <type_traits>

namespace wits::inline WITS_AXES {

/// One value, from 0 to 65,534, of an enum of the game's own, or none. It keeps the number but not
/// the type, so use one enum for each purpose.
///
///     intent.stance = Stance::crouch;
///     if (agent.intent().stance == Stance::crouch) playCrouch();
class AnyEnum {
public:
    /// Holds none.
    constexpr AnyEnum() = default;

    /// Holds this value.
    template <class Enum>
    requires std::is_enum_v<Enum>
    constexpr AnyEnum(Enum value)
        : code_(static_cast<std::uint16_t>(static_cast<std::uint16_t>(value) + 1)) {}

    /// Whether it holds a value.
    constexpr explicit operator bool() const { return code_ != 0; }

    /// The value, or `otherwise` if there is none.
    template <class Enum>
    requires std::is_enum_v<Enum>
    constexpr Enum valueOr(Enum otherwise) const {
        return code_ != 0 ? static_cast<Enum>(code_ - 1) : otherwise;
    }

    /// Also compares with a value of the enum.
    constexpr bool operator==(const AnyEnum&) const = default;

    void fields(auto&& field) { field("code", code_); }

private:
    std::uint16_t code_ = 0; // one more than the value
};

} // namespace wits::inline WITS_AXES
