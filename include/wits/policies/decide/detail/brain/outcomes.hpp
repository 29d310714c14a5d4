#pragma once

#include <wits/agent/intent/destination.hpp>
#include <wits/core/fixed_vector.hpp>

namespace wits::inline WITS_AXES::detail {

inline constexpr std::uint16_t noNode = 0xffff;

/// Remembers where leaves have arrived and where they could not. Only the leaf in charge hears how
/// its way is going, so without this, one that has finished would start again on the next visit,
/// and take over from the leaf after it.
class WalkOutcomes {
public:
    /// Goals and bodies within `slack` metres count as the same.
    bool hasArrived(std::uint32_t node, const glm::vec3& goal, const glm::vec3& here,
                    float slack) const {
        return node == arrivedNode_ && isShorterThan(goal - arrivedGoal_, slack) &&
               isShorterThan(here - arrivedAt_, slack);
    }

    /// Whether the leaf has lately failed to reach this goal or, given none, to find any goal.
    bool hasFailed(std::uint32_t node, const std::optional<glm::vec3>& goal, float slack) const {
        return placeOf(node, goal, slack) < failures_.size();
    }

    void arrive(std::uint16_t node, const glm::vec3& goal, const glm::vec3& here, float slack) {
        setOut(node, goal, slack);
        arrivedNode_ = node;
        arrivedGoal_ = goal;
        arrivedAt_ = here;
    }

    /// Forgets both outcomes, for a leaf that is making headway.
    void setOut(std::uint16_t node, const std::optional<glm::vec3>& goal, float slack) {
        if (node == arrivedNode_) arrivedNode_ = noNode;
        if (hasFailed(node, goal, slack)) failures_.erase(placeOf(node, goal, slack));
    }

    void fail(std::uint16_t node, const std::optional<glm::vec3>& goal, float slack, float time) {
        setOut(node, goal, slack);
        if (failures_.full()) failures_.erase(0);
        failures_.push({goal.value_or(glm::vec3(0)), time, node, goal.has_value()});
    }

    void advance(float deltaTime) {
        for (std::size_t i = failures_.size(); i-- > 0;) {
            failures_[i].timeLeft -= deltaTime;
            if (failures_[i].timeLeft <= 0.f) failures_.erase(i);
        }
    }

    void fields(auto&& field) {
        field("failures", failures_);
        field("arrivedGoal", arrivedGoal_, Unit::point);
        field("arrivedAt", arrivedAt_, Unit::point);
        field("arrivedNode", arrivedNode_);
    }

private:
    struct Failure {
        glm::vec3 goal{0.f};
        float timeLeft = 0.f;
        std::uint16_t node = noNode;
        bool hasGoal = false;

        void fields(auto&& field) {
            field("goal", goal, Unit::point);
            field("timeLeft", timeLeft, Unit::seconds);
            field("node", node);
            field("hasGoal", hasGoal);
        }
    };

    std::size_t placeOf(std::uint32_t node, const std::optional<glm::vec3>& goal,
                        float slack) const {
        for (std::size_t i = 0; i < failures_.size(); ++i) {
            const Failure& failure = failures_[i];
            if (failure.node != node || failure.hasGoal != goal.has_value()) continue;
            if (!goal || isShorterThan(failure.goal - *goal, slack)) return i;
        }
        return failures_.size();
    }

    FixedVector<Failure, 4> failures_;
    glm::vec3 arrivedGoal_{0.f};
    glm::vec3 arrivedAt_{0.f};
    std::uint16_t arrivedNode_ = noNode;
};

} // namespace wits::inline WITS_AXES::detail
