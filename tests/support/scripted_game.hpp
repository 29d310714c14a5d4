#pragma once

#include "placement.hpp"

#include <wits/host/lockstep.hpp>
#include <wits/host/scene.hpp>

namespace test {

/// A game on the ground and in the sky that can be saved, restored and hashed. `Game` has `step()`
/// and its `length` in frames; `Actors` has the `frame` and the states of `ground` and `sky`.
template <class Game, class Actors>
class ScriptedGame {
public:
    using State = Actors;

    const State& cast() const { return cast_; }
    const Placement& placement() const { return place_; }

    State snapshot() {
        cast_.ground = ground_.state();
        cast_.sky = sky_.state();
        return cast_;
    }

    void restore(const State& cast) {
        cast_ = cast;
        ground_.state() = cast.ground;
        sky_.state() = cast.sky;
    }

    std::uint64_t finalHash() {
        while (cast_.frame < Game::length) static_cast<Game&>(*this).step();
        return wits::stateHash(snapshot());
    }

protected:
    ScriptedGame(const Placement& placement, const wits::NavMesh& level)
        : place_(placement), ground_(level) {}

    float time() const { return static_cast<float>(cast_.frame) * Game::deltaTime; }

    Placement place_;
    wits::Scene ground_;
    wits::Scene sky_;
    State cast_;
};

} // namespace test
