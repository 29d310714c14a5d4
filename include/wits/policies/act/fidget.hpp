#pragma once

#include <wits/agent/context.hpp>

namespace wits::inline WITS_AXES {

/// Small motions for the host to apply to a character's model.
struct Pose {
    bool eyesShut = false; ///< in a blink, or asleep
    float breath = 0.f;    ///< m that the chest has risen
    float bob = 0.f;       ///< m that the whole body has risen
    float arms = 0.f;      ///< rad outward from hanging straight down; mirror it for the other arm
    float leftFoot = 0.f;  ///< rad; positive is forward
    float rightFoot = 0.f; ///< rad
};

/// A motion to and fro.
struct Swing {
    float from = 0.f;       ///< rad
    float to = 0.f;         ///< rad
    float strokeTime = 1.f; ///< s from one end to the other

    void fields(auto&& field) {
        field("from", from, Unit::radians);
        field("to", to, Unit::radians);
        field("strokeTime", strokeTime, Unit::seconds, atLeast(0.01));
    }
};

/// Blinks, breathes, waves and steps to suit the Intent. It moves nothing: the host reads `pose()`.
class Fidget {
public:
    struct Config {
        float firstBlink = 2.f;                                    ///< s
        float minBlinkGap = 2.f;                                   ///< s
        float maxBlinkGap = 10.f;                                  ///< s
        float minBlinkTime = 0.1f;                                 ///< s
        float maxBlinkTime = 0.3f;                                 ///< s
        float doubleBlinkChance = 0.2f;                            ///< that another follows at once
        float doubleBlinkGap = 0.3f;                               ///< s
        float breathDepth = 0.003f;                                ///< m either way
        float breathTime = 3.f;                                    ///< s
        float sleepingBreathTime = 4.f;                            ///< s
        Swing restingArms{fromDegrees(30), fromDegrees(40), 1.5f}; ///< while awake
        Swing sleepingArms{fromDegrees(30), fromDegrees(35), 2.f}; ///< while asleep
        Swing wavingArms{fromDegrees(30), fromDegrees(120), 0.175f}; ///< in a greeting
        float waveVariety = 1.f / 7; ///< share by which a wave's stroke time varies
        Swing feet{fromDegrees(-35), fromDegrees(20), 0.5f}; ///< while it walks
        float bobHeight = 0.005f;                            ///< m either way, once a step
        float blendTime = 0.25f; ///< s from one kind of motion to another

        void fields(auto&& field) {
            field("firstBlink", firstBlink, Unit::seconds, atLeast(0));
            field("minBlinkGap", minBlinkGap, Unit::seconds, atLeast(0.01));
            field("maxBlinkGap", maxBlinkGap, Unit::seconds, atLeast(0.01));
            field("minBlinkTime", minBlinkTime, Unit::seconds, atLeast(0.01));
            field("maxBlinkTime", maxBlinkTime, Unit::seconds, atLeast(0.01));
            field("doubleBlinkChance", doubleBlinkChance, Unit::none, between(0, 1));
            field("doubleBlinkGap", doubleBlinkGap, Unit::seconds, atLeast(0.01));
            field("breathDepth", breathDepth, Unit::metres, atLeast(0));
            field("breathTime", breathTime, Unit::seconds, atLeast(0.01));
            field("sleepingBreathTime", sleepingBreathTime, Unit::seconds, atLeast(0.01));
            field("restingArms", restingArms);
            field("sleepingArms", sleepingArms);
            field("wavingArms", wavingArms);
            field("waveVariety", waveVariety, Unit::none, between(0, 0.9));
            field("feet", feet);
            field("bobHeight", bobHeight, Unit::metres, atLeast(0));
            field("blendTime", blendTime, Unit::seconds, atLeast(0.01));
        }
    } config;

    void start(const Spawn& spawn) {
        // Its own numbers, so that when it blinks does not change where the agent walks.
        random_ = Random{~Random{spawn.seed}.next() ^ spawn.id};
        breathPhase_ = random_.between(0.f, 2.f);
        armPhase_ = random_.between(0.f, 2.f);
    }

    void act(const auto& context, const Intent& intent, Body& body) {
        const float deltaTime = context.deltaTime;
        const float step = deltaTime / config.blendTime;
        asleep_ = intent.gesture == Gesture::sleep;
        sleepWeight_ = moveTowards(sleepWeight_, asleep_ ? 1.f : 0.f, step);
        waveWeight_ = moveTowards(waveWeight_, intent.gesture == Gesture::wave ? 1.f : 0.f, step);
        stepWeight_ = moveTowards(stepWeight_, isStepping(intent, body) ? 1.f : 0.f, step);

        advance(breathPhase_,
                2 * deltaTime / bySleep(config.breathTime, config.sleepingBreathTime));
        advance(armPhase_,
                deltaTime / bySleep(config.restingArms.strokeTime, config.sleepingArms.strokeTime));
        advance(footPhase_, deltaTime / config.feet.strokeTime);
        if (waveWeight_ > 0.f) wave(deltaTime);
        blink(deltaTime);
    }

    /// The pose after the last tick.
    Pose pose() const {
        const float calmArms = bySleep(angleAt(config.restingArms, armPhase_),
                                       angleAt(config.sleepingArms, armPhase_));
        return {.eyesShut = asleep_ || blinking_,
                .breath = config.breathDepth * sine(breathPhase_ * halfTurn<>),
                .bob = stepWeight_ * config.bobHeight * -cosine(2 * footPhase_ * halfTurn<>),
                .arms =
                    calmArms + (angleAt(config.wavingArms, wavePhase_) - calmArms) * waveWeight_,
                .leftFoot = stepWeight_ * angleAt(config.feet, footPhase_),
                .rightFoot = stepWeight_ * angleAt(config.feet, footPhase_ + 1.f)};
    }

    void fields(auto&& field) {
        field("random", random_);
        field("sleepWeight", sleepWeight_);
        field("waveWeight", waveWeight_);
        field("stepWeight", stepWeight_);
        field("breathPhase", breathPhase_);
        field("armPhase", armPhase_);
        field("wavePhase", wavePhase_);
        field("footPhase", footPhase_);
        field("wavePace", wavePace_, Unit::none, aboveZero);
        field("untilEyesChange", untilEyesChange_, Unit::seconds, atLeast(0));
        field("blinking", blinking_);
        field("isSecondBlink", isSecondBlink_);
        field("asleep", asleep_);
    }

private:
    /// A phase counts strokes, so a whole cycle is 2.
    static void advance(float& phase, float strokes) {
        phase += strokes;
        phase -= 2 * std::floor(phase / 2);
    }

    static float angleAt(const Swing& swing, float phase) {
        return swing.from + (swing.to - swing.from) * (1 - cosine(phase * halfTurn<>)) / 2;
    }

    static bool isStepping(const Intent& intent, const Body& body) {
        if (intent.velocity && lengthSquared(*intent.velocity) > 0.f) return !intent.forced;
        return intent.facing && angleBetween(*intent.facing, forwardOf(body.rotation)) > 0.1f;
    }

    float bySleep(float awake, float asleep) const {
        return awake + (asleep - awake) * sleepWeight_;
    }

    void wave(float deltaTime) {
        const bool wasRising = wavePhase_ < 1.f;
        advance(wavePhase_, deltaTime / (config.wavingArms.strokeTime * wavePace_));
        if (wasRising != (wavePhase_ < 1.f)) {
            wavePace_ = 1 + random_.between(-config.waveVariety, config.waveVariety);
        }
    }

    void blink(float deltaTime) {
        float left = untilEyesChange_.value_or(config.firstBlink) - deltaTime;
        if (left <= 0.f) {
            blinking_ = !blinking_;
            left +=
                blinking_ ? random_.between(config.minBlinkTime, config.maxBlinkTime) : nextGap();
        }
        untilEyesChange_ = greater(left, 0.f);
    }

    float nextGap() {
        isSecondBlink_ = !isSecondBlink_ && random_.chance(config.doubleBlinkChance);
        return isSecondBlink_ ? config.doubleBlinkGap
                              : random_.between(config.minBlinkGap, config.maxBlinkGap);
    }

    Random random_;
    float sleepWeight_ = 0.f;
    float waveWeight_ = 0.f;
    float stepWeight_ = 0.f;
    float breathPhase_ = 0.f;
    float armPhase_ = 0.f;
    float wavePhase_ = 0.f;
    float footPhase_ = 0.f;
    float wavePace_ = 1.f;
    std::optional<float> untilEyesChange_; // empty before the first tick
    bool blinking_ = false;
    bool isSecondBlink_ = false;
    bool asleep_ = false;
};

} // namespace wits::inline WITS_AXES
