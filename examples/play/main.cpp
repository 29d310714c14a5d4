#include "keyboard.hpp"
#include "view.hpp"
#include "window.hpp"

#include <imgui.h>

#include <charconv>
#include <cstdio>

namespace play {
namespace {

struct Options {
    std::uint64_t seed = 1;
    std::string saveFile = "wits.save";
    std::string characters = WITS_CHARACTERS_DIR;
    bool isPaused = false;
    bool writesSchemas = false;
};

wits::Result<Options> parseOptions(std::span<char* const> words) {
    Options options;
    for (std::size_t i = 0; i < words.size(); ++i) {
        const std::string name = words[i];
        if (name == "--paused" || name == "--schemas") {
            (name == "--paused" ? options.isPaused : options.writesSchemas) = true;
            continue;
        }
        if (name != "--seed" && name != "--save-file" && name != "--characters") {
            return wits::Error{"unknown option '" + name + "'; --play --help lists them"};
        }
        if (++i == words.size()) return wits::Error{name + " needs a value"};
        const std::string value = words[i];
        const char* const end = value.data() + value.size();
        if (name != "--seed") {
            (name == "--save-file" ? options.saveFile : options.characters) = value;
        } else if (const auto read = std::from_chars(value.data(), end, options.seed);
                   read.ec != std::errc{} || read.ptr != end) {
            return wits::Error{"--seed takes a whole number, not '" + value + "'"};
        }
    }
    return options;
}

void runUntilClosed(Window& window, Playback& playback, Panel& panel, CharacterFiles& files) {
    Keyboard keyboard;
    while (true) {
        while (const std::optional<SDL_Event> event = Window::nextEvent()) {
            if (event->type == SDL_QUIT) return;
            if (event->type == SDL_KEYDOWN || event->type == SDL_KEYUP) {
                keyboard.handle(event->key, playback);
            }
        }
        Window::beginFrame();
        files.watch(playback.game, ImGui::GetIO().DeltaTime);
        playback.advance(ImGui::GetIO().DeltaTime);
        panel.show(playback, files);
        drawGame(playback.game, panel);
        window.endFrame();
    }
}

wits::Result<> run(std::span<char* const> arguments) {
    const auto options = parseOptions(arguments);
    if (!options) return options.error();
    CharacterFiles files{options->characters};
    if (options->writesSchemas) return files.writeSchemas();
    const Level level;
    const auto mesh = level.buildNavMesh();
    if (!mesh) return mesh.error();
    const auto window = Window::open("wits", 1280, 720);
    if (!window) return window.error();

    Panel panel;
    Game game{level, *mesh, options->seed, [&](const std::string& line) {
                  panel.addToLog(line);
                  std::puts(line.c_str());
                  std::fflush(stdout);
              }};
    files.reload(game);
    Playback playback{game, options->saveFile};
    playback.isPaused = options->isPaused;
    runUntilClosed(**window, playback, panel, files);
    return {};
}

} // namespace
} // namespace play

int main(int argc, char** argv) {
    const wits::Result<> result = play::run({argv + 1, argv + argc});
    if (!result) std::fprintf(stderr, "error: %s\n", result.error().message.c_str());
    return result ? 0 : 1;
}
