#pragma once

#include <wits/policies/act/detail/gait.hpp>

namespace wits::inline WITS_AXES {

/// The motor of a walker that needs no navigator: it keeps its height, and nothing stops it.
class FreeWalk {
public:
    struct Config {
        float maxSpeed = 5.f;              ///< m/s
        float acceleration = 20.f;         ///< m/s², when gathering speed
        float turnRate = fromDegrees(360); ///< rad/s
        float radius = 0.3f;               ///< m

        void fields(auto&& field) {
            field("maxSpeed", maxSpeed, Unit::metresPerSecond, atLeast(0));
            field("acceleration", acceleration, Unit::metresPerSecondSquared, aboveZero);
            field("turnRate", turnRate, Unit::radiansPerSecond, aboveZero);
            field("radius", radius, Unit::metres, atLeast(0));
        }
    } config;

    MotorLimits publish() const {
        return {0.f, config.maxSpeed, config.acceleration, config.turnRate, config.radius};
    }

    void act(const auto& context, const Intent& intent, Body& body) {
        const float deltaTime = context.deltaTime;
        if (intent.forced) gait_.obeyForce(intent, body, deltaTime);
        else gait_.moveFreely(body, gait_.stride(intent, body, publish(), deltaTime), deltaTime);
        gait_.turn(intent, body, publish(), deltaTime);
    }

    void fields(auto&& field) { field("gait", gait_); }

private:
    detail::Gait gait_;
};

} // namespace wits::inline WITS_AXES
