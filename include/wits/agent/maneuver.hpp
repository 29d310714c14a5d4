#pragma once

#include <wits/core/fields.hpp>

#include <initializer_list>
#include <string_view>

namespace wits::inline WITS_AXES {

/// What a fighter pilot can fly. The first two need no training: every pilot knows them.
enum class Maneuver : std::uint8_t {
    cruise,         ///< level, at corner speed
    purePursuit,    ///< nose on the foe
    leadPursuit,    ///< nose where a shot would meet the foe
    lagPursuit,     ///< nose behind the foe
    highYoYo,       ///< up out of the foe's plane, and down again
    lowYoYo,        ///< down across the foe's turn
    cornerTurn,     ///< a turn that holds corner speed
    breakTurn,      ///< hard across the attacker's nose
    gunsJink,       ///< short pulls out of the attacker's plane
    scissors,       ///< slow weaves across the foe's track
    barrelRoll,     ///< a corkscrew at idle
    immelmann,      ///< half a loop up, then a roll upright
    splitS,         ///< a roll over, then half a loop down
    extend,         ///< a straight, shallow dive, to regain energy
    breakStalemate, ///< a spiral, up or down
    zoomClimb,      ///< straight and steeply up, to store speed as height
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
    case Maneuver::zoomClimb: return "zoomClimb";
    default: return "cruise";
    }
}

/// The maneuvers that a pilot knows: by default, all.
class Repertoire {
public:
    /// All of them.
    constexpr Repertoire() = default;

    /// Just these.
    static constexpr Repertoire only(std::initializer_list<Maneuver> maneuvers) {
        Repertoire few;
        few.unknown_ = ~0U;
        for (const Maneuver maneuver : maneuvers) few.add(maneuver);
        return few;
    }

    /// Whether the pilot knows it.
    constexpr bool contains(Maneuver maneuver) const { return (unknown_ & bitOf(maneuver)) == 0; }

    /// Teaches it.
    constexpr void add(Maneuver maneuver) { unknown_ &= ~bitOf(maneuver); }

    /// Takes it away.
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
    Maneuver maneuver = Maneuver::cruise; ///< what to fly
    float duration = 20.f; ///< s at most; a yo-yo, a roll or a half loop ends once it is complete

    void fields(auto&& field) {
        field("maneuver", maneuver);
        field("duration", duration, Unit::seconds);
    }
};

/// How a fight stands.
enum class Posture : std::uint8_t {
    neutral,   ///< neither has the edge
    offensive, ///< this pilot has it
    defensive, ///< the foe has it
};

} // namespace wits::inline WITS_AXES
