#pragma once

#include "../stage/stage.hpp"

#include <string>

namespace trials {

/// A promise that was not kept.
struct Lapse {
    std::string_view promise{}; ///< its name in the manual
    std::string detail{};
};

using Verdict = std::optional<Lapse>;

/// Watches one character for one family of promises.
class Judge {
public:
    virtual ~Judge() = default;

    /// Called after every frame.
    virtual Verdict watch(const Character& character, Stage& stage) = 0;
};

using Judges = std::vector<std::unique_ptr<Judge>>;

// Each adds those of its judges that apply to the character.
void addSteadinessJudges(const Character& character, Judges& judges);
void addWalkingJudges(const Character& character, Judges& judges);
void addFightingJudges(const Character& character, Judges& judges);
void addConductJudges(const Character& character, Judges& judges);

/// Paces the checks that cost too much for every frame.
class Every {
public:
    explicit Every(float interval) : interval_(interval) {}

    /// The seconds since it was last due, or 0 if it is not due yet.
    float elapsed(float time) {
        if (last_ < 0.f) last_ = time;
        return time - last_ < interval_ ? 0.f : time - std::exchange(last_, time);
    }

private:
    float interval_;
    float last_ = -1.f; // until the first call, which may come late in a trial
};

/// To one decimal place.
inline std::string textOf(float number) {
    char text[32];
    std::snprintf(text, sizeof text, "%.1f", static_cast<double>(number));
    return text;
}

inline std::string textOf(const glm::vec3& point) {
    return "(" + textOf(point.x) + ", " + textOf(point.y) + ", " + textOf(point.z) + ")";
}

} // namespace trials
