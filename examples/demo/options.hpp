#pragma once

#include <wits/core/result.hpp>

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace demo {

/// The command line, which usage.txt describes.
struct Options {
    std::uint64_t seed = 1;
    int hz = 60;
    std::vector<std::string> scenes{};
    std::vector<std::string> views{};
    std::string navmesh{};
    std::string level{};
    bool isZUp = false;
    float metresPerUnit = 1.f;
    std::string out = "replay.html";
    bool list = false;
    bool help = false;
};

wits::Result<Options> parseOptions(std::span<char* const> arguments);

} // namespace demo
