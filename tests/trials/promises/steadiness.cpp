// Nobody dithers: states, targets, headings and routes do not flip back and forth.

#include "judge.hpp"

namespace trials {
namespace {

/// Tells when something has happened `limit` times within `window` seconds.
class Burst {
public:
    Burst(std::size_t limit, float window) : limit_(limit), window_(window) {}

    bool isReachedAt(float time) {
        std::erase_if(times_, [&](float old) { return old < time - window_; });
        times_.push_back(time);
        return times_.size() >= limit_;
    }

    void clear() { times_.clear(); }

private:
    std::size_t limit_;
    float window_;
    std::vector<float> times_;
};

/// A flip is a return to a choice that was dropped less than a second ago.
template <class Choice>
class Flips {
public:
    bool areTooManyWith(const Choice& choice, float time) {
        if (choice == current_) return false;
        std::erase_if(dropped_, [&](const auto& old) { return old.second < time - 1.f; });
        const bool isFlip =
            std::ranges::any_of(dropped_, [&](const auto& old) { return old.first == choice; });
        dropped_.emplace_back(std::exchange(current_, choice), time);
        return isFlip && burst_.isReachedAt(time);
    }

private:
    Choice current_{};
    std::vector<std::pair<Choice, float>> dropped_;
    Burst burst_{6, 5.f};
};

/// Finds where a moving point turns back, having gone at least `amplitude` each way.
class Reversals {
public:
    explicit Reversals(float amplitude) : amplitude_(amplitude) {}

    bool turnsBackAt(const glm::vec3& point) {
        const glm::vec3 move = point - anchor_;
        if (wits::isShorterThan(move, amplitude_)) return false;
        const glm::vec3 before = std::exchange(heading_, wits::withLength(move, 1));
        anchor_ = point;
        return wits::dot(before, heading_) < -0.5f;
    }

private:
    float amplitude_;
    glm::vec3 anchor_{0.f};
    glm::vec3 heading_{0.f};
};

class SteadyMind final : public Judge {
public:
    Verdict watch(const Character& character, Stage& stage) override {
        // An attack, a blow or a fall interrupts a state without being a change of mind. Nor is it
        // one to go through the same states again with a new target.
        const auto& target = character.percept().target;
        const auto& change = character.deeds.change;
        if (hasLeftFixedView(character, stage)) states_ = {};
        if (change && !character.intent().forced &&
            states_.areTooManyWith({change->to, target ? target->id : 0}, stage.time)) {
            return Lapse{"steady state", std::string(change->from) + " and " +
                                             std::string(change->to) + ": " +
                                             std::string(change->reason)};
        }
        if (target && targets_.areTooManyWith(target->id, stage.time)) {
            return Lapse{"steady target", "back to " + std::to_string(target->id)};
        }
        return {};
    }

private:
    /// One that cannot turn has no say in whether an enemy steps in and out of its cone.
    bool hasLeftFixedView(const Character& character, Stage& stage) {
        const auto& target = character.percept().target;
        const Extra* lost = stage.extraWith(std::exchange(lastId_, target ? target->id : 0));
        const Abilities& can = character.abilities;
        if (target || lost == nullptr || !can.weapon || can.legs) return false;
        const wits::Body& body = character.body();
        return wits::angleBetween(wits::forwardOf(body.rotation),
                                  lost->target.position - body.position) > can.senses->cone / 2;
    }

    std::uint64_t lastId_ = 0;
    Flips<std::pair<std::string_view, std::uint64_t>> states_;
    Flips<std::uint64_t> targets_;
};

class SteadyHeading final : public Judge {
public:
    Verdict watch(const Character& character, Stage& stage) override {
        const wits::Body& body = character.body();
        // A stair that zigzags is no dithering.
        if (character.abilities.legs && std::abs(body.position.y - floor_) > 1.f) {
            floor_ = body.position.y;
            shuffles_.clear();
            shakes_.clear();
        }
        if (steps_.turnsBackAt(wits::flattened(body.position)) &&
            shuffles_.isReachedAt(stage.time)) {
            return Lapse{"steady heading", "steps to and fro"};
        }
        if (nose_.turnsBackAt(wits::forwardOf(body.rotation)) && shakes_.isReachedAt(stage.time)) {
            return Lapse{"steady heading", "turns to and fro"};
        }
        return {};
    }

private:
    Reversals steps_{0.05f};                // m
    Reversals nose_{wits::fromDegrees(10)}; // along the unit circle
    float floor_ = 0.f;                     // m
    Burst shuffles_{8, 3.f};
    Burst shakes_{8, 3.f};
};

/// Marks the way to a fixed destination every 2 m, and counts the returns to each mark.
class SteadyRoute final : public Judge {
public:
    Verdict watch(const Character& character, Stage& /*stage*/) override {
        const auto& destination = character.intent().destination;
        if (!destination || wits::distance(destination->position, goal_) > 0.5f) marks_.clear();
        if (!destination) return {};
        const glm::vec3& position = character.body().position;
        if (marks_.empty()) goal_ = destination->position;
        else if (wits::distance(position, marks_[last_].position) < 2.f) return {};

        const auto known = std::ranges::find_if(marks_, [&](const Mark& mark) {
            return wits::distance(mark.position, position) < 1.f;
        });
        last_ = static_cast<std::size_t>(known - marks_.begin());
        if (known == marks_.end()) marks_.push_back({position});
        if (++marks_[last_].visits < 5) return {};
        return Lapse{"steady route", "here for the fifth time on its way to " + textOf(goal_)};
    }

private:
    struct Mark {
        glm::vec3 position{0.f};
        int visits = 0;
    };

    glm::vec3 goal_{0.f};
    std::vector<Mark> marks_;
    std::size_t last_ = 0;
};

} // namespace

void addSteadinessJudges(const Character& character, Judges& judges) {
    judges.push_back(std::make_unique<SteadyMind>());
    judges.push_back(std::make_unique<SteadyHeading>());
    if (character.abilities.legs) judges.push_back(std::make_unique<SteadyRoute>());
}

} // namespace trials
