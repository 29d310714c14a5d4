#pragma once

#include "game.hpp"

#include <deque>

namespace play {

/// Time in the developer's hands: pause, step, rewind, save and load.
class Playback {
public:
    static constexpr std::size_t longestRewind = 30 * 60UL; // steps

    Playback(Game& itsGame, std::string saveFile) : game(itsGame), saveFile_(std::move(saveFile)) {}

    Game& game;
    Input input; ///< what is pressed once, such as a strike, waits here for the next step
    bool isPaused = false;

    /// Takes as many fixed steps as are due after this much real time.
    void advance(float seconds);

    // These two pause.
    void stepForward();
    void rewind(std::size_t steps);

    void save() const;
    void load();

    std::size_t stepsKept() const { return history_.size(); }

private:
    void step();

    std::string saveFile_;
    std::deque<GameState> history_;
    float owed_ = 0.f; // s
};

} // namespace play
