#pragma once

#include <wits/adapters/detail/json/value.hpp>
#include <wits/math/scalar.hpp>

#include <cmath>
#include <cstdlib>
#include <limits>
#include <span>

// Numbers and enums as files have them: angles in degrees, and values by name.

namespace wits::inline WITS_AXES::detail::json {

/// What a field list says of a field.
struct Limits {
    Unit unit = Unit::none;
    Range range{};

    bool isAngle() const { return unit == Unit::radians || unit == Unit::radiansPerSecond; }
};

/// To the bit what `fromDegrees` gives for the same number in C++, if that is a float.
template <Real T>
T fromFile(double written, Limits limits) {
    constexpr double largest = (std::numeric_limits<T>::max)();
    written = clamped(written, -largest, largest);
    if (!limits.isAngle()) return static_cast<T>(written);
    if (std::is_same_v<T, float> && static_cast<float>(written) == written)
        return fromDegrees(static_cast<float>(written));
    return static_cast<T>(written * (halfTurn<double> / 180));
}

/// The number of fewest digits that reads back as this value.
template <Real T>
double toFile(T value, Limits limits) {
    const double exact =
        static_cast<double>(value) * (limits.isAngle() ? 180 / halfTurn<double> : 1);
    for (int digits = 1; digits < 17; ++digits) {
        char text[32];
        std::snprintf(text, sizeof text, "%.*g", digits, exact);
        const double shorter = std::strtod(text, nullptr);
        const bool fits = std::abs(shorter) <= (std::numeric_limits<T>::max)();
        if (fits && fromFile<T>(shorter, limits) == value) return shorter;
    }
    return exact;
}

/// The bounds in the file's unit, to the digits that a float has.
inline Range rangeInFile(Limits limits) {
    const auto converted = [&](double bound) {
        const bool isPlain =
            !limits.isAngle() || std::abs(bound) >= Range{}.highest || bound == aboveZero.lowest;
        return isPlain ? bound : toFile(static_cast<float>(bound), limits);
    };
    return {converted(limits.range.lowest), converted(limits.range.highest)};
}

template <Real T>
Result<> readReal(const Value& from, T& value, const std::string& path, Limits limits) {
    const Range range = limits.range;
    const T read = fromFile<T>(from.number, limits);
    const bool isAllowed =
        from.kind == Value::Kind::number &&
        std::abs(from.number) <= (std::numeric_limits<T>::max)() &&
        (range.lowest <= Range{}.lowest || read >= static_cast<T>(range.lowest)) &&
        (range.highest >= Range{}.highest || read <= static_cast<T>(range.highest));
    if (!isAllowed) {
        const std::string bounds = rangeText(rangeInFile(limits));
        const bool needsNoun = from.kind != Value::Kind::number && !bounds.ends_with("number");
        return mustBe(from, path,
                      (needsNoun ? "a number, " : "") + bounds +
                          (limits.isAngle() ? " (degrees)" : ""));
    }
    value = read;
    return {};
}

template <class T>
Range wholeRange(Range range) {
    using Bounds = std::numeric_limits<T>;
    return {greater(std::ceil(range.lowest), static_cast<double>(Bounds::lowest())),
            lesser(std::floor(range.highest), static_cast<double>((Bounds::max)()))};
}

template <class T>
Result<> readWhole(const Value& from, T& value, const std::string& path, Limits limits) {
    constexpr double largestExact = 0x1p53;
    const Range range = wholeRange<T>(limits.range);
    const bool isExact =
        from.whole
            ? *from.whole <= static_cast<std::uint64_t>((std::numeric_limits<T>::max)())
            : std::abs(from.number) <= largestExact && from.number == std::floor(from.number);
    if (from.kind != Value::Kind::number || !isExact || from.number < range.lowest ||
        from.number > range.highest) {
        return mustBe(from, path, "a whole number " + rangeText(range));
    }
    value = from.whole ? static_cast<T>(*from.whole) : static_cast<T>(from.number);
    return {};
}

template <class T>
Value writtenWhole(T value) {
    Value written = number(static_cast<double>(value));
    if (written.number >= 0) written.whole = static_cast<std::uint64_t>(value);
    return written;
}

inline Names namesWithin(std::span<const std::string_view> names, Range range) {
    Names allowed;
    for (std::size_t i = 0; i < names.size(); ++i) {
        const auto place = static_cast<double>(i);
        if (!names[i].empty() && place >= range.lowest && place <= range.highest)
            allowed.emplace_back(names[i]);
    }
    return allowed;
}

} // namespace wits::inline WITS_AXES::detail::json
