#pragma once

#include <wits/agent/agent.hpp>
#include <wits/core/fixed_vector.hpp>

#include <array>

namespace test {

/// A user's policy with every kind of field.
struct Courier {
    enum class Mood : std::uint8_t { calm, hurried };

    struct Config {
        float speed = 2.f;
        float drag = 0.5f;
        float ceiling = 10.f;
        int load = -3;
        Mood mood = Mood::calm;
        wits::FixedVector<glm::vec3, 2> stops;

        void fields(auto&& field) {
            using wits::Unit;
            field("speed", speed, Unit::metresPerSecond, wits::between(0.1, 900));
            field("drag", drag, Unit::perMetre, wits::aboveZero);
            field("ceiling", ceiling, Unit::height);
            field("load", load);
            field("mood", mood, Unit::none, wits::between(0, 1));
            field("stops", stops, Unit::point);
        }
    } config;

    double walked = 0;
    std::optional<glm::vec3> heading;
    std::array<bool, 2> flags{};

    void act(const auto& context, const wits::Intent& /*intent*/, wits::Body& body) {
        heading = wits::yawed(wits::forwardAxis(), context.random.between(0, 6));
        body.position += *heading * config.speed * context.deltaTime;
        walked += static_cast<double>(config.speed * context.deltaTime);
        flags[1] = true;
    }

    void fields(auto&& field) {
        field("walked", walked, wits::Unit::metres);
        field("heading", heading, wits::Unit::direction);
        field("flags", flags);
    }
};

/// A courier that has been under way for a while.
inline wits::Agent<Courier> busyCourier() {
    wits::Agent<Courier> courier{{.id = 5, .seed = 9}};
    courier.get<Courier>().config.mood = Courier::Mood::hurried;
    courier.get<Courier>().config.stops.push({1, 2, 3});
    for (int i = 0; i < 10; ++i) courier.tick(0, 0.1f);
    return courier;
}

} // namespace test
