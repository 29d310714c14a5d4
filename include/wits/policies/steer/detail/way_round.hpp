#pragma once

#include <wits/core/fixed_vector.hpp>
#include <wits/policies/steer/detail/obstruction.hpp>

// A search for a way round bodies that the navmesh knows nothing of.
//
// It is hybrid A*: a grid says where the search has been, but each node keeps the exact point that
// a step reached. Steps slide along walls and swerve to the tangents of bodies, so they find gaps
// narrower than a cell. As in the Bug algorithms, only a node beside a wall or a body fans out, and
// one in the open heads for the goal. The work thus grows with the length of the outlines that are
// in the way, and not with the area before them.

namespace wits::inline WITS_AXES::detail {

/// What to look for.
struct WayRoundQuery {
    SurfacePoint from{};
    Obstruction obstruction{};
    Standing which = Standing::fixed; ///< whom to go round
    float clearance = 0.f;            ///< m between bodies
    float longest = 0.f;              ///< m that the way may take
    /// If the goal cannot be reached, a place in view of it and this near will do. Metres.
    float secondBest = 0.f;
    glm::vec3 heading{0.f}; ///< of unit length, or zero; turning away from it costs extra
};

template <class Navigator, class Targets>
class WayRound {
public:
    WayRound(const Bystanders<Navigator, Targets>& others, const WayRoundQuery& query)
        : others_(others), query_(query), goal_(query.obstruction.beyond),
          stride_(others.sense.stride()), clearance_(others.sense.radius + query.clearance) {}

    /// The furthest point of the way that can be walked to in a straight line.
    std::optional<glm::vec3> firstLeg() {
        std::size_t end = search();
        if (end == 0) return std::nullopt;
        while (nodes_[end].parent != 0 && !isInView(nodes_[end].point.position)) {
            end = nodes_[end].parent;
        }
        return nodes_[end].point.position;
    }

private:
    static constexpr std::size_t mostNodes = 400;
    static constexpr int gridWidth = 128;
    static constexpr int storeyShift = 37 * gridWidth + 53; // cells
    static constexpr float closed = 1e30f;

    struct Node {
        SurfacePoint point{};
        float cost = 0.f;
        std::uint16_t parent = 0;
    };

    using Bodies = std::span<const Target*>;

    float toGoal(const glm::vec3& point) const { return distance(point, goal_); }

    bool isGoal(const glm::vec3& point) const {
        return isShorterThan(flattened(goal_ - point), query_.obstruction.reach) &&
               std::abs(heightOf(goal_ - point)) <= query_.obstruction.reach + stride_ / 2;
    }

    /// The last node of the way, or 0 if there is none.
    std::size_t search() {
        std::size_t nearest = 0;
        float nearestDistance = query_.secondBest;
        visit(query_.from.position);
        add({query_.from});
        for (std::size_t index = 0; estimates_[index] < closed; index = mostPromising()) {
            const SurfacePoint& point = nodes_[index].point;
            if (isGoal(point.position)) return index;
            if (toGoal(point.position) < nearestDistance && isWalkable(point, goal_)) {
                nearest = index;
                nearestDistance = toGoal(point.position);
            }
            estimates_[index] = closed;
            if (!nodes_.full()) expand(index);
        }
        return nearest;
    }

    std::size_t mostPromising() const {
        std::size_t best = 0;
        for (std::size_t i = 1; i < nodes_.size(); ++i) {
            if (estimates_[i] < estimates_[best]) best = i;
        }
        return best;
    }

    void add(const Node& node) {
        const float estimate = node.cost + toGoal(node.point.position);
        if (estimate > query_.longest && !nodes_.empty()) return;
        if (nodes_.push(node)) estimates_[nodes_.size() - 1] = estimate;
    }

    /// Marks the cell of a point, and says whether it was new.
    bool visit(const glm::vec3& point) {
        const glm::vec3 offset = (point - query_.from.position) * (1.5f / stride_);
        constexpr float middle = gridWidth / 2.f + 0.5f;
        const float across = dot(offset, rightAxis()) + middle;
        const float along = dot(offset, forwardAxis()) + middle;
        if (!(lesser(across, along) >= 0 && greater(across, along) < gridWidth)) return false;
        // Each storey has the grid shifted, so that stairs may wind above themselves.
        const int storey = int(clamped(heightOf(offset) / 4, -99.f, 99.f) + 99.5f);
        const auto cell =
            static_cast<std::size_t>((int(across) * gridWidth + int(along) + storey * storeyShift) %
                                     (gridWidth * gridWidth));
        const std::uint64_t bit = std::uint64_t{1} << cell % 64;
        const bool isNew = (visited_[cell / 64] & bit) == 0;
        visited_[cell / 64] |= bit;
        return isNew;
    }

    void expand(std::size_t index) {
        const Node node = nodes_[index];
        const Target* found[8];
        const Bodies bodies = others_.nearest(node.point.position, query_.which, found);
        const glm::vec3 toward = flattened(goal_ - node.point.position);
        const glm::vec3 ahead = withLength(toward, stride_);
        SurfacePoint ends[8];
        bool isBesideSomething = index == 0;
        glm::vec3 step = ahead;
        for (SurfacePoint& end : ends) {
            const bool isFirst = &end == ends;
            const glm::vec3 wanted = isFirst ? limitLength(toward, stride_) : step;
            end = stepFrom(node.point, wanted, bodies);
            const glm::vec3 miss = flattened(node.point.position + wanted - end.position);
            isBesideSomething = isBesideSomething || !isShorterThan(miss, stride_ / 50);
            step = turnedAnEighth(step);
        }
        for (const SurfacePoint& end : std::span(ends, isBesideSomething ? 8 : 1)) {
            const glm::vec3 moved = end.position - node.point.position;
            // A straight way to the goal must not end at a cell that another node has touched.
            if (!visit(end.position) && !isGoal(end.position)) continue;
            const float turning = index == 0 ? length(moved) - dot(moved, query_.heading) : 0.f;
            add({end, node.cost + length(moved) + turning, static_cast<std::uint16_t>(index)});
        }
    }

    /// Where a step ends: turned aside by the first body in its way, and slid along any wall.
    SurfacePoint stepFrom(const SurfacePoint& from, glm::vec3 step, Bodies bodies) const {
        if (const Target* body = firstInTheWay(from.position, step, bodies)) {
            step = tangentTo(*body, from.position, step);
        }
        const SurfacePoint end = others_.navigator.slide(from, from.position + step).end;
        const glm::vec3 moved = flattened(end.position - from.position);
        return firstInTheWay(from.position, moved, bodies) != nullptr ? from : end;
    }

    /// Allows for rounding, so that a step along a tangent passes.
    const Target* firstInTheWay(const glm::vec3& from, const glm::vec3& step, Bodies bodies) const {
        for (const Target* body : bodies) {
            const float gap = length(flattened(body->position - from)) - body->radius;
            if (runsInto(from, step, *body, lesser(clearance_, gap) - stride_ / 100)) return body;
        }
        return nullptr;
    }

    glm::vec3 tangentTo(const Target& body, const glm::vec3& from, const glm::vec3& step) const {
        const glm::vec3 offset = flattened(body.position - from);
        const glm::vec3 toward = directionOr(offset, forwardAxis());
        const glm::vec3 right = rightOf(toward);
        const float reach = clearance_ + body.radius;
        const float sine = reach / greater(length(offset), reach);
        const glm::vec3 aside = dot(step, right) < 0 ? -right : right;
        return (toward * std::sqrt(1 - squared(sine)) + aside * sine) * length(step);
    }

    bool isWalkable(const SurfacePoint& from, const glm::vec3& to) const {
        const glm::vec3 miss = to - others_.navigator.raycast(from, to).end.position;
        return isShorterThan(flattened(miss), stride_ / 50) && std::abs(heightOf(miss)) <= stride_;
    }

    bool isInView(const glm::vec3& point) const {
        if (!isWalkable(query_.from, point)) return false;
        const glm::vec3& from = query_.from.position;
        const glm::vec3 line = point - from;
        const int stops = 1 + static_cast<int>(length(line) / (2 * stride_));
        for (int stop = 0; stop <= stops; ++stop) {
            const Target* found[8];
            const glm::vec3 at =
                from + line * (static_cast<float>(stop) / static_cast<float>(stops));
            const Bodies bodies = others_.nearest(at, query_.which, found);
            if (firstInTheWay(from, flattened(line), bodies) != nullptr) return false;
        }
        return true;
    }

    const Bystanders<Navigator, Targets>& others_;
    const WayRoundQuery& query_;
    glm::vec3 goal_;
    float stride_;
    float clearance_; // m from its centre to the edge of another
    FixedVector<Node, mostNodes> nodes_;
    float estimates_[mostNodes]{};
    std::uint64_t visited_[gridWidth * gridWidth / 64]{};
};

} // namespace wits::inline WITS_AXES::detail
