#include <wits/version.hpp>

#include <doctest/doctest.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <set>
#include <string>
#include <vector>

namespace test::layout {

std::filesystem::path root() { return std::filesystem::path(WITS_SOURCE_DIR) / "include"; }

std::vector<std::string> headers() {
    std::vector<std::string> names;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(root())) {
        if (entry.is_regular_file()) {
            names.push_back(entry.path().lexically_relative(root()).generic_string());
        }
    }
    return names;
}

std::vector<std::string> includedBy(const std::filesystem::path& path) {
    std::ifstream file(path);
    std::vector<std::string> names;
    for (std::string line; std::getline(file, line);) {
        if (!line.starts_with("#include <wits/")) continue;
        names.push_back(line.substr(10, line.find('>') - 10));
    }
    return names;
}

std::set<std::string> reachedFrom(const std::filesystem::path& path) {
    std::set<std::string> reached;
    for (std::vector<std::string> waiting = includedBy(path); !waiting.empty();) {
        const std::string name = waiting.back();
        waiting.pop_back();
        if (!reached.insert(name).second) continue;
        for (const std::string& next : includedBy(root() / name)) waiting.push_back(next);
    }
    return reached;
}

std::ptrdiff_t layerOf(const std::string& header) {
    const std::vector<std::string> layers{"version.hpp", "core/", "math/",    "search/",   "aim/",
                                          "steering/",   "nav/",  "tactics/", "decision/", "agent/",
                                          "policies/",   "host/", "wits.",    "adapters/"};
    const auto layer = std::find_if(layers.begin(), layers.end(), [&](const std::string& name) {
        return header.starts_with("wits/" + name);
    });
    REQUIRE_MESSAGE(layer != layers.end(), header, " is in no known folder");
    return layer - layers.begin();
}

TEST_CASE("no folder includes one below it") {
    REQUIRE(headers().size() > 50);
    for (const std::string& header : headers()) {
        for (const std::string& included : includedBy(root() / header)) {
            CHECK_MESSAGE(layerOf(included) <= layerOf(header), header, " includes ", included);
        }
    }
}

TEST_CASE("wits.hpp reaches every header but the adapters") {
    const std::set<std::string> reached = reachedFrom(root() / "wits/wits.hpp");
    for (const std::string& header : headers()) {
        const bool belongs = header.ends_with(".hpp") && header != "wits/wits.hpp" &&
                             !header.starts_with("wits/adapters/");
        CHECK_MESSAGE(reached.contains(header) == belongs, header);
    }
}

TEST_CASE("an example agent pulls in neither the host's parts nor the mesh builder") {
    for (const auto& agent : std::filesystem::directory_iterator(root() / "../examples/agents")) {
        for (const std::string& header : reachedFrom(agent.path())) {
            CHECK_MESSAGE((!header.starts_with("wits/host/") && header != "wits/nav/nav_mesh.hpp"),
                          agent.path().filename().string(), " reaches ", header);
        }
    }
}

TEST_CASE("the header and CMake agree on the version") {
    CHECK(std::to_string(WITS_VERSION_MAJOR) + "." + std::to_string(WITS_VERSION_MINOR) + "." +
              std::to_string(WITS_VERSION_PATCH) ==
          WITS_PROJECT_VERSION);
}

} // namespace test::layout
