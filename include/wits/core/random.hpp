#pragma once

#include <wits/core/namespace.hpp>

#include <cstdint>

namespace wits::inline WITS_AXES {

/// Seeded random numbers (SplitMix64), the same on every platform.
/// Draw once per statement: compilers evaluate a call's arguments in different orders.
class Random {
public:
    /// The same seed gives the same numbers; by default it is 0.
    constexpr Random() = default;
    constexpr explicit Random(std::uint64_t seed) : state_(seed) {}

    /// 64 random bits.
    constexpr std::uint64_t next() {
        std::uint64_t bits = state_ += 0x9e3779b97f4a7c15U;
        bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9U;
        bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebU;
        return bits ^ (bits >> 31U);
    }

    /// Uniform from `lowest` to `highest`.
    constexpr float between(float lowest, float highest) {
        return lowest + (highest - lowest) * (static_cast<float>(next() >> 40U) * 0x1p-24f);
    }

    /// Uniform among 0 to `count` - 1; 0 if `count` is 0.
    constexpr std::uint32_t below(std::uint32_t count) {
        return static_cast<std::uint32_t>(((next() >> 32U) * count) >> 32U);
    }

    /// True with this probability.
    constexpr bool chance(float probability) { return between(0.f, 1.f) < probability; }

    /// Bell-shaped about 0 with a standard deviation of 1, and never beyond 3.5.
    constexpr float bell() {
        float sum = 0.f;
        for (int i = 0; i < 4; ++i) sum += between(-1.f, 1.f);
        return sum * 0.8660254f; // four such draws have a variance of 4/3
    }

    void fields(auto&& field) { field("state", state_); }

private:
    std::uint64_t state_ = 0;
};

} // namespace wits::inline WITS_AXES
