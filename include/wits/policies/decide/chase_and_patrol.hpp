#pragma once

#include <wits/agent/debug_draw.hpp>
#include <wits/agent/world/patrol_routes.hpp>
#include <wits/core/fixed_vector.hpp>
#include <wits/policies/decide/detail/patroller.hpp>

namespace wits::inline WITS_AXES {

/// Event: `setWaypoints` was given more than fit. Such a patrol needs ChaseAndPatrolRoute.
struct WaypointsDropped {
    std::uint32_t count = 0; ///< how many did not fit
};

/// Walks from waypoint to waypoint, chases what the senses report, and searches where it lost it.
/// States: `patrol`, `wait`, `chase`, `search`, `lookAround`.
class ChaseAndPatrol {
public:
    struct Config : PatrolTuning {
        FixedVector<glm::vec3, 16> waypoints{}; ///< m

        void fields(auto&& field) {
            PatrolTuning::fields(field);
            field("waypoints", waypoints, Unit::point);
        }
    } config;

    using Events = EventList<WaypointReached, GaveUp, WaypointsDropped>;

    /// Keeps the first 16. If there are more, it returns false and the next tick says how many.
    bool setWaypoints(std::span<const glm::vec3> waypoints) {
        config.waypoints.clear();
        for (const glm::vec3& waypoint : waypoints) config.waypoints.push(waypoint);
        dropped_ = static_cast<std::uint32_t>(waypoints.size() - config.waypoints.size());
        return dropped_ == 0;
    }

    std::string_view stateName() const { return patroller_.stateName(); }

    Prospect appraise(const auto& context, const Target& target) const {
        return patroller_.appraise(context, config, target);
    }

    void decide(const auto& context, const Percept& percept, Intent& intent) {
        if (dropped_ > 0) context.emit(WaypointsDropped{dropped_});
        dropped_ = 0;
        patroller_.decide(context, config, config.waypoints, percept, intent);
    }

    void draw(const auto& /*view*/, DebugDraw auto& canvas) const {
        for (const glm::vec3& waypoint : config.waypoints) {
            if (isFinite(waypoint))
                drawCross(canvas, waypoint, config.arrivalRadius / 4, Mark::boundary);
        }
    }

    void fields(auto&& field) {
        field("dropped", dropped_);
        field("patroller", patroller_);
    }

private:
    std::uint32_t dropped_ = 0;
    detail::Patroller patroller_;
};

/// ChaseAndPatrol for a patrol of up to 32,768 waypoints, which the world keeps and many may share.
class ChaseAndPatrolRoute {
public:
    struct Config : PatrolTuning {
        std::uint32_t route = 0; ///< what it hands to the world's `patrolRoute`

        void fields(auto&& field) {
            PatrolTuning::fields(field);
            field("route", route);
        }
    } config;

    using Events = EventList<WaypointReached, GaveUp>;

    std::string_view stateName() const { return patroller_.stateName(); }

    Prospect appraise(const auto& context, const Target& target) const {
        return patroller_.appraise(context, config, target);
    }

    void decide(const auto& context, const Percept& percept, Intent& intent) {
        patroller_.decide(context, config, patrolRouteOf(context.world, config.route), percept,
                          intent);
    }

    void fields(auto&& field) { field("patroller", patroller_); }

private:
    detail::Patroller patroller_;
};

} // namespace wits::inline WITS_AXES
