#pragma once

#include "playback.hpp"

#include <SDL.h>

#include <bitset>

namespace play {

/// Turns keys into Input and commands, one event at a time, so that none is lost in a slow frame.
class Keyboard {
public:
    void handle(const SDL_KeyboardEvent& event, Playback& playback);

private:
    float axis(SDL_Scancode key, SDL_Scancode arrow) const;

    std::bitset<SDL_NUM_SCANCODES> held_;
};

} // namespace play
