#pragma once

#include <wits/agent/handling.hpp>

namespace wits::inline WITS_AXES::detail {

/// Fits `answer + lag * answer' = share * request` to two signals, by recursive least squares. Both
/// first pass through the same low-pass filter, which gives the derivative without noise and makes
/// several lags in a row count as their sum.
class LagFit {
public:
    explicit LagFit(float lag = 0.f) : lag_(lag) {}

    float lag() const { return lag_; }
    float share() const { return share_; }

    /// Both are means over the step, scaled so that a brisk input is about 1.
    void observe(float request, float answer, float deltaTime) {
        const float blend = deltaTime / (smoothing + deltaTime / 2);
        const float requestStep = (request - request_) * blend;
        const float answerStep = (answer - answer_) * blend;
        fit(request_ + requestStep / 2, answer_ + answerStep / 2, answerStep / deltaTime,
            deltaTime);
        request_ += requestStep;
        answer_ += answerStep;
    }

    void fields(auto&& field) {
        field("lag", lag_, Unit::seconds, between(0, longestLag));
        field("share", share_, Unit::none, between(leastShare, 1 / leastShare));
        field("request", request_);
        field("answer", answer_);
        field("shareDoubt", shareDoubt_);
        field("lagDoubt", lagDoubt_);
        field("jointDoubt", jointDoubt_);
    }

private:
    static constexpr float smoothing = 0.35f; // s
    static constexpr float longestLag = 1.5f; // s
    static constexpr float leastShare = 0.4f;
    static constexpr float firstDoubt = 0.05f;

    void fit(float request, float answer, float slope, float deltaTime) {
        // The spectral density of what the model leaves out, which is more in a quick change.
        const float noise = 0.002f * (1 + squared(3 * slope));
        shareDoubt_ = lesser(shareDoubt_ + 0.002f * deltaTime, greater(firstDoubt, shareDoubt_));
        lagDoubt_ = lesser(lagDoubt_ + 0.0002f * deltaTime, greater(firstDoubt, lagDoubt_));
        const float toShare = shareDoubt_ * request - jointDoubt_ * slope;
        const float toLag = jointDoubt_ * request - lagDoubt_ * slope;
        const float weight =
            1 / (noise / deltaTime + greater(toShare * request - toLag * slope, 0.f));
        const float surprise = (answer + lag_ * slope - share_ * request) * weight;
        share_ = clamped(share_ + toShare * surprise, leastShare, 1 / leastShare);
        lag_ = clamped(lag_ + toLag * surprise, 0.f, longestLag);
        shareDoubt_ -= toShare * toShare * weight;
        lagDoubt_ -= toLag * toLag * weight;
        jointDoubt_ -= toShare * toLag * weight;
    }

    float lag_ = 0.f; // s
    float share_ = 1.f;
    float request_ = 0.f; // filtered
    float answer_ = 0.f;
    float shareDoubt_ = firstDoubt; // the covariance of the two estimates
    float lagDoubt_ = firstDoubt;
    float jointDoubt_ = 0.f;
};

/// Learns an aircraft's Handling from how its body moved after each setting of the controls.
class StickFeel {
public:
    /// Nothing amiss until it has watched at all; from then on it starts by expecting a slow
    /// answer.
    Handling handling() const {
        if (!hasWatched_) return {.load = load_};
        return {roll_.lag(), pitch_.lag(), roll_.share(), pitch_.share(), stallAngle_, load_};
    }

    /// rad/s, to the right.
    float rollRate() const { return rollRate_; }

    /// The part of the angle from the path to the nose that lift does not explain: sideslip, and a
    /// nose that is rigged high or low.
    glm::vec3 stray(const glm::quat& rotation) const {
        return rightOf(rotation) * slip_ + upOf(rotation) * rigging_;
    }

    /// Call once a tick, before `noteControls`.
    void watch(const Body& body, const Airframe& stated, float deltaTime) {
        hasWatched_ = true;
        if (isFollowing_) compare(body, stated, deltaTime);
        velocity_ = body.velocity;
        right_ = rightOf(body.rotation);
    }

    /// Instead of `watch`, for an aircraft that is known to do just what its Airframe says.
    void noteLoad(float load) {
        hasWatched_ = false;
        load_ = load;
    }

    void noteControls(const Controls& controls) {
        isFollowing_ = isFinite(controls.pitch + controls.roll);
        if (!isFollowing_) return;
        pitchStick_ = clamped(controls.pitch, -1.f, 1.f);
        rollStick_ = clamped(controls.roll, -1.f, 1.f);
    }

    /// What the body does next is no answer to the controls.
    void lookAway() { isFollowing_ = false; }

    void fields(auto&& field) {
        field("roll", roll_);
        field("pitch", pitch_);
        field("velocity", velocity_, Unit::metresPerSecond);
        field("right", right_, Unit::direction);
        field("pitchStick", pitchStick_);
        field("rollStick", rollStick_);
        field("rollRate", rollRate_, Unit::radiansPerSecond);
        field("load", load_);
        field("stallAngle", stallAngle_, Unit::radians);
        field("liftSeen", liftSeen_, Unit::seconds);
        field("slip", slip_, Unit::radians);
        field("rigging", rigging_, Unit::radians);
        field("hasWatched", hasWatched_);
        field("isFollowing", isFollowing_);
    }

private:
    void compare(const Body& body, const Airframe& stated, float deltaTime) {
        const glm::vec3 top = upOf(body.rotation);
        const float speed = length(body.velocity);
        const glm::vec3 path = withLength(body.velocity, 1.f);
        const glm::vec3 felt =
            (body.velocity - velocity_) / (stated.gravity * deltaTime) + upAxis();
        const float load = dot(felt, withLength(perpendicularPart(top, path), 1.f));
        const float rollRate =
            arcTangent(dot(top, right_), dot(rightOf(body.rotation), right_)) / deltaTime;
        // A collision or a respawn says nothing about the controls.
        if (!(std::abs(load) < 4 * stated.loadLimit && std::abs(rollRate) < 4 * stated.rollRate))
            return;

        const float blend = lesser(deltaTime / 0.03f, 1.f);
        rollRate_ += (rollRate - rollRate_) * blend;
        load_ += (load - load_) * blend;
        if (speed < stated.stallSpeed / 2) return;
        const float full =
            pitchStick_ > 0 ? stated.availableLoad(speed) : stated.availablePush(speed);
        const float scale = 2 / (1 + stated.availableLoad(speed));
        roll_.observe(rollStick_, rollRate / stated.rollRate, deltaTime);
        pitch_.observe(pitchStick_ * full * scale, load * scale, deltaTime);

        const glm::vec3 offset = perpendicularPart(forwardOf(body.rotation), path);
        const float lift = load / (squared(speed / stated.stallSpeed) * pitch_.share());
        fitNose(dot(offset, top), dot(offset, rightOf(body.rotation)), lift, deltaTime);
    }

    /// `lift` is a share of the most that the wings give at this speed.
    void fitNose(float attack, float slip, float lift, float deltaTime) {
        constexpr float memory = 5.f; // s
        const float unexplained = attack - stallAngle_ * lift;
        liftSeen_ += (squared(lift) - liftSeen_ / memory) * deltaTime;
        stallAngle_ =
            clamped(stallAngle_ + unexplained * lift * deltaTime / (liftSeen_ + 1e-3f), 0.f, 0.6f);
        rigging_ += (unexplained - rigging_) * deltaTime / (0.5f + deltaTime);
        slip_ += (slip - slip_) * deltaTime / (2.f + deltaTime);
    }

    LagFit roll_{0.35f};
    LagFit pitch_{0.3f};
    glm::vec3 velocity_{0.f}; // in the last tick
    glm::vec3 right_{0.f};    // likewise
    float pitchStick_ = 0.f;
    float rollStick_ = 0.f;
    float rollRate_ = 0.f; // rad/s
    float load_ = 1.f;
    float stallAngle_ = 0.f; // rad
    float liftSeen_ = 0.f;   // s: the weight of the evidence for that angle
    float slip_ = 0.f;       // rad
    float rigging_ = 0.f;    // rad
    bool hasWatched_ = false;
    bool isFollowing_ = false;
};

} // namespace wits::inline WITS_AXES::detail
