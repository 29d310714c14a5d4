#pragma once

#include <wits/nav/navigator.hpp>
#include <wits/policies/steer/detail/bystanders.hpp>

namespace wits::inline WITS_AXES::detail {

/// As much of a walker's route as is known.
struct Way {
    SurfacePoint start{};
    std::span<const Corner> corners{};
    bool isWhole = true;       ///< the last corner is the end of the route
    float arrivalRadius = 0.f; ///< m short of that end at which it has arrived

    float length() const {
        float sum = 0.f;
        glm::vec3 last = start.position;
        for (const Corner& corner : corners) {
            sum += wits::length(flattened(corner.position - last));
            last = corner.position;
        }
        return sum;
    }
};

/// The first stretch of a route on which others stand.
struct Obstruction {
    float distance = 0.f;    ///< m along the route to where it starts
    glm::vec3 beyond{0.f};   ///< where the route is clear again, or else where it ends
    float reach = 0.f;       ///< m from `beyond` that is near enough
    bool isLast = false;     ///< the route ends before it is clear again
    bool coversGoal = false; ///< and its very end is stood on
    glm::vec3 end{0.f};      ///< that end: the point at which the walker would have arrived
};

/// Walks a route in strides that end at its corners, as far as a link or a shut door.
template <class Navigator>
class RouteStrides {
public:
    RouteStrides(Navigator& navigator, const Way& way, float stride)
        : navigator_(navigator), way_(way), at_(way.start), stride_(stride),
          left_(way.length() - (way.isWhole ? way.arrivalRadius * 0.9f : 0.f)) {}

    const glm::vec3& position() const { return at_.position; }
    float distance() const { return distance_; }
    bool isAtGoal() const { return way_.isWhole && left_ <= stride_ / 100; }
    bool isAtLink() const { return isAtLink_; }

    /// False when it can go no further.
    bool next() {
        const float before = distance_;
        while (distance_ == before && left_ > stride_ / 100 && !hasStopped_) {
            moveUpTo(lesser(stride_, left_));
        }
        return distance_ > before;
    }

private:
    void moveUpTo(float step) {
        const Corner& corner = way_.corners[index_];
        const glm::vec3 leg = flattened(corner.position - at_.position);
        const bool endsLeg = !isShorterThan(withLength(leg, step), length(leg)) || length(leg) == 0;
        const glm::vec3 aim = at_.position + limitLength(leg, step);
        at_ = navigator_.slide(at_, aim).end;
        const float miss = length(flattened(aim - at_.position));
        const float moved = lesser(length(leg), step);
        distance_ += moved;
        left_ -= moved;
        isAtLink_ = endsLeg && corner.kind == CornerKind::linkStart;
        index_ += endsLeg ? 1 : 0;
        hasStopped_ = isAtLink_ || index_ == way_.corners.size() || miss > stride_ / 4;
    }

    Navigator& navigator_;
    const Way& way_;
    SurfacePoint at_;
    float stride_;
    float left_;
    float distance_ = 0.f;
    std::size_t index_ = 0;
    bool hasStopped_ = false;
    bool isAtLink_ = false;
};

/// The first obstruction that starts within `lookAhead` metres. It ends at `gap` clear strides.
template <class Navigator, class Targets>
std::optional<Obstruction> findObstruction(const Bystanders<Navigator, Targets>& others,
                                           const Way& way, Standing which, float lookAhead,
                                           int gap = 2) {
    constexpr int mostStrides = 200;
    const float stride = others.sense.stride();
    RouteStrides<Navigator> strides{others.navigator, way, stride};
    std::optional<float> start;
    float lastBarred = 0.f;
    glm::vec3 from = way.start.position;
    for (int count = 0; count < mostStrides && strides.next(); ++count) {
        if (others.bar(from, strides.position(), which)) {
            lastBarred = strides.distance();
            if (!start) start = lastBarred;
        }
        from = strides.position();
        if (!start && strides.distance() > lookAhead) break;
        if (start && strides.distance() - lastBarred > stride * (static_cast<float>(gap) + 0.5f))
            return Obstruction{*start, strides.position(), stride / 2};
    }
    if (!start) return std::nullopt;
    if (strides.isAtGoal()) {
        return Obstruction{*start,
                           way.corners.back().position,
                           greater(way.arrivalRadius * 0.9f, stride / 100),
                           true,
                           others.cover(strides.position(), which),
                           strides.position()};
    }
    return Obstruction{*start, strides.position(), stride * (strides.isAtLink() ? 0.45f : 1.f)};
}

} // namespace wits::inline WITS_AXES::detail
