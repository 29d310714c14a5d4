#include "options.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <limits>
#include <string_view>

namespace demo {
namespace {

constexpr std::array optionsWithValues{"--seed", "--hz",   "--scene", "--navmesh", "--level",
                                       "--out",  "--view", "--up",    "--units"};

template <class Number>
wits::Result<> readNumber(const std::string& name, const std::string& text, Number lowest,
                          Number highest, Number& number) {
    const char* const end = text.data() + text.size();
    const auto [stop, error] = std::from_chars(text.data(), end, number);
    if (error == std::errc{} && stop == end && number >= lowest && number <= highest) return {};
    return wits::Error{name + " takes a whole number from " + std::to_string(lowest) + " to " +
                       std::to_string(highest) + ", not '" + text + "'"};
}

wits::Result<> readUp(const std::string& text, bool& isZUp) {
    isZUp = text == "z" || text == "Z";
    if (isZUp || text == "y" || text == "Y") return {};
    return wits::Error{"--up takes y or z, not '" + text + "'"};
}

wits::Result<> readUnits(const std::string& text, float& metres) {
    constexpr std::pair<std::string_view, float> units[] = {
        {"m", 1.f}, {"cm", 0.01f}, {"mm", 0.001f}, {"in", 0.0254f}, {"ft", 0.3048f}};
    for (const auto& [name, length] : units) {
        if (name != text) continue;
        metres = length;
        return {};
    }
    char* stop = nullptr;
    metres = std::strtof(text.c_str(), &stop);
    if (*stop == 0 && std::isfinite(metres) && metres > 0) return {};
    return wits::Error{"--units takes m, cm, mm, in, ft or the metres in one unit, not '" + text +
                       "'"};
}

wits::Result<> setOption(Options& options, const std::string& name, const std::string& value) {
    if (std::find(optionsWithValues.begin(), optionsWithValues.end(), name) ==
        optionsWithValues.end()) {
        return wits::Error{"unknown option '" + name + "'; --help lists them"};
    }
    if (value.empty()) return wits::Error{name + " needs a value"};
    if (name == "--hz") return readNumber(name, value, 10, 1000, options.hz);
    if (name == "--up") return readUp(value, options.isZUp);
    if (name == "--units") return readUnits(value, options.metresPerUnit);
    if (name == "--seed") {
        return readNumber(name, value, {}, std::numeric_limits<std::uint64_t>::max(), options.seed);
    }
    if (name == "--scene") options.scenes.push_back(value);
    if (name == "--view") options.views.push_back(value);
    if (name == "--navmesh") options.navmesh = value;
    if (name == "--level") options.level = value;
    if (name == "--out") options.out = value;
    return {};
}

} // namespace

wits::Result<Options> parseOptions(std::span<char* const> arguments) {
    Options options;
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        const std::string word = arguments[i];
        const std::size_t equals = word.find('=');
        wits::Result<> result;
        if (word == "--help" || word == "-h") {
            options.help = true;
        } else if (word == "--list") {
            options.list = true;
        } else if (equals != std::string::npos) {
            result = setOption(options, word.substr(0, equals), word.substr(equals + 1));
        } else {
            const bool hasValue =
                i + 1 < arguments.size() && !std::string_view{arguments[i + 1]}.starts_with("--");
            result = setOption(options, word, hasValue ? arguments[++i] : "");
        }
        if (!result) return result.error();
    }
    if (!options.navmesh.empty() && !options.level.empty()) {
        return wits::Error{"give --navmesh or --level, not both"};
    }
    const bool hasObj = !options.navmesh.empty() || !options.level.empty();
    if (!hasObj && (options.isZUp || options.metresPerUnit != 1.f)) {
        return wits::Error{"--up and --units describe the file of --navmesh or --level"};
    }
    return options;
}

} // namespace demo
