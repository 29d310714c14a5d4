#pragma once

#include "abilities.hpp"

#include <wits/agent/events.hpp>
#include <wits/agent/hit.hpp>
#include <wits/agent/intent.hpp>
#include <wits/agent/percept.hpp>

#include <string>
#include <vector>

namespace wits::inline WITS_AXES {
class Recorder;
class Watchdog;
}

namespace trials {

class World;

/// What a character's events said in one frame.
struct Deeds {
    std::optional<wits::StateChanged> change{};
    std::optional<wits::Fired> shot{};
    std::optional<std::uint64_t> bitten{}; ///< the victim's id
    bool launched = false;                 ///< a missile
    int eventCount = 0;                    ///< of any kind
};

/// An agent of any type, as the host and the judges see it.
class Character {
public:
    std::string_view kind{};
    std::string settings{}; ///< those that were moved off their defaults
    Abilities abilities{};
    Deeds deeds{};
    bool isDead = false;

    virtual ~Character() = default;

    virtual void tick(World& world, float deltaTime) = 0;

    /// These do nothing to one that has no policy to receive them.
    virtual void strike(const wits::Hit& hit) = 0;
    virtual void kill() = 0;
    virtual void widenTo(float radius) = 0;

    virtual std::uint64_t id() const = 0;
    virtual const wits::Body& body() const = 0;
    virtual const wits::Percept& percept() const = 0;
    virtual const wits::Intent& intent() const = 0;
    virtual std::string_view stateName() const = 0;
    virtual wits::Target asTarget() const = 0;
    virtual void showTo(wits::Recorder& recorder, wits::Watchdog& watchdog) const = 0;

    bool yields() const { return abilities.legs && abilities.legs->yields; }
};

} // namespace trials
