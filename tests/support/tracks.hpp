#pragma once

#include "replay.hpp"

#include <string>

namespace test {

/// Where one agent of a Replay was, and in what state, in terms that no convention changes.
struct Sample {
    char agent[16]{};
    char state[32]{};
    std::uint32_t frame = 0;
    float right = 0.f, up = 0.f, forward = 0.f; ///< m
};

/// Every agent, five times a second. One duel can turn on a rounding error, so ten more follow.
inline std::vector<Sample> tracksOf(Replay replay) {
    std::vector<Sample> samples;
    const auto record = [&](std::string_view name, const auto& agent) {
        const glm::vec3 place = replay.neutral(agent.body.position);
        Sample sample{{}, {}, replay.cast().frame, place.x, place.y, place.z};
        name.copy(sample.agent, sizeof sample.agent - 1);
        agent.stateName().copy(sample.state, sizeof sample.state - 1);
        samples.push_back(sample);
    };
    while (replay.cast().frame < Replay::length) {
        for (int i = 0; i < 6; ++i) replay.step();
        replay.cast().forEachAgent(record);
    }
    for (int duel = 1; duel <= 10; ++duel) {
        const auto yaw = static_cast<float>(duel);
        replay.flyDuel(yaw, -2.4f * yaw, [&](const example::Ace& ace) { record("ace", ace); });
    }
    return samples;
}

/// How two runs differ, or nothing if they behave alike. Rounding differs between them and a fight
/// magnifies that, so places are compared for the first 10 s, and after that the time in each
/// state.
inline std::string differenceBetween(const std::vector<Sample>& expected,
                                     const std::vector<Sample>& actual) {
    if (expected.size() != actual.size() || expected.empty()) return "the tracks differ in length";
    for (std::size_t i = 0; i < expected.size() && expected[i].frame <= 300; ++i) {
        const Sample &a = expected[i], &b = actual[i];
        const glm::vec3 gap{a.right - b.right, a.up - b.up, a.forward - b.forward};
        const float tolerance = std::string_view(a.agent) == "ace" ? 10.f : 0.3f; // m
        if (!wits::isFinite(gap) || wits::length(gap) > tolerance) {
            return std::string(a.agent) + " is " + std::to_string(wits::length(gap)) +
                   " m off at frame " + std::to_string(a.frame);
        }
    }
    for (std::size_t i = 0; i < expected.size(); i += 7) {
        const std::string_view agent = expected[i].agent, state = expected[i].state;
        int all = 0, surplus = 0;
        for (std::size_t j = 0; j < expected.size(); ++j) {
            if (agent != expected[j].agent) continue;
            ++all;
            surplus += static_cast<int>(state == actual[j].state) -
                       static_cast<int>(state == expected[j].state);
        }
        if (std::abs(surplus) * 10 > all) {
            return std::string(agent) + " spends another share of its time in " +
                   std::string(state);
        }
    }
    return {};
}

} // namespace test
