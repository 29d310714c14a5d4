#pragma once

#include "promises/judge.hpp"

namespace trials {

/// The first time that a promise was broken in a trial.
struct Breach {
    Lapse lapse{};
    std::string_view kind{}; ///< of the character
    std::uint64_t id = 0;
    float time = 0.f; ///< s
    glm::vec3 position{0.f};
};

/// Who broke what, when, where and how, in one line.
std::string textOf(const Breach& breach);

/// How the host runs its game.
struct Host {
    float frameRate = 60.f;      ///< Hz
    bool isUneven = false;       ///< frames take from half to one and a half times as long
    bool givesVelocities = true; ///< of its enemies
    float mishapRate = 0.f;      ///< 1/s: of sudden deaths, and stray blows from friends
};

/// A stage that is played and judged frame by frame.
class Trial {
public:
    /// Draws everything from the seed.
    explicit Trial(std::uint64_t seed);

    /// An empty level, for the caller to put a cast and extras in.
    Trial(Level level, const Host& host);

    /// Plays one frame, unless the time is up.
    bool step();

    Stage& stage() { return stage_; }
    const std::vector<Breach>& breaches() const { return breaches_; }

    /// The level, the frame rate and the cast, in one line.
    std::string summary() const;

private:
    explicit Trial(wits::Random random);

    void workGates();
    void causeMishap();
    void listTargets();
    void judge();

    Stage stage_;
    Host host_;
    std::vector<wits::Target> targets_;
    std::vector<Judges> judges_; // of each of the cast
    std::vector<Breach> breaches_;
    bool hasNeutrals_ = false; // the bystanders are listed on a team of their own
    bool hasWorks_ = false;
};

} // namespace trials
