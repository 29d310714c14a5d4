#pragma once

#include "outpost.hpp"
#include "replay.hpp"

#include <string>

namespace test {

/// Where one agent of a scripted game was, and in what state, in terms that no convention changes.
struct Sample {
    char agent[16]{};
    char state[32]{};
    float time = 0.f;                           ///< s
    float right = 0.f, up = 0.f, forward = 0.f; ///< m
};

/// Every agent, at every sixth frame. One duel can turn on a rounding error, so ten more follow.
template <class Game>
std::vector<Sample> tracksOf(Game game) {
    std::vector<Sample> samples;
    const auto record = [&](std::string_view name, const auto& agent) {
        const glm::vec3 place = game.placement().neutral(agent.body.position);
        const float time = static_cast<float>(game.cast().frame) * Game::deltaTime;
        Sample sample{{}, {}, time, place.x, place.y, place.z};
        name.copy(sample.agent, sizeof sample.agent - 1);
        agent.stateName().copy(sample.state, sizeof sample.state - 1);
        samples.push_back(sample);
    };
    while (game.cast().frame < Game::length) {
        for (int i = 0; i < 6; ++i) game.step();
        game.cast().forEachAgent(record);
    }
    if constexpr (std::same_as<Game, Replay>) {
        for (int duel = 1; duel <= 10; ++duel) {
            const auto yaw = static_cast<float>(duel);
            game.flyDuel(yaw, -2.4f * yaw, [&](const example::Ace& ace) { record("ace", ace); });
        }
    }
    return samples;
}

/// Those of both games, one after the other.
inline std::vector<Sample> allTracks(const Placement& placement = {}) {
    std::vector<Sample> samples = tracksOf(Replay{placement});
    for (const Sample& sample : tracksOf(Outpost{placement})) samples.push_back(sample);
    return samples;
}

/// How two runs differ, or nothing if they behave alike. Rounding differs between them and a fight
/// magnifies that, so places are compared for the first 10 s, and after that the time in each
/// state.
inline std::string differenceBetween(const std::vector<Sample>& expected,
                                     const std::vector<Sample>& actual) {
    if (expected.size() != actual.size() || expected.empty()) return "the tracks differ in length";
    for (std::size_t i = 0; i < expected.size(); ++i) {
        const Sample &a = expected[i], &b = actual[i];
        if (a.time > 10) continue;
        // A search draws its spots by polygon, and other axes give other polygons.
        if (std::string_view(a.state) == "manhunt") break;
        const glm::vec3 gap{a.right - b.right, a.up - b.up, a.forward - b.forward};
        const float tolerance = a.up > 1000 ? 10.f : 0.3f; // m
        if (!wits::isFinite(gap) || wits::length(gap) > tolerance) {
            return std::string(a.agent) + " is " + std::to_string(wits::length(gap)) +
                   " m off after " + std::to_string(a.time) + " s";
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
