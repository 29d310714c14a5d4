#include "files.hpp"
#include "json.hpp"
#include "page.hpp"
#include "recording_json.hpp"
#include "user_level.hpp"

#include <algorithm>
#include <cstdio>
#include <filesystem>

namespace demo {
namespace {

/// A file name may hold characters that a terminal would take for commands.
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
        const bool byDefault = !hasUserMesh && options.scenes.empty();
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
    std::error_code ignored;
    if (std::filesystem::equivalent(options.out, options.navmesh + options.level, ignored)) {
        return wits::Error{"--out would overwrite the input " + options.out};
    }
    return {};
}

Recording record(const Script& script, const Options& options, const UserLevel& user) {
    Recording recording{.name = script.name, .title = script.title};
    if (script.needsUserMesh) {
        recording.level = user.level;
        recording.account.push_back(user.summary);
    }
    Stage stage{recording, options.seed, options.hz, user.mesh.get()};
    script.play(stage);

    printLine(recording.name + ": " + recording.title);
    for (const std::string& sentence : recording.account) printLine("  " + sentence);
    return recording;
}

wits::Result<> run(std::span<char* const> arguments) {
    const auto options = parseOptions(arguments);
    if (!options) return options.error();
    if (options->help) return printUsage();
    if (options->list) return printScenes();
    if (auto usable = checkOutput(*options); !usable) return usable;
    const auto chosen = chosenScripts(*options);
    if (!chosen) return chosen.error();
    const auto user = loadUserLevel(*options);
    if (!user) return user.error();

    const auto page = replayPage(json::array(
        *chosen, [&](const Script& script) { return toJson(record(script, *options, *user)); }));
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
