#pragma once

#include <wits/core/fields.hpp>
#include <wits/core/fixed_vector.hpp>
#include <wits/math/axes.hpp>

namespace wits::inline WITS_AXES::detail {

/// Breadcrumbs: the way that the front of a formation has come, along which its ranks follow.
class Trail {
public:
    /// Starts afresh, as if it had come straight from `tail`.
    void lay(const glm::vec3& tail, const glm::vec3& head) {
        crumbs_.clear();
        crumbs_.push(tail);
        crumbs_.push(head);
        head_ = head;
    }

    bool isLaid() const { return !crumbs_.empty(); }
    const glm::vec3& head() const { return head_; }

    /// Moves the head, and keeps enough crumbs to reach `depth` behind it.
    void extend(const glm::vec3& head, float leastGap, float depth) {
        head_ = head;
        const float gap = greater(leastGap, depth / static_cast<float>(capacity - 2));
        if (isShorterThan(head - crumbs_[crumbs_.size() - 1], gap)) return;
        if (crumbs_.full()) crumbs_.erase(0);
        crumbs_.push(head);
    }

    /// The point so far back along the trail, or its end if it is not that long.
    glm::vec3 pointBehind(float gap) const {
        glm::vec3 point = head_;
        for (std::size_t i = crumbs_.size(); i-- > 0 && gap > 0.f;) {
            const float leg = distance(point, crumbs_[i]);
            if (leg > gap) return point + (crumbs_[i] - point) * (gap / leg);
            gap -= leg;
            point = crumbs_[i];
        }
        return point;
    }

    void fields(auto&& field) {
        field("crumbs", crumbs_, Unit::point);
        field("head", head_, Unit::point);
    }

private:
    static constexpr std::size_t capacity = 48;

    FixedVector<glm::vec3, capacity> crumbs_{}; // the oldest first
    glm::vec3 head_{0.f};
};

} // namespace wits::inline WITS_AXES::detail
