#pragma once

#include <wits/agent/context.hpp>
#include <wits/agent/debug_draw.hpp>
#include <wits/core/fixed_vector.hpp>
#include <wits/policies/decide/patrol.hpp>
#include <wits/steering/detail/segment.hpp>

#include <utility>

namespace wits::inline WITS_AXES {

/// Flies round its waypoints while it has no target, in turns so gentle that a formation can
/// follow. After a fight, or when it inherits the lead, it takes up the nearest leg. With no
/// waypoints it proposes nothing. State: `patrol`.
class FlyRoute {
public:
    struct Config {
        FixedVector<glm::vec3, 16> waypoints{}; ///< m
        float speed = 180.f;                    ///< m/s
        float effort = 0.3f;                    ///< the share of its hardest turn that it uses
        float arrivalRadius = 400.f;            ///< m

        void fields(auto&& field) {
            field("waypoints", waypoints, Unit::point);
            field("speed", speed, Unit::metresPerSecond, aboveZero);
            field("effort", effort, Unit::none, between(0, 1));
            field("arrivalRadius", arrivalRadius, Unit::metres, atLeast(0));
        }
    } config;

    using Events = EventList<WaypointReached>;

    std::string_view stateName() const { return "patrol"; }

    void decide(const auto& context, const Percept& percept, Intent& intent) {
        const auto count = static_cast<std::uint32_t>(config.waypoints.size());
        if (count == 0) return;
        if (percept.target || context.wasOverruled) timeAway_ += context.deltaTime;
        context.explain(percept.target ? "sensed a target" : "no target");
        if (percept.target) return;
        if (!context.wasOverruled && std::exchange(timeAway_, 0.f) > longestDetour)
            next_ = endOfNearestLeg(context.body);

        next_ %= count;
        // Circling a single waypoint, it reports one arrival in each pass.
        const bool hasArrived = context.progress == Progress::arrived;
        if (hasArrived && !wasThere_) {
            context.emit(WaypointReached{next_});
            next_ = (next_ + 1) % count;
        }
        wasThere_ = hasArrived && count == 1;
        intent.destination =
            Destination{config.waypoints[next_], config.speed, config.arrivalRadius};
        intent.effort = config.effort;
    }

    void draw(const auto& /*view*/, DebugDraw auto& canvas) const {
        const std::size_t count = config.waypoints.size();
        for (std::size_t i = 0; i < count; ++i)
            canvas.line(config.waypoints[i], config.waypoints[(i + 1) % count], Mark::boundary);
    }

    void fields(auto&& field) {
        field("next", next_);
        field("timeAway", timeAway_, Unit::seconds);
        field("wasThere", wasThere_);
    }

private:
    static constexpr float longestDetour = 10.f; // s after which its waypoint may be out of date

    /// The waypoint that ends the nearest leg. Of two about as near, the one it flies along wins.
    std::uint32_t endOfNearestLeg(const Body& body) const {
        const std::size_t count = config.waypoints.size();
        std::size_t best = 0;
        float least = 3e38f;
        for (std::size_t end = 0; end < count; ++end) {
            const glm::vec3& from = config.waypoints[(end + count - 1) % count];
            const glm::vec3 leg = config.waypoints[end] - from;
            const float gap =
                std::sqrt(detail::squareToLine(body.position - from, leg)) -
                dot(withLength(leg, config.arrivalRadius), withLength(body.velocity, 1.f));
            if (!(gap < least)) continue;
            best = end;
            least = gap;
        }
        return static_cast<std::uint32_t>(best);
    }

    std::uint32_t next_ = 0;
    float timeAway_ = 0.f; // s for which it has not been in charge
    bool wasThere_ = false;
};

} // namespace wits::inline WITS_AXES
