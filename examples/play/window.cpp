#include "window.hpp"

#include <imgui.h>
#include <imgui_impl_sdl.h>
#include <imgui_impl_sdlrenderer.h>

namespace play {

wits::Result<std::unique_ptr<Window>> Window::open(const char* title, int width, int height) {
    SDL_Window* window = nullptr;
    SDL_Renderer* renderer = nullptr;
    SDL_SetHint(SDL_HINT_RENDER_VSYNC, "1");
    if (SDL_Init(SDL_INIT_VIDEO) != 0 ||
        SDL_CreateWindowAndRenderer(width, height, SDL_WINDOW_RESIZABLE, &window, &renderer) != 0) {
        return wits::Error{std::string("cannot open a window: ") + SDL_GetError()};
    }
    // With no display, SDL falls back on a window that nobody can see.
    if (std::string_view{SDL_GetCurrentVideoDriver()} == "offscreen") {
        return wits::Error{"cannot open a window: there is no display"};
    }
    SDL_SetWindowTitle(window, title);
    SDL_SetWindowMinimumSize(window, 800, 450);
    return std::make_unique<Window>(window, renderer);
}

Window::Window(SDL_Window* window, SDL_Renderer* renderer) : window_(window), renderer_(renderer) {
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    ImGui_ImplSDL2_InitForSDLRenderer(window_);
    ImGui_ImplSDLRenderer_Init(renderer_);
}

Window::~Window() {
    ImGui_ImplSDLRenderer_Shutdown();
    ImGui_ImplSDL2_Shutdown();
    ImGui::DestroyContext();
    SDL_DestroyRenderer(renderer_);
    SDL_DestroyWindow(window_);
    SDL_Quit();
}

std::optional<SDL_Event> Window::nextEvent() {
    SDL_Event event;
    if (SDL_PollEvent(&event) == 0) return std::nullopt;
    ImGui_ImplSDL2_ProcessEvent(&event);
    return event;
}

void Window::beginFrame() {
    ImGui_ImplSDLRenderer_NewFrame();
    ImGui_ImplSDL2_NewFrame();
    ImGui::NewFrame();
}

void Window::endFrame() {
    ImGui::Render();
    SDL_SetRenderDrawColor(renderer_, 28, 36, 51, 255);
    SDL_RenderClear(renderer_);
    ImGui_ImplSDLRenderer_RenderDrawData(ImGui::GetDrawData());
    SDL_RenderPresent(renderer_);
    SDL_Delay(1); // not every renderer waits for the display
}

} // namespace play
