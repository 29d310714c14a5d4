#pragma once

#include "../stage/stage.hpp"
#include "../stage/tuning.hpp"

#include <wits/agent/body.hpp>

namespace trials {

/// What a character is made from.
struct Casting {
    Stage& stage;
    wits::Random& random;
    Tuning& tuning; ///< shared by all of its group
    wits::Spawn spawn{};
    std::optional<glm::vec3> rally{}; ///< a place that the whole group makes for, if any
};

/// A kind of character.
struct Role {
    std::string_view name;
    Realm realm;
    std::uint32_t weight; ///< how often it is drawn, against the others of its realm
    std::unique_ptr<Character> (*make)(const Casting&);
    bool mayBeWide = false; ///< its other settings suit a body of any width
    /// In place of a weight: the chance that it stands in for the role that was drawn. Adding such
    /// a role leaves every scene without it as it was.
    float share = 0.f;
};

std::vector<Role> guardRoles();
std::vector<Role> soldierRoles();
std::vector<Role> fighterRoles();
std::vector<Role> civilianRoles();
std::vector<Role> flyerRoles();
std::vector<Role> townRoles();

/// Adds 1 to 50 characters, in up to three groups of a kind.
void drawCast(Stage& stage, wits::Random& random);

} // namespace trials
