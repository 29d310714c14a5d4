#pragma once

#include <wits/agent/airframe.hpp>
#include <wits/core/detail/hints.hpp>
#include <wits/math/axes.hpp>

namespace wits::inline WITS_AXES::detail::air {

/// Where to point, how fast to go and how hard to pull.
struct Command {
    glm::vec3 direction{0.f}; // of any length
    float speed = 0.f;        // m/s
    float effort = 1.f;
};

/// An Aircraft and its Autopilot, rough enough to be flown in long steps in a pilot's head.
struct Sketch {
    glm::vec3 position{0.f};
    glm::vec3 nose{0.f};
    float speed = 0.f;   // m/s
    glm::vec3 lift{0.f}; // g

    glm::vec3 velocity() const { return nose * speed; }

    /// The lift that holds the path straight.
    glm::vec3 weight() const { return perpendicularPart(upAxis(), nose); }

    /// The lift that would carry out a command within `time`, or come nearest to that.
    glm::vec3 liftFor(const Airframe& airframe, const Command& command, float time) const {
        const float pull = airframe.availableLoad(speed);
        const float most = lesser(greater(pull * command.effort, 1.5f), pull);
        glm::vec3 goal = directionOr(command.direction, nose);
        goal = withHeight(goal, lesser(heightOf(goal), steepestClimb(airframe, speed)));
        const glm::vec3 across = perpendicularPart(goal, nose);
        const glm::vec3 turn = dot(goal, nose) > 0
                                   ? limitLength(across * (speed / (airframe.gravity * time)), most)
                                   : withLength(across, most);
        return limitLength(turn + weight(), pull);
    }

    float thrustFor(const Airframe& airframe, const Command& command) const {
        return speed < command.speed ? airframe.thrust : 0.f;
    }

    /// Flies on with the lift that it has.
    void advance(const Airframe& airframe, float thrust, float time) {
        const glm::vec3 before = velocity();
        nose = directionOr(nose + (lift - weight()) * (airframe.gravity * time / speed), nose);
        const float gain =
            thrust - airframe.drag(speed, length(lift)) - airframe.gravity * heightOf(nose);
        speed = greater(speed + gain * time, airframe.stallSpeed / 2);
        position += (before + velocity()) * (time / 2);
    }
};

} // namespace wits::inline WITS_AXES::detail::air
