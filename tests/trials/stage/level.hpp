#pragma once

#include <wits/core/random.hpp>
#include <wits/nav/nav_mesh.hpp>
#include <wits/steering/arena.hpp>

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace trials {

/// Where a trial is played, which decides who may be cast in it.
enum class Realm : std::uint8_t {
    ground, ///< on a navmesh
    arena,  ///< in the Fighter's box of air
    sky,    ///< at the scale of real aircraft
};

inline constexpr wits::Keys castKey = 1; ///< held by all who work doors
inline constexpr wits::Keys hostKey = 2; ///< held by nobody

/// How the host keeps a door. A gate is one that it opens and locks on a timer.
struct DoorPlan {
    wits::DoorState state{}; ///< for a gate, the state between openings
    float openTime = 0.f;    ///< s; 0 unless it is a gate
    float lockedTime = 0.f;  ///< s

    bool isGate() const { return openTime > 0.f; }
};

struct Level {
    std::string name{};
    Realm realm = Realm::ground;
    std::optional<wits::NavMesh> mesh{};
    /// What rays may cross, as a host's physics would have it. Without it they follow `mesh`.
    std::optional<wits::NavMesh> sightMesh{};
    std::shared_ptr<const Level> later{}; ///< the same with walls knocked through, to swap in
    std::vector<DoorPlan> doors{};
    std::vector<glm::vec3> spots{}; ///< drawn places in the part where the action is
    wits::Arena airspace{};         ///< off the ground
    float pace = 1.f;               ///< multiplies the speeds and distances of extras
    float duration = 75.f;          ///< s

    glm::vec3 anySpot(wits::Random& random) const {
        return spots[random.below(static_cast<std::uint32_t>(spots.size()))];
    }
};

/// A level of any kind. Where a real one is drawn and its file is missing, a built one stands in.
Level drawLevel(wits::Random& random);

/// Level ground, 40 m square.
Level drawField(wits::Random& random);

/// A neighbourhood of one of the maps under WITS_DATA_DIR, if that is there.
std::optional<Level> drawRealLevel(wits::Random& random);

/// Points spread evenly over a mesh, whether or not they are joined.
std::vector<glm::vec3> scatterOver(const wits::NavMesh& mesh, std::size_t count,
                                   wits::Random& random);

} // namespace trials
