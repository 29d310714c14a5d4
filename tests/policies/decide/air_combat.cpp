#include <wits/agent/agent.hpp>
#include <wits/policies/act/aircraft.hpp>
#include <wits/policies/decide/air_combat.hpp>
#include <wits/policies/sense/nearest_target.hpp>
#include <wits/policies/steer/autopilot.hpp>

#include <doctest/doctest.h>
#include <support/clock.hpp>

#include <array>
#include <vector>

namespace test::air_combat {
using namespace wits;
using doctest::Approx;

using Pilot = Agent<NearestTarget, AirCombat, Autopilot, Aircraft>;

struct Sky {
    std::array<Target, 1> foe{};
    std::span<const Target> targets() const { return foe; }
    static float terrainHeight(const glm::vec3& /*position*/) { return -4000; }
};

Pilot pilotAt(float speed) {
    Pilot pilot{{.body = {.velocity = forwardAxis() * speed}}};
    pilot.get<NearestTarget>().config.range = 20000;
    return pilot;
}

/// A foe on a level circle, or a line. Positive turns go right.
Motion<> foeAt(float right, float ahead, float headingDegrees, float speed, float turnDegrees = 0) {
    return {.position = fromAxes(right, 0, ahead),
            .velocity = yawed(forwardAxis(), fromDegrees(headingDegrees)) * speed,
            .turn = cross(forwardAxis(), rightAxis()) * fromDegrees(turnDegrees)};
}

Sky skyWith(const Motion<>& foe) { return {{Target{1, foe.position, foe.velocity}}}; }

struct Moment : Body {
    Motion<> foe{};
    float load = 0;

    float speed() const { return length(velocity); }
    glm::vec3 toFoe() const { return foe.position - position; }
    /// Degrees by which the nose is ahead of the foe, in the way that it is crossing.
    float lead() const {
        const glm::vec3 crossing =
            withLength(perpendicularPart(foe.velocity, withLength(toFoe(), 1)), 1);
        return std::asin(dot(velocity, crossing) / speed()) / fromDegrees(1);
    }
};

struct Track : std::vector<Moment> {
    float most(auto measure) const {
        float found = -1e9f;
        for (const Moment& moment : *this) found = greater(found, measure(moment));
        return found;
    }
    float highest() const {
        return most([](const Moment& at) { return at.position.y; });
    }
    float lowest() const {
        return -most([](const Moment& at) { return -at.position.y; });
    }

    /// How often a measure swings from beyond `band` on one side to beyond it on the other.
    int reversals(float band, auto measure) const {
        int count = 0;
        float side = 0;
        for (const Moment& moment : *this) {
            const float value = measure(moment);
            if (std::abs(value) < band) continue;
            if (value * side < 0) ++count;
            side = value;
        }
        return count;
    }
};

/// Flies a maneuver until it ends, or for so many seconds.
Track fly(Maneuver maneuver, float speed, const Motion<>& foe, double seconds, int hz) {
    Pilot pilot = pilotAt(speed);
    pilot.get<AirCombat>().config.repertoire = Repertoire::only({});
    pilot.send(FlyManeuver{maneuver, 99});
    Track track;
    for (Clock clock{hz}; clock.runsUntil(seconds);) {
        const Motion<> now = foe.after(static_cast<float>(clock.time));
        pilot.tick(skyWith(now), clock.deltaTime);
        if (pilot.stateName() != nameOf(maneuver)) break;
        track.push_back({pilot.body, now, pilot.get<Aircraft>().load()});
    }
    REQUIRE(track.size() > 10);
    return track;
}

TEST_CASE("lead and pure and lag pursuit point ahead of and at and behind the foe") {
    const Motion<> foe = foeAt(0, 1500, 45, 150, 3);
    for (const int hz : frameRates) {
        CHECK(fly(Maneuver::leadPursuit, 190, foe, 5, hz).back().lead() > 2);
        CHECK(std::abs(fly(Maneuver::purePursuit, 190, foe, 5, hz).back().lead()) < 2);
        CHECK(fly(Maneuver::lagPursuit, 190, foe, 5, hz).back().lead() < -8);
    }
}

TEST_CASE("a high yo-yo climbs out of the foe's plane and comes down slower") {
    const Motion<> foe = foeAt(100, 700, 40, 150, 10);
    for (const int hz : frameRates) {
        const Track track = fly(Maneuver::highYoYo, 220, foe, 20, hz);
        CHECK(track.highest() > 150);
        CHECK(track.back().velocity.y < 0);
        CHECK(track.back().speed() < 200);
        CHECK(angleBetween(track.back().velocity, track.back().toFoe()) < fromDegrees(45));
    }
}

TEST_CASE("a low yo-yo dives inside the foe's turn and gains speed on it") {
    const Motion<> foe = foeAt(200, 1200, 40, 190, 6);
    for (const int hz : frameRates) {
        const Track track = fly(Maneuver::lowYoYo, 170, foe, 20, hz);
        CHECK(track.lowest() < -250);
        CHECK(track.most([](const Moment& at) { return at.speed(); }) > 180);
        CHECK(track.most([](const Moment& at) { return -at.velocity.y; }) >
              60 - track.back().velocity.y);
    }
}

TEST_CASE("a corner turn settles near corner speed from above and from below") {
    // The foe is kept abeam, so that the turn never ends.
    for (const int hz : frameRates) {
        for (const float speed : {130.f, 260.f}) {
            Pilot pilot = pilotAt(speed);
            pilot.send(FlyManeuver{Maneuver::cornerTurn, 99});
            for (Clock clock{hz}; clock.runsUntil(40);) {
                const glm::vec3 abeam =
                    yawed(withLength(flattened(pilot.body.velocity), 900), 1.5f);
                pilot.tick(skyWith({pilot.body.position + abeam}), clock.deltaTime);
            }
            CHECK(length(pilot.body.velocity) == Approx(Airframe{}.cornerSpeed()).epsilon(0.1));
            CHECK(pilot.get<Aircraft>().load() > 4.5f);
        }
    }
}

TEST_CASE("a break turn pulls the limit into the attacker's side") {
    for (const int hz : frameRates) {
        for (const float side : {-1.f, 1.f}) {
            const Track track =
                fly(Maneuver::breakTurn, 220, foeAt(500 * side, -800, -20 * side, 240), 4, hz);
            CHECK(track.most([](const Moment& at) { return at.load; }) > 7.9f);
            CHECK(yawBetween(forwardAxis(), track.back().velocity) * side > fromDegrees(55));
        }
    }
}

TEST_CASE("a guns jink keeps changing the plane of its pull") {
    for (const int hz : frameRates) {
        const Track track = fly(Maneuver::gunsJink, 200, foeAt(500, -300, -40, 200), 4, hz);
        const auto outOfPlane = [](const Moment& at) {
            return dot(upOf(at.rotation), withLength(cross(at.velocity, at.toFoe()), 1));
        };
        CHECK(track.reversals(0.1f, outOfPlane) >= 3);
        CHECK(track.back().load > 3);
    }
}

TEST_CASE("scissors weave across the foe's track and drop behind it") {
    for (const int hz : frameRates) {
        const Track track = fly(Maneuver::scissors, 170, foeAt(60, -50, 0, 150), 20, hz);
        CHECK(track.reversals(20, [](const Moment& at) { return at.toFoe().x; }) >= 2);
        CHECK(track.back().toFoe().z > 300);
    }
}

TEST_CASE("a barrel roll goes all the way round and lets the attacker past") {
    for (const int hz : frameRates) {
        const Track track = fly(Maneuver::barrelRoll, 200, foeAt(0, -150, 0, 220), 20, hz);
        for (const glm::vec3& way : {upAxis(), rightAxis(), -upAxis(), -rightAxis()}) {
            CHECK(track.most([&](const Moment& at) { return dot(upOf(at.rotation), way); }) >
                  0.85f);
        }
        CHECK(angleBetween(track.back().velocity, forwardAxis()) < fromDegrees(35));
        CHECK(track.back().toFoe().z > 0);
    }
}

TEST_CASE("an Immelmann and a split-S reverse in the vertical and end upright") {
    const Motion<> foe = foeAt(0, -3000, 0, 0);
    for (const int hz : frameRates) {
        const Track up = fly(Maneuver::immelmann, 240, foe, 30, hz);
        const Track down = fly(Maneuver::splitS, 140, foe, 30, hz);
        for (const Track* track : {&up, &down}) {
            CHECK(angleBetween(track->back().velocity, -forwardAxis()) < fromDegrees(12));
            CHECK(upOf(track->back().rotation).y > 0.5f);
            CHECK(track->most([](const Moment& at) { return -upOf(at.rotation).y; }) > 0.9f);
            CHECK(std::abs(track->back().position.x) < 150);
        }
        CHECK(up.back().position.y > 800);
        CHECK(up.back().speed() < 160);
        CHECK(down.back().position.y < -800);
        CHECK(down.back().speed() > 140);
    }
}

TEST_CASE("extending runs straight and regains energy") {
    for (const int hz : frameRates) {
        const Moment end = fly(Maneuver::extend, 110, foeAt(800, -800, 180, 150), 10, hz).back();
        CHECK(std::abs(end.position.x) < 20);
        CHECK(end.speed() > 185);
        CHECK(end.position.y + (squared(end.speed()) - squared(110.f)) / (2 * 9.81f) > 700);
    }
}

TEST_CASE("a zoom climb stores speed as height without a stall") {
    for (const int hz : frameRates) {
        const Moment end = fly(Maneuver::zoomClimb, 260, foeAt(0, -3000, 0, 200), 25, hz).back();
        CHECK(std::abs(end.position.x) < 20);
        CHECK(end.position.y > 2800);
        CHECK(end.speed() < 180);
        CHECK(end.speed() > Airframe{}.stallSpeed);
    }
}

TEST_CASE("the stalemate breaker spirals up with more energy than the foe and down with less") {
    for (const int hz : frameRates) {
        CHECK(fly(Maneuver::breakStalemate, 190, foeAt(1400, 0, 180, 160, 13), 20, hz)
                  .back()
                  .position.y > 250);
        CHECK(fly(Maneuver::breakStalemate, 160, foeAt(1400, 0, 180, 190, 13), 20, hz)
                  .back()
                  .position.y < -250);
    }
}

TEST_CASE("a pilot judges a fight from angles and range and closure and energy") {
    const auto judged = [](const Motion<>& foe, float speed = 200) {
        Pilot pilot = pilotAt(speed);
        pilot.tick(skyWith(foe), 0.01f);
        return pilot.get<AirCombat>().posture();
    };
    CHECK(judged(foeAt(0, 700, 20, 200)) == Posture::offensive);
    CHECK(judged(foeAt(0, -700, 20, 200)) == Posture::defensive);
    CHECK(judged(foeAt(0, 2000, 180, 200)) == Posture::neutral);
    CHECK(judged(foeAt(0, -9000, 0, 200)) == Posture::neutral);
    CHECK(judged(foeAt(0, 900, 140, 200)) == Posture::neutral);
    CHECK(judged(foeAt(0, 900, 140, 200), 300) == Posture::offensive);
}

TEST_CASE("a pilot jinks under fire only if it knows how and cruises with no target") {
    Pilot trained = pilotAt(200);
    Pilot untrained = trained;
    untrained.get<AirCombat>().config.repertoire.remove(Maneuver::gunsJink);
    for (Pilot* pilot : {&trained, &untrained}) pilot->tick(skyWith(foeAt(0, -500, 0, 200)), 0.01f);
    CHECK(trained.get<AirCombat>().maneuver() == Maneuver::gunsJink);
    CHECK(untrained.get<AirCombat>().maneuver() != Maneuver::gunsJink);

    std::string_view reason;
    trained.tick(skyWith(foeAt(0, 90000, 0, 0)), 0.01f,
                 [&](const StateChanged& change) { reason = change.reason; });
    CHECK(trained.stateName() == "cruise");
    CHECK(reason == "no target");
}

} // namespace test::air_combat
