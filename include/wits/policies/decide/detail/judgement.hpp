#pragma once

#include <wits/policies/decide/detail/foe_habits.hpp>
#include <wits/policies/decide/detail/judgement_weights.hpp>

// What a position in a dogfight is worth: the chance of winning from there, less a share of the
// chance of dying. It is a value function in the sense of reinforcement learning, held by a small
// perceptron. tests/support/train_judgement.cpp fits the weights to the outcomes of duels, and must
// be run again after a change to the cues, the maneuvers or the forecast.

namespace wits::inline WITS_AXES::detail::air {

/// What a pilot knows besides the fight as it stands.
struct Outlook {
    FoeHabits foe{};
    float load = 1.f;     // g that it is pulling
    float lag = 0.f;      // s by which its aircraft answers later than the Airframe says
    float altitude = 0.f; // m above the ground
    float effort = 1.f;
};

inline constexpr float worthOfWin = 1.f;
inline constexpr float worthOfDeath = -0.25f;
inline constexpr float patience = 150.f; // s in which a win loses two thirds of its worth

using Cues = std::array<float, JudgementWeights::cueCount>;

/// The position in numbers of about -1 to 1. They are ratios, so they suit any aircraft and scale.
/// `climbed` is the height gained since the outlook was taken.
inline Cues cuesOf(const Engagement& fight, const Outlook& outlook, float climbed) {
    const auto squashed = [](float value) { return value / (1 + std::abs(value)); };
    const Airframe& airframe = fight.airframe;
    const float corner = airframe.cornerSpeed();
    const glm::vec3 foeNose = fight.foeNose();
    const float foeSpeed = length(fight.foeVelocity);
    const float ownAngle =
        length(fight.nose - fight.toFoe); // chords: 0 with the nose on, 2 facing away
    const float foeAngle = length(foeNose + fight.toFoe);
    const auto turnTime = [&](float angle, float speed) {
        const float load = greater(airframe.availableLoad(speed), 1.f);
        return angle * greater(speed, airframe.stallSpeed) * airframe.loadLimit / (load * corner);
    };
    return {4 / (1 + fight.reach()) - 1.5f,
            lesser(fight.reach(), 6.f) / 2 - 1,
            ownAngle - 1,
            foeAngle - 1,
            2 * lesser(fight.pace(), 2.f) - 2,
            2 * lesser(foeSpeed / corner, 2.f) - 2,
            heightOf(fight.nose),
            heightOf(foeNose),
            heightOf(fight.toFoe),
            dot(fight.nose, foeNose),
            2 * squashed(fight.energyLead() / (4 * fight.turnRadius())),
            2 * squashed((outlook.altitude + climbed) / (2 * fight.turnRadius())) - 1,
            2 * squashed(turnTime(foeAngle, foeSpeed) - turnTime(ownAngle, fight.speed)),
            clamped(fight.closure() / corner, -2.f, 3.f) / 1.5f,
            outlook.foe.eagerness() - 0.5f,
            outlook.foe.climb(),
            outlook.foe.power() - 1,
            lesser(2 * outlook.lag, 1.5f),
            clamped(2 * fight.turnRadius() / fight.gunRange - 1, -1.f, 1.5f),
            clamped(2 * airframe.sustainedLoad / airframe.loadLimit - 1.25f, -0.6f, 0.6f)};
}

/// One layer of rectified sums. The inner loop runs across the outputs, so it gives the same bits
/// whether or not a compiler vectorises it.
template <std::size_t Inputs, std::size_t Outputs>
std::array<float, Outputs> layerOutput(const Layer<Inputs, Outputs>& layer,
                                       const std::array<float, Inputs>& inputs) {
    std::array<float, Outputs> sums = layer.biases;
    for (std::size_t in = 0; in < Inputs; ++in) {
        for (std::size_t out = 0; out < Outputs; ++out)
            sums[out] += inputs[in] * layer.weights[in * Outputs + out];
    }
    for (float& sum : sums) sum = greater(sum, 0.f);
    return sums;
}

inline float worthOf(const Cues& cues) {
    const JudgementWeights& net = judgementWeights;
    const auto features = layerOutput(net.second, layerOutput(net.first, cues));
    float sum = net.last.biases[0];
    for (std::size_t i = 0; i < features.size(); ++i) sum += features[i] * net.last.weights[i];
    const float share = 0.5f + 0.5f * sum / std::sqrt(1 + sum * sum);
    return worthOfDeath + (worthOfWin - worthOfDeath) * share;
}

} // namespace wits::inline WITS_AXES::detail::air
