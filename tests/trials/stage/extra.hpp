#pragma once

#include <wits/core/random.hpp>
#include <wits/nav/route.hpp>
#include <wits/search/target.hpp>

#include <string_view>
#include <vector>

namespace trials {

struct Stage;

inline constexpr wits::Team castTeam = 0;
inline constexpr wits::Team enemyTeam = 1;

enum class Habit : std::uint8_t {
    still,
    walking,    ///< from spot to spot
    fleeing,    ///< from whichever of the cast comes near
    circling,   ///< round the nearest of the cast, or round where it started
    hiding,     ///< out of sight and back into it, by turns
    outOfReach, ///< still, and high in the air or beyond the arena
    dying,      ///< walking, until its time is up; then it stays listed as a corpse
};

std::string_view nameOf(Habit habit);

/// A body that the host moves by script: an enemy, or a bystander on the cast's team. It yields to
/// nobody.
class Extra {
public:
    wits::Target target{}; ///< as it truly is
    Habit habit = Habit::still;
    float speed = 1.4f;       ///< m/s
    float deathTime = 0.f;    ///< s, for one that is dying
    bool strikesBack = false; ///< at those who come within arm's length
    float bittenAt = -1.f;    ///< s, when it was last bitten

    /// Moves it on by a frame.
    void play(Stage& stage);

    /// For when the ground has changed.
    void forgetWay() {
        corners_.clear();
        polygon_ = 0;
    }

    bool isLiveEnemy() const { return target.team != castTeam && !target.isDead; }

private:
    void plan(Stage& stage);
    void headFor(const glm::vec3& place, Stage& stage);
    void advance(Stage& stage);
    void strike(Stage& stage);
    glm::vec3 nextOnCircle(Stage& stage);
    glm::vec3 nextHideout(Stage& stage);

    std::vector<glm::vec3> corners_{}; // the last is the next
    std::uint64_t polygon_ = 0;
    std::optional<glm::vec3> pivot_{};
    float pause_ = 0.f;      // s to stand once the corners have run out
    float nextStrike_ = 0.f; // s
    bool isHidden_ = false;
};

/// Near a bend of a way that somebody may take: a wall's corner, a door or the end of a ladder.
glm::vec3 drawBottleneck(Stage& stage, wits::Random& random);

/// Adds 1 to 10 enemies, and in some trials bystanders where they are most in the way.
void drawExtras(Stage& stage, wits::Random& random);

} // namespace trials
