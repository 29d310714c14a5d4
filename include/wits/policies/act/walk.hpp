#pragma once

#include <wits/agent/world/navigation.hpp>
#include <wits/policies/act/detail/gait.hpp>
#include <wits/policies/act/footing.hpp>

namespace wits::inline WITS_AXES {

/// Event: Walk found the body too far from the navmesh to walk back, and put it there.
struct PlacedOnMesh {
    glm::vec3 from{0.f}; ///< m, where it was
    glm::vec3 to{0.f};   ///< m, where it is now
};

/// Event: the ground under the body has been unloaded. It stands until that is back.
struct GroundUnloaded {};

/// The motor of a walker on a navmesh: it follows the floor and slides along walls. A body that is
/// spawned, teleported or thrown off the mesh returns to the nearest point of it.
class Walk {
    struct Published : MotorLimits, Footing {};

public:
    struct Config {
        float maxSpeed = 5.f;              ///< m/s, as seen from above
        float acceleration = 20.f;         ///< m/s², when gathering speed
        float turnRate = fromDegrees(360); ///< rad/s
        float radius = 0.3f;               ///< m, for steering; walls are met by the centre
        float rejoinDistance = 2.f;        ///< m; nearer the mesh it walks back, farther it is put

        void fields(auto&& field) {
            field("maxSpeed", maxSpeed, Unit::metresPerSecond, atLeast(0));
            field("acceleration", acceleration, Unit::metresPerSecondSquared, aboveZero);
            field("turnRate", turnRate, Unit::radiansPerSecond, aboveZero);
            field("radius", radius, Unit::metres, atLeast(0));
            field("rejoinDistance", rejoinDistance, Unit::metres, aboveZero);
        }
    } config;

    using Events = EventList<PlacedOnMesh, GroundUnloaded>;

    /// Both its MotorLimits and its Footing.
    Published publish() const {
        return {{0.f, config.maxSpeed, config.acceleration, config.turnRate, config.radius},
                {polygon_}};
    }

    /// The navigator's hint for where it stands, to speed up queries from there.
    std::uint64_t polygon() const { return polygon_; }

    void act(const auto& context, const Intent& intent, Body& body) {
        if (intent.forced) gait_.obeyForce(intent, body, context.deltaTime);
        else walk(context, intent, body);
        gait_.turn(intent, body, publish(), context.deltaTime);
    }

    void fields(auto&& field) {
        field("gait", gait_);
        field("polygon", polygon_);
        field("isStranded", isStranded_);
    }

private:
    void walk(const auto& context, const Intent& intent, Body& body) {
        auto&& navigator = navigatorOf(context);
        const float deltaTime = context.deltaTime;
        const std::optional<SurfacePoint> ground =
            navigator.nearest({body.position, polygon_}, config.rejoinDistance);
        if (!ground) return findGround(context, navigator, body);

        isStranded_ = false;
        polygon_ = ground->polygon;
        const glm::vec3 gap = ground->position - body.position;
        if (isOffMesh(gap, deltaTime)) {
            return gait_.moveFreely(body, withLength(gap, config.maxSpeed), deltaTime);
        }
        const glm::vec3 velocity = gait_.stride(intent, body, publish(), deltaTime);
        body.position = ground->position;
        body.velocity = velocity;
        if (lengthSquared(velocity) == 0) return;

        const glm::vec3 goal = gait_.moved(ground->position, velocity * deltaTime);
        const SurfaceMove move = slide(navigator, *ground, goal);
        const glm::vec3 actual = (move.end.position - ground->position) / deltaTime;
        const glm::vec3 level =
            move.blocked ? limitLength(flattened(actual), length(velocity)) : velocity;
        body.position = move.end.position;
        body.velocity = withHeight(level, heightOf(actual));
        polygon_ = move.end.polygon;
    }

    /// A long step that cuts a corner slides to it, and from there has a clear way on.
    SurfaceMove slide(auto& navigator, const SurfacePoint& from, const glm::vec3& to) const {
        SurfaceMove move = navigator.slide(from, to);
        if (move.blocked && !isShorterThan(flattened(to - move.end.position), config.radius / 8)) {
            move.end = navigator.raycast(move.end, to).end;
        }
        return move;
    }

    /// A host may lift the body a little to the true ground after each tick; that is not off.
    bool isOffMesh(const glm::vec3& gap, float deltaTime) const {
        const float step = config.maxSpeed * deltaTime;
        return lengthSquared(flattened(gap)) > squared(step) ||
               std::abs(heightOf(gap)) > greater(step, config.rejoinDistance / 4);
    }

    /// Over unloaded ground it keeps its polygon hint, which is how the navigator can tell.
    void findGround(const auto& context, auto& navigator, Body& body) {
        const NoGround cause = whyNoGround(navigator, {body.position, polygon_});
        if (cause == NoGround::unloaded && !isStranded_) context.emit(GroundUnloaded{});
        isStranded_ = cause == NoGround::unloaded;
        body.velocity = glm::vec3(0);
        if (isStranded_) return;
        constexpr float anyDistance = 1e18f;
        const std::optional<SurfacePoint> ground = navigator.nearest({body.position}, anyDistance);
        if (!ground) return;
        if (cause == NoGround::covered) {
            const glm::vec3 gap = ground->position - body.position;
            const glm::vec3 velocity = limitLength(gap / context.deltaTime, config.maxSpeed);
            return gait_.moveFreely(body, velocity, context.deltaTime);
        }
        context.emit(PlacedOnMesh{body.position, ground->position});
        body.position = ground->position;
        polygon_ = ground->polygon;
    }

    detail::Gait gait_;
    std::uint64_t polygon_ = 0;
    bool isStranded_ = false;
};

} // namespace wits::inline WITS_AXES
