#pragma once

#include <wits/core/result.hpp>

#include <SDL.h>

#include <memory>

namespace play {

/// An SDL2 window that Dear ImGui draws in.
class Window {
public:
    static wits::Result<std::unique_ptr<Window>> open(const char* title, int width, int height);

    Window(SDL_Window* window, SDL_Renderer* renderer);
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window();

    /// The next event, which Dear ImGui has seen too.
    static std::optional<SDL_Event> nextEvent();

    static void beginFrame();
    void endFrame();

private:
    SDL_Window* window_;
    SDL_Renderer* renderer_;
};

} // namespace play
