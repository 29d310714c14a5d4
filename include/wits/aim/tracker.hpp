#pragma once

#include <wits/aim/detail/motion_fit.hpp>
#include <wits/core/fixed_vector.hpp>

#include <optional>

namespace wits::inline WITS_AXES {

/// Estimates the Motion of one target from sightings at any intervals.
class Tracker {
public:
    struct Config {
        float window = 0.5f; ///< s of history; longer is steadier and slower to follow
        float noise = 0.f;   ///< m by which a position may be off (a velocity: that a second)
        float teleportDistance = 1.f; ///< m from where it was expected

        void fields(auto&& field) {
            field("window", window, Unit::seconds, aboveZero);
            field("noise", noise, Unit::metres, atLeast(0));
            field("teleportDistance", teleportDistance, Unit::metres, aboveZero);
        }
    };

    /// Takes a sighting, `deltaTime` after the one before. One that is not finite is skipped.
    void observe(const glm::vec3& position, const std::optional<glm::vec3>& velocity,
                 float deltaTime, const Config& config) {
        if (!isFinite(deltaTime) || deltaTime < 0.f || (deltaTime == 0.f && !past_.empty())) return;
        for (Sample& sample : past_) sample.age += deltaTime;
        unseenTime_ += deltaTime;
        if (!isFinite(lengthSquared(position) + lengthSquared(velocity.value_or(position)))) return;

        const float noise = 2 * config.noise + length(position) * rounding; // between two sightings
        if (!continuesTrack(position, velocity, noise, config)) {
            past_.clear();
            sightings_ = 0;
        }
        velocityKnown_ = velocity.has_value();
        estimate(position, velocity, noise, config);
        unseenTime_ = 0.f;
    }

    /// The same, with the default settings.
    void observe(const glm::vec3& position, const std::optional<glm::vec3>& velocity,
                 float deltaTime) {
        observe(position, velocity, deltaTime, Config{});
    }

    /// The estimate at the last sighting. Until there is evidence, the target is taken to be still.
    const Motion<>& motion() const { return motion_; }

    /// Whether it has seen enough, since the start or a teleport, to tell a turn from a line.
    bool isSettled() const { return settled_; }

    void fields(auto&& field) {
        field("motion", motion_);
        field("velocityKnown", velocityKnown_);
        field("past", past_);
        field("unseenTime", unseenTime_, Unit::seconds);
        field("sightings", sightings_);
        field("settled", settled_);
    }

private:
    static constexpr std::size_t spans = 5;    // into which the window is cut
    static constexpr float rounding = 1.2e-7f; // of a float, as a share of its size

    struct Sample {
        glm::vec3 value{0.f}; // the velocity if it is known, else the offset from the last sighting
        float age = 0.f;

        void fields(auto&& field) {
            field("value", value, Unit::metres); // lengths and speeds scale alike
            field("age", age, Unit::seconds);
        }
    };

    bool continuesTrack(const glm::vec3& position, const std::optional<glm::vec3>& velocity,
                        float noise, const Config& config) const {
        if (past_.empty() || velocityKnown_ != velocity.has_value()) return false;
        if (unseenTime_ > 2 * config.window) return false;
        if (velocity || sightings_ < 2) return true; // a jump is harmless, or cannot be told yet

        const float tracked = greater(past_[0].age - unseenTime_, 1e-6f);
        const glm::vec3 expected =
            (sightings_ > 2 ? motion_.velocity : -past_[0].value / tracked) * unseenTime_;
        return isShorterThan(position - motion_.position - expected,
                             config.teleportDistance + 4 * noise + length(expected) / 4);
    }

    void estimate(const glm::vec3& position, const std::optional<glm::vec3>& velocity, float noise,
                  const Config& config) {
        const float spacing = config.window / spans;
        const glm::vec3 step = position - motion_.position;
        if (!velocity) {
            for (Sample& sample : past_) sample.value -= step;
        }
        const Sample now{velocity.value_or(glm::vec3(0)), 0.f};
        if (sightings_ < 3) ++sightings_;

        // A sample from a moment ago would only magnify the noise.
        std::size_t usable = past_.size();
        if (usable > 0 && past_[usable - 1].age < spacing / 2) --usable;
        settled_ = usable >= (velocity ? 2U : 3U);
        if (settled_) motion_ = fitted(now, usable, velocity ? config.noise : noise);
        else motion_ = {.velocity = velocity.value_or(firstGuess())};
        motion_.position = position;
        if (settled_ && velocity) detail::alignWithStep(motion_, step, unseenTime_, noise);
        if (!isFinite(motion_)) motion_ = {position};

        if (!past_.empty() && past_[past_.size() - 1].age < spacing * 0.99f) return;
        if (past_.full()) past_.erase(0);
        past_.push(now);
    }

    /// Two positions alone may straddle a teleport, so the old velocity stands until a third.
    glm::vec3 firstGuess() const {
        return sightings_ < 3 || past_[0].age < 1e-3f ? motion_.velocity
                                                      : -past_[0].value / past_[0].age;
    }

    /// The whole window if the target kept one course through it, else only the latest samples.
    Motion<> fitted(const Sample& now, std::size_t usable, float noise) const {
        const std::size_t fewest = velocityKnown_ ? 2 : 3;
        const detail::MotionFit whole = detail::fitMotion(readings(now, usable, usable, noise));
        if (whole.isSteady || usable == fewest) return whole.motion;
        return detail::fitMotion(readings(now, usable, fewest, noise)).motion;
    }

    /// Three velocities, spread over the `count` samples before index `end`.
    detail::VelocityReadings readings(const Sample& now, std::size_t end, std::size_t count,
                                      float noise) const {
        const Sample& oldest = past_[end - count];
        if (velocityKnown_) {
            const Sample& middle = past_[end - (count + 1) / 2];
            return {{oldest.value, oldest.age},
                    {middle.value, middle.age},
                    {now.value, 0.f},
                    middle.value + (oldest.value - middle.value + (now.value - middle.value)) / 3.f,
                    noise + length(now.value) * 2 * rounding};
        }
        const Sample& older = past_[end - (2 * count + 1) / 3];
        const Sample& newer = past_[end - (count + 1) / 3];
        return detail::readingsFromChords({{oldest.value, older.value, newer.value, now.value},
                                           {oldest.age, older.age, newer.age, 0.f}},
                                          noise);
    }

    Motion<> motion_{};
    FixedVector<Sample, spans> past_{}; // oldest first
    float unseenTime_ = 0.f;
    std::uint8_t sightings_ = 0; // on this track, counted up to 3
    bool velocityKnown_ = false;
    bool settled_ = false;
};

} // namespace wits::inline WITS_AXES
