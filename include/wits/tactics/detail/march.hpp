#pragma once

#include <wits/tactics/detail/halt_places.hpp>
#include <wits/tactics/detail/trail.hpp>
#include <wits/tactics/squad_order.hpp>

#include <utility>

namespace wits::inline WITS_AXES::detail {

/// Carries out a SquadOrder. The front of the formation is the leader, or else a point that walks
/// the route to the goal, and each rank follows along its trail.
class March {
public:
    March() = default;
    explicit March(SquadOrder order) : order_(std::move(order)) {}

    const SquadOrder& order() const { return order_; }
    bool hasBegun() const { return trail_.isLaid(); }
    const glm::vec3& front() const { return trail_.head(); }
    void setLeader(std::uint64_t id) { order_.leaderId = id; }

    /// The pattern only ever grows, so that a loss does not rearrange everybody.
    void makeRoom(std::size_t count) {
        for (; count_ < count; ++count_)
            depth_ = greater(depth_, -dot(order_.formation.place(count_, count), forwardAxis()));
    }

    void begin(Navigator auto& ground, const glm::vec3& start, const glm::vec3& heading) {
        heading_ = directionOr(flattened(heading), forwardAxis());
        const float length = depth_ + 2 * order_.formation.spacing;
        trail_.lay(ground.raycast({start}, start - heading_ * length).end.position, start);
        headStart_ = order_.leaderId ? 0.f : depth_ / 2;
    }

    /// `leader` is null while there is none to be found, and then the formation stands.
    void follow(const glm::vec3* leader, float deltaTime) {
        const glm::vec3 step = leader != nullptr ? *leader - front() : glm::vec3(0);
        const bool isTeleport = !isShorterThan(step, depth_ + 20 * order_.formation.spacing);
        if (isTeleport) return trail_.lay(*leader - heading_ * depth_, *leader);
        speed_ += (length(step) / deltaTime - speed_) * smoothingFactor(6.f, deltaTime);
        moveFront(front() + step);
    }

    /// `request` says who asks for the route, and with what options.
    void walk(Navigator auto& ground, const RouteRequest& request, float speed, float deltaTime) {
        if (isAtGoal_) return halt(ground);
        sinceRoute_ += deltaTime;
        if (corners_.empty() || sinceRoute_ > replanInterval) plan(ground, request);
        speed_ = corners_.empty() ? 0.f : speed;
        float stride =
            speed_ * deltaTime + (corners_.empty() ? 0.f : std::exchange(headStart_, 0.f));
        while (!corners_.empty() && stride > 0.f) {
            const float leg = distance(front(), corners_[0]);
            const float step = lesser(stride, greater(order_.formation.spacing, stride / 8));
            moveFront(moveTowards(front(), corners_[0], step));
            stride -= lesser(leg, step);
            if (leg > step) continue;
            corners_.erase(0);
            isAtGoal_ = corners_.empty() && isRouteWhole_;
        }
    }

    FormationPlace place(std::size_t index) const {
        const glm::vec3 offset = order_.formation.place(index, count_);
        if (index < halt_.size()) return {halt_[index], halt_[index], heading_, 0.f, offset, true};
        const float behind = -dot(offset, forwardAxis());
        const float aside = dot(offset, rightAxis());
        // The heading is that of a chord of the trail. A place far to the side uses a longer chord,
        // so that it does not whip round a bend.
        const float chord = greater(order_.formation.spacing, std::abs(aside));
        const glm::vec3 along =
            trail_.pointBehind(behind - chord) - trail_.pointBehind(greater(behind, 0.f) + chord);
        const glm::vec3 heading = directionOr(flattened(along), heading_);
        const glm::vec3 spine = trail_.pointBehind(behind);
        const glm::vec3 position = spine + rightOf(heading) * aside +
                                   heading * greater(-behind, 0.f) + upAxis() * heightOf(offset);
        return {position, spine, heading, speed_, offset, false};
    }

    void fields(auto&& field) {
        field("order", order_);
        field("trail", trail_);
        field("corners", corners_, Unit::point);
        field("halt", halt_, Unit::point);
        field("heading", heading_, Unit::direction);
        field("count", count_, Unit::none, between(0, 1e6));
        field("depth", depth_, Unit::metres);
        field("headStart", headStart_, Unit::metres);
        field("speed", speed_, Unit::metresPerSecond);
        field("sinceRoute", sinceRoute_, Unit::seconds);
        field("isRouteWhole", isRouteWhole_);
        field("isAtGoal", isAtGoal_);
    }

private:
    static constexpr float replanInterval = 1.f; // s
    static constexpr std::size_t mostCorners = 8;

    void moveFront(const glm::vec3& position) {
        const float spacing = order_.formation.spacing;
        trail_.extend(position, spacing / 2, 2 * depth_);
        heading_ = directionOr(flattened(position - trail_.pointBehind(4 * spacing)), heading_);
    }

    /// A goal that cannot be reached is approached as nearly as can be.
    void plan(Navigator auto& ground, RouteRequest request) {
        constexpr float anyDistance = 1e18f;
        request.from = ground.nearest({front()}, anyDistance).value_or(SurfacePoint{front()});
        request.to = order_.position;
        Corner corners[mostCorners];
        const Route route = ground.route(request, corners);
        if (route.status == PathStatus::pending || route.status == PathStatus::startOffMesh) return;
        corners_.clear();
        for (const Corner& corner : std::span(corners, route.cornerCount))
            corners_.push(corner.position);
        if (corners_.empty()) corners_.push(route.end);
        isRouteWhole_ = !route.truncated;
        sinceRoute_ = 0.f;
    }

    template <class Ground>
    void halt(Ground& ground) {
        if (halt_.size() == count_) return;
        if (order_.facing) heading_ = directionOr(flattened(*order_.facing), heading_);
        HaltPlanner<Ground>{ground, order_.formation, {front()}, heading_, count_, halt_}.plan();
    }

    SquadOrder order_{};
    Trail trail_{};
    FixedVector<glm::vec3, mostCorners> corners_{}; // of the route ahead
    std::vector<glm::vec3> halt_{}; // the places at the goal, once the front has come to it
    glm::vec3 heading_ = forwardAxis();
    std::uint32_t count_ = 0; // places in the pattern
    float depth_ = 0.f;       // from the front to the last rank
    float headStart_ = 0.f;   // the first stride, from the middle of the group to its front rank
    float speed_ = 0.f;
    float sinceRoute_ = 0.f;
    bool isRouteWhole_ = false;
    bool isAtGoal_ = false;
};

} // namespace wits::inline WITS_AXES::detail
