#pragma once

#include <wits/core/random.hpp>

#include <array>

namespace test {

/// As a frame rate: steps that vary at random between 1/240 s and 1/20 s.
inline constexpr int uneven = 0;

/// The frame rates that behaviour tests run at, in Hz.
inline constexpr std::array<int, 6> frameRates{10, 30, 60, 144, 240, uneven};

/// Counts frames: `for (Clock clock{hz}; clock.runsUntil(5);) agent.tick(world, clock.deltaTime);`
struct Clock {
    int hz = 60;
    float deltaTime = 0.f; ///< s, of the frame under way
    double time = 0.0;     ///< s, at the end of that frame
    wits::Random jitter{1};

    bool runsUntil(double end) {
        if (time >= end - 1e-4) return false;
        deltaTime =
            hz == uneven ? jitter.between(1.f / 240, 1.f / 20) : 1.f / static_cast<float>(hz);
        time += static_cast<double>(deltaTime);
        return true;
    }
};

} // namespace test
