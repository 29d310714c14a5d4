#pragma once

#include <wits/agent/detail/flying.hpp>
#include <wits/agent/handling.hpp>
#include <wits/policies/decide/detail/sketch.hpp>
#include <wits/policies/decide/detail/towers.hpp>

namespace wits::inline WITS_AXES::detail::air {

/// A way out of the ground: a straight climb, and then a climbing circle. A flyer that has room for
/// a whole circle is safe for good, whatever lies beyond.
struct Escape {
    float climbTime = 0.f; // s
    float side = 1.f;      // 1 circles to the right, -1 to the left

    /// `climb` is the sine of the steepest climb to ask for.
    Command commandFor(const Sketch& flyer, const glm::vec3& top, const Airframe& airframe,
                       float climb) const {
        const glm::vec3 heading = levelHeading(flyer.nose, top);
        const float slowest = greater(1.6f * airframe.stallSpeed, 0.6f * airframe.cornerSpeed());
        const float spare = (flyer.speed - slowest) / airframe.stallSpeed;
        // A steeper climb is kept up while the speed lasts: to leave it is to pull toward the
        // ground.
        const float present = lesser(heightOf(flyer.nose) - 0.02f, lesser(spare, 0.95f));
        if (climbTime > 0.f) {
            // Above corner speed a dive only gets longer.
            return {tiltedUp(heading, greater(climb, present)),
                    heightOf(flyer.nose) < 0 ? airframe.cornerSpeed() : airframe.maxSpeed};
        }
        if (spare < 0.f && airframe.drag(flyer.speed, 1.5f) > airframe.thrust) {
            return {heading, airframe.maxSpeed}; // too slow for even a gentle turn
        }
        // As its speed runs out, it climbs less and pulls only what the engine can pay for.
        const float drag = airframe.drag(flyer.speed, airframe.availableLoad(flyer.speed));
        const float effort = std::sqrt(airframe.thrust / drag) + spare;
        const float rise = clamped(spare / 2, lesser(0.05f, climb / 2), 0.9f * climb);
        const glm::vec3 inward = heading * 0.6f + rightOf(heading) * (0.8f * side);
        return {tiltedUp(inward, greater(rise, present)), airframe.cornerSpeed(),
                clamped(effort, 0.f, 1.f)};
    }

    void fields(auto&& field) {
        field("climbTime", climbTime, Unit::seconds);
        field("side", side, Unit::none, between(-1, 1));
    }
};

/// Flies escapes in the pilot's head, and asks the world for the ground along both edges of each.
template <class World>
struct EscapeTrial {
    World& world;
    Airframe airframe{};
    Handling handling{};
    Sketch start{};
    glm::vec3 top{0.f};
    float delay = 0.f;     // s before it would begin
    float slack = 0.f;     // s more without a pull, in case the pilot has rolled the wrong way
    float climb = 0.f;     // the sine of the climb
    float clearance = 0.f; // m
    std::span<const Tower> towers{};

    /// 0 if it keeps its clearance all the way. It stops counting once it is over `enough`.
    WITS_DETAIL_FLATTEN float dangerOf(const Escape& escape, float enough) const {
        Score score;
        fly(escape, [&](const glm::vec3& from, const glm::vec3& step, float time) {
            judge(score, from, step, time);
            return score.danger <= enough;
        });
        return score.danger;
    }

    /// Calls `visit(from, step, seconds)` for each leg, until that returns false or the circle
    /// closes.
    void fly(Escape escape, auto&& visit) const {
        constexpr int mostSteps = 96;
        constexpr float stepTime = 0.7f; // s
        Sketch flyer = start;
        const auto leg = [&](float thrust, float time) {
            const glm::vec3 from = flyer.position;
            flyer.advance(airframe, thrust, time);
            return isFinite(flyer.position - from) && visit(from, flyer.position - from, time);
        };
        // Until the stick has moved it flies on as it is, and then it has to roll.
        if (!leg(airframe.thrust, delay)) return;
        flyer.nose = easedOff(flyer.nose);
        const Command first = escape.commandFor(flyer, top, airframe, climb);
        const float bank = angleBetween(top, flyer.liftFor(airframe, first, stepTime));
        flyer.lift *= greater(cosine(bank), 0.f);
        const float rollTime = bank / airframe.rollRate + handling.rollLag * lesser(2 * bank, 1.5f);
        if (!leg(airframe.thrust, slack + rollTime)) return;
        flyer.nose = easedOff(flyer.nose);

        float turned = 0.f; // rad
        for (int step = 0; step < mostSteps; ++step) {
            const glm::vec3 before = flyer.nose;
            // The low point of a pull-out needs short steps; a circle far ahead does not.
            const float time = step < 8 ? stepTime : 2 * stepTime;
            const Command command = escape.commandFor(flyer, top, airframe, climb);
            const float most =
                clearOfMush(airframe, flyer.speed, 0.9f * airframe.availableLoad(flyer.speed));
            flyer.lift = limitLength(flyer.liftFor(airframe, command, time), most);
            if (!leg(flyer.thrustFor(airframe, command), time)) return;

            turned += std::abs(dot(flyer.nose, rightOf(before))) /
                      greater(1 - squared(heightOf(before)), 0.5f);
            if (turned > 2 * halfTurn<> && heightOf(flyer.nose) > -0.05f) return;
            if (heightOf(flyer.nose) > 0.f) escape.climbTime -= time;
        }
    }

private:
    struct Score {
        float time = 0.f; // s
        float danger = 0.f;
        float closestCall = 0.f; // the part of the danger that its one worst moment makes
        bool hasCrashed = false;
    };

    /// The least heights above the ground, in m.
    struct Room {
        float beneath = 1e30f;
        float beside = 1e30f; // which need only be half the clearance
    };

    /// A pull that is under way eases off by itself at the climb that was asked for, so the sketch
    /// must not count on passing that.
    glm::vec3 easedOff(const glm::vec3& nose) const {
        const float rise = greater(heightOf(start.nose), climb);
        if (heightOf(nose) <= rise || rise >= 1.f) return nose;
        return tiltedUp(levelHeading(nose, top), rise);
    }

    void judge(Score& score, const glm::vec3& from, const glm::vec3& step, float time) const {
        score.time += time;
        // The farther ahead, the less sure it is of its track.
        const float margin = clearance * lesser(0.4f + score.time / 6, 1.f);
        const Room room = roomAlong(from, step, margin);
        if (room.beneath >= clearance && room.beside >= clearance / 2) return;

        const float lack = squared(lackOf(room.beneath)) + squared(lackOf(2 * room.beside));
        score.danger += lack * time / (1 + score.time / 4);
        // The sketch is rough, so a near miss is nearly a crash. A late one leaves time to find
        // something better.
        const float call = 200.f * squared(squared(lackOf(room.beneath))) / (1 + score.time);
        score.danger += greater(call - score.closestCall, 0.f);
        score.closestCall = greater(score.closestCall, call);
        if (room.beneath >= 0.f) return;
        if (score.hasCrashed) score.danger += 20 * time / (1 + score.time);
        score.hasCrashed = true;
    }

    /// From 0 at the clearance to 1 at the ground.
    float lackOf(float room) const {
        return clamped(1 - room / greater(clearance, 1e-3f), 0.f, 1.f);
    }

    Room roomAlong(const glm::vec3& from, const glm::vec3& step, float margin) const {
        const float stride = length(step);
        const glm::vec3 across = withLength(rightOf(step), margin);
        const bool isSteep = std::abs(heightOf(step)) > 0.6f * stride;
        const int samples =
            1 + static_cast<int>(lesser(stride / (1.2f * clearance + airframe.radius), 3.f));
        Room room;
        for (int sample = 1; sample <= samples; ++sample) {
            const glm::vec3 point =
                from + step * (static_cast<float>(sample) / static_cast<float>(samples));
            const auto roomAt = [&](const glm::vec3& offset) {
                return heightOf(point) - terrainHeightOf(world, point + offset);
            };
            float beside = lesser(roomAt(across), roomAt(-across));
            if (isSteep)
                beside = lesser(beside, lesser(roomAt(rightOf(across)), roomAt(-rightOf(across))));
            room.beside = lesser(room.beside, beside);
            if (beside < 2 * clearance) room.beneath = lesser(room.beneath, roomAt(glm::vec3(0.f)));
        }
        for (const Tower& tower : towers)
            room.beneath = lesser(room.beneath, roomBy(tower, from, step, margin));
        return room;
    }

    /// A tower counts as ground whose room shrinks from the clearance at the margin to 0 at its
    /// wall.
    float roomBy(const Tower& tower, const glm::vec3& from, const glm::vec3& step,
                 float margin) const {
        const glm::vec3 run = flattened(step);
        const float share =
            clamped(dot(tower.top - from, run) / greater(lengthSquared(run), 1e-6f), 0.f, 1.f);
        const glm::vec3 gap = from + step * share - tower.top;
        return greater(heightOf(gap), (length(flattened(gap)) - tower.radius) * clearance /
                                          greater(margin, 1e-3f));
    }
};

} // namespace wits::inline WITS_AXES::detail::air
