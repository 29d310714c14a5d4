#include "keyboard.hpp"

#include <imgui.h>

namespace play {
namespace {

void obey(SDL_Scancode key, Playback& playback) {
    const auto& places = playback.game.level.places;
    switch (key) {
    case SDL_SCANCODE_E: playback.input.talks = true; break;
    case SDL_SCANCODE_SPACE: playback.input.strikes = true; break;
    case SDL_SCANCODE_P: playback.isPaused = !playback.isPaused; break;
    case SDL_SCANCODE_PERIOD: playback.stepForward(); break;
    case SDL_SCANCODE_COMMA: playback.rewind(1); break;
    case SDL_SCANCODE_R: playback.rewind(60); break;
    case SDL_SCANCODE_F5: playback.save(); break;
    case SDL_SCANCODE_F9: playback.load(); break;
    case SDL_SCANCODE_1: playback.game.teleportPlayer(places[0]); break;
    case SDL_SCANCODE_2: playback.game.teleportPlayer(places[1]); break;
    case SDL_SCANCODE_3: playback.game.teleportPlayer(places[2]); break;
    default: break;
    }
}

} // namespace

void Keyboard::handle(const SDL_KeyboardEvent& event, Playback& playback) {
    const bool isDown = event.state == SDL_PRESSED && !ImGui::GetIO().WantTextInput;
    held_[event.keysym.scancode] = isDown;
    playback.input.direction = {
        axis(SDL_SCANCODE_D, SDL_SCANCODE_RIGHT) - axis(SDL_SCANCODE_A, SDL_SCANCODE_LEFT), 0,
        axis(SDL_SCANCODE_S, SDL_SCANCODE_DOWN) - axis(SDL_SCANCODE_W, SDL_SCANCODE_UP)};
    playback.input.runs = held_[SDL_SCANCODE_LSHIFT] || held_[SDL_SCANCODE_RSHIFT];
    if (isDown) obey(event.keysym.scancode, playback);
}

float Keyboard::axis(SDL_Scancode key, SDL_Scancode arrow) const {
    return held_[key] || held_[arrow] ? 1.f : 0.f;
}

} // namespace play
