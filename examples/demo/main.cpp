#include "files.hpp"
#include "json.hpp"
#include "page.hpp"
#include "user_level.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <filesystem>

namespace demo {
namespace {

using Recording = wits::recording::File;

/// A name may hold characters that a terminal would take for commands.
void printLine(std::string text, std::FILE* stream = stdout) {
    std::replace_if(
        text.begin(), text.end(), [](unsigned char c) { return c < ' '; }, '?');
    std::fprintf(stream, "%s\n", text.c_str());
    std::fflush(stream);
}

wits::Result<> printUsage() {
    const auto usage = readFile(WITS_VIEWER_DIR "/../usage.txt");
    if (!usage) return usage.error();
    std::fputs(usage->c_str(), stdout);
    return {};
}

wits::Result<> printScenes() {
    for (const Script& script : scripts()) std::printf("%-12s %s\n", script.name, script.title);
    return {};
}

wits::Result<std::vector<Script>> chosenScripts(const Options& options) {
    const bool hasUserMesh = !options.navmesh.empty() || !options.level.empty();
    std::vector<Script> chosen;
    std::string names;
    for (const Script& script : scripts()) {
        names.append(names.empty() ? "" : ", ").append(script.name);
        const bool named =
            std::count(options.scenes.begin(), options.scenes.end(), script.name) > 0;
        if (named && script.needsUserMesh && !hasUserMesh) {
            return wits::Error{std::string("scene ") + script.name + " needs --navmesh or --level"};
        }
        const bool byDefault = !hasUserMesh && options.scenes.empty() && options.views.empty();
        if (script.needsUserMesh ? hasUserMesh : named || byDefault) chosen.push_back(script);
    }
    const auto unknown =
        std::find_if(options.scenes.begin(), options.scenes.end(), [&](auto& name) {
            return std::none_of(chosen.begin(), chosen.end(),
                                [&](auto& s) { return s.name == name; });
        });
    if (unknown == options.scenes.end()) return chosen;
    return wits::Error{"no scene is called '" + *unknown + "'; there are " + names};
}

wits::Result<> checkOutput(const Options& options) {
    std::vector<std::string> inputs = options.views;
    inputs.push_back(options.navmesh + options.level);
    for (const std::string& input : inputs) {
        std::error_code ignored;
        if (std::filesystem::equivalent(options.out, input, ignored)) {
            return wits::Error{"--out would overwrite the input " + options.out};
        }
    }
    return {};
}

wits::Result<Recording> played(const Script& script, const Options& options,
                               const UserLevel& user) {
    wits::Recorder recorder;
    recorder.config.memory = Recording::mostBytes;
    recorder.cover = {.name = script.name, .title = script.title};
    Stage stage{recorder, options.seed, options.hz, user.mesh.get()};
    if (script.needsUserMesh) {
        stage.level = user.level;
        recorder.cover.account = user.account;
    }
    script.play(stage);
    stage.endFrame();
    const auto bytes = recorder.save();
    if (!bytes) return bytes.error();
    return wits::recording::read(*bytes);
}

wits::Result<Recording> opened(const std::string& path) {
    const auto bytes = readFile(path, Recording::mostBytes);
    if (!bytes) return bytes.error();
    auto recording = wits::recording::read(std::as_bytes(std::span{*bytes}));
    if (!recording) return wits::Error{path + ": " + recording.error().message};
    wits::recording::Cover& cover = recording->cover;
    if (cover.name.empty()) cover.name = std::filesystem::path(path).filename().string();
    if (cover.title.empty()) {
        cover.title =
            std::to_string(std::llround(recording->end - recording->start)) + " s of play";
    }
    return recording;
}

/// Says what happened in a recording, and adds it to the list.
wits::Result<> add(wits::Result<Recording> recording, std::vector<Recording>& recordings) {
    if (!recording) return recording.error();
    printLine(recording->cover.name + ": " + recording->cover.title);
    for (const std::string& sentence : recording->cover.account) printLine("  " + sentence);
    for (const auto& finding : recording->findings) printLine("  Watchdog: " + finding.text);
    recordings.push_back(*std::move(recording));
    return {};
}

wits::Result<> gather(const Options& options, std::vector<Recording>& recordings) {
    const auto chosen = chosenScripts(options);
    if (!chosen) return chosen.error();
    const auto user = loadUserLevel(options);
    if (!user) return user.error();
    for (const std::string& path : options.views) {
        if (auto added = add(opened(path), recordings); !added) return added;
    }
    for (const Script& script : *chosen) {
        if (auto added = add(played(script, options, *user), recordings); !added) return added;
    }
    return {};
}

wits::Result<> run(std::span<char* const> arguments) {
    const auto options = parseOptions(arguments);
    if (!options) return options.error();
    if (options->help) return printUsage();
    if (options->list) return printScenes();
    if (auto usable = checkOutput(*options); !usable) return usable;
    std::vector<Recording> recordings;
    if (auto gathered = gather(*options, recordings); !gathered) return gathered;

    const auto page = replayPage(toJson(recordings));
    if (!page) return page.error();
    if (auto written = writeFile(options->out, *page); !written) return written;
    printLine("Open " + options->out + " in a browser (" + std::to_string(page->size() / 1000) +
              " kB).");
    return {};
}

} // namespace
} // namespace demo

int main(int argc, char** argv) {
    const wits::Result<> result = demo::run({argv + 1, argv + argc});
    if (!result) demo::printLine("error: " + result.error().message, stderr);
    return result ? 0 : 1;
}
