#include "options.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <limits>
#include <string_view>

namespace demo {
namespace {

constexpr std::array optionsWithValues{"--seed",  "--hz",  "--scene", "--navmesh",
                                       "--level", "--out", "--view"};

template <class Number>
wits::Result<> readNumber(const std::string& name, const std::string& text, Number lowest,
                          Number highest, Number& number) {
    const char* const end = text.data() + text.size();
    const auto [stop, error] = std::from_chars(text.data(), end, number);
    if (error == std::errc{} && stop == end && number >= lowest && number <= highest) return {};
    return wits::Error{name + " takes a whole number from " + std::to_string(lowest) + " to " +
                       std::to_string(highest) + ", not '" + text + "'"};
}

wits::Result<> setOption(Options& options, const std::string& name, const std::string& value) {
    if (std::find(optionsWithValues.begin(), optionsWithValues.end(), name) ==
        optionsWithValues.end()) {
        return wits::Error{"unknown option '" + name + "'; --help lists them"};
    }
    if (value.empty()) return wits::Error{name + " needs a value"};
    if (name == "--hz") return readNumber(name, value, 10, 1000, options.hz);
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
    return options;
}

} // namespace demo
