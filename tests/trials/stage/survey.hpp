#pragma once

#include "../cast/abilities.hpp"
#include "ground.hpp"
#include "level.hpp"

#include <wits/search/target.hpp>

#include <map>

namespace trials {

/// The shortest way between two points, or as far along it as one can get.
struct Way {
    bool isComplete = false;
    float length = 0.f; ///< m, as seen from above
    float delay = 0.f;  ///< s that its doors and links may take besides
    float size = 0.f;   ///< of the walker that it is for, as in Ways
    glm::vec3 start{0.f};
    std::vector<wits::Corner> corners{};

    float timeAt(float speed) const { return length / speed + delay; }
};

/// What to assume of the doors that a walker cannot open, but the host or others may.
enum class Gates : std::uint8_t { locked, open };

/// Knows where one can walk in a level. It shares nothing with the characters but the mesh.
class Survey {
public:
    explicit Survey(const Level& level);

    /// Takes note of a change to the ground.
    void follow(const wits::NavMesh& mesh, const wits::Blockers& blockers);

    Way wayBetween(const glm::vec3& from, const glm::vec3& to, Ways ways,
                   Gates gates = Gates::locked);

    /// The floor under the end of a short, level step.
    wits::SurfacePoint step(const wits::SurfacePoint& from, const glm::vec3& to, float size = 0.f);

    /// The nearest floor within `reach`.
    std::optional<glm::vec3> floorNear(const glm::vec3& point, float reach, float size = 0.f);

    /// Whether a walker of this radius has room to get round each of the bodies along a way.
    bool isPassable(const Way& way, float radius, std::span<const wits::Target> bodies);

private:
    struct Obstacles;

    std::vector<wits::SurfacePoint> footsteps(const Way& way);
    bool findsWayRound(const wits::SurfacePoint& from, const glm::vec3& to, const Obstacles&);

    wits::MeshNavigator& navigatorFor(float size);

    std::optional<wits::NavMesh> mesh_;
    wits::Blockers blockers_;
    std::map<float, Ground> grounds_; // by size, each made when it is first asked for
    wits::MeshNavigator openGround_;
    std::vector<wits::DoorState> gatesLocked_;
    std::vector<wits::DoorState> gatesOpen_;
};

} // namespace trials
