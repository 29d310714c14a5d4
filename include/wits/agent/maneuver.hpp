#pragma once

#include <wits/core/fields.hpp>

#include <initializer_list>
#include <string_view>

namespace wits::inline WITS_AXES {

/// What a fighter pilot can fly. The first two need no training: every pilot knows them.
enum class Maneuver : std::uint8_t {
    cruise,
    purePursuit,
    leadPursuit,
    lagPursuit,
    highYoYo,
    lowYoYo,
    cornerTurn,
    breakTurn,
    gunsJink,
    scissors,
    barrelRoll,
    immelmann,
    splitS,
    extend,
    breakStalemate,
};

/// The maneuver's name, spelled as in the enum.
constexpr std::string_view nameOf(Maneuver maneuver) {
    switch (maneuver) {
    case Maneuver::purePursuit: return "purePursuit";
    case Maneuver::leadPursuit: return "leadPursuit";
    case Maneuver::lagPursuit: return "lagPursuit";
    case Maneuver::highYoYo: return "highYoYo";
    case Maneuver::lowYoYo: return "lowYoYo";
    case Maneuver::cornerTurn: return "cornerTurn";
    case Maneuver::breakTurn: return "breakTurn";
    case Maneuver::gunsJink: return "gunsJink";
    case Maneuver::scissors: return "scissors";
    case Maneuver::barrelRoll: return "barrelRoll";
    case Maneuver::immelmann: return "immelmann";
    case Maneuver::splitS: return "splitS";
    case Maneuver::extend: return "extend";
    case Maneuver::breakStalemate: return "breakStalemate";
    default: return "cruise";
    }
}

/// The maneuvers that a pilot knows: by default, all.
class Repertoire {
public:
    constexpr Repertoire() = default;

    /// Just these.
    static constexpr Repertoire only(std::initializer_list<Maneuver> maneuvers) {
        Repertoire few;
        few.unknown_ = ~0U;
        for (const Maneuver maneuver : maneuvers) few.add(maneuver);
        return few;
    }

    constexpr bool contains(Maneuver maneuver) const { return (unknown_ & bitOf(maneuver)) == 0; }
    constexpr void add(Maneuver maneuver) { unknown_ &= ~bitOf(maneuver); }
    constexpr void remove(Maneuver maneuver) { unknown_ |= bitOf(maneuver); }

    void fields(auto&& field) { field("unknown", unknown_); }

private:
    static constexpr std::uint32_t bitOf(Maneuver maneuver) {
        return 1U << (static_cast<std::uint32_t>(maneuver) & 31U);
    }

    std::uint32_t unknown_ = 0;
};

/// Tells AirCombat to fly this next, whatever it would have chosen: for a script or a cutscene.
struct FlyManeuver {
    Maneuver maneuver = Maneuver::cruise;
    float duration = 20.f; ///< s at most; a yo-yo, a roll or a half loop ends once it is complete

    void fields(auto&& field) {
        field("maneuver", maneuver);
        field("duration", duration, Unit::seconds);
    }
};

/// How a fight stands.
enum class Posture : std::uint8_t { neutral, offensive, defensive };

} // namespace wits::inline WITS_AXES
