// Proof that the judges can fail: each promise is broken on purpose.

#include "cast/actor.hpp"
#include "trial.hpp"

#include <doctest/doctest.h>

namespace trials {
namespace {

enum class Fault : std::uint8_t {
    none,
    flickers,
    wavers,
    shakes,
    paces,
    dawdles,
    givesUp,
    boasts,
    mills,
    neverStrikes,
    snapsAtAir,
    firesBlind,
    haunts,
    paranoid,
    ghoulish,
    sinks,
};

/// Spoils one thing in an agent that otherwise works. There is one for each stage.
struct Sabotage {
    Fault fault = Fault::none;
    float time = 0.f;

    /// True and false by turns, each for this many seconds.
    bool beat(float seconds) const { return static_cast<int>(time / seconds) % 2 == 0; }
};

struct BadSense : Sabotage {
    void sense(const auto& context, wits::Percept& percept) {
        time += context.deltaTime;
        const auto targets = context.world.targets();
        const wits::Target& last = targets.back();
        if (fault == Fault::wavers)
            percept.target = beat(0.2f) ? last : targets[targets.size() - 2];
        if (fault == Fault::paranoid) percept.target = targets.front();
        if (fault == Fault::ghoulish) percept = {last};
    }
};

struct BadChoice : Sabotage {
    void decide(const auto& context, const wits::Percept&, wits::Intent& intent) {
        time += context.deltaTime;
        if (fault == Fault::flickers && beat(0.2f)) intent.velocity = glm::vec3(0);
    }
};

struct BadSteering : Sabotage {
    void steer(const auto& context, const wits::Percept&, wits::Intent& intent) {
        time += context.deltaTime;
        const glm::vec3 east{1.5f, 0, 0};
        if (fault == Fault::shakes) intent.velocity = beat(0.2f) ? east : -east;
        if (fault == Fault::paces) intent.velocity = beat(3.f) ? east : -east;
        if (fault == Fault::mills && time > 20) intent.velocity = wits::yawed(east / 3.f, time);
        if (fault == Fault::dawdles) {
            intent.velocity = glm::vec3(0);
            intent.progress = wits::Progress::underWay;
        }
        if (fault == Fault::givesUp) intent.progress = wits::Progress::stuck;
        if (fault == Fault::boasts) intent.progress = wits::Progress::arrived;
        if (fault == Fault::neverStrikes) intent.aim.reset();
        if (fault == Fault::snapsAtAir) {
            intent.strike = wits::Strike{.liveTo = beat(0.5f) ? 1.f : 0.f, .begins = beat(0.5f)};
        }
    }
};

struct BadAct : Sabotage {
    using Events = wits::EventList<wits::Fired>;

    void act(const auto& context, const wits::Intent& intent, wits::Body& body) const {
        if (fault == Fault::sinks) body.position.y = -5.f;
        if (fault == Fault::haunts) body.position.x += 0.1f * context.deltaTime;
        if (fault == Fault::firesBlind && intent.aim) {
            context.emit(wits::Fired{body.position + wits::upAxis(), {50, 0, 0}});
        }
    }
};

/// Walks to its place, if it has one.
struct Errand {
    std::optional<glm::vec3> place{};

    void decide(const auto& /*context*/, const wits::Percept&, wits::Intent& intent) const {
        if (place) intent.destination = wits::Destination{*place, 1.5f, 0.3f};
    }
};

using Subject = wits::Agent<wits::Sight, wits::Hunt, Errand, wits::LeadAim, wits::Death,
                            wits::FollowPath, wits::AvoidCrowd, wits::Walk, wits::Gimbal, wits::Gun,
                            BadSense, BadChoice, BadSteering, BadAct>;

/// Two rooms of 20 m by 20 with no way between them. The subject is in the western one.
Level twoRooms() {
    const auto isFree = [](int x, int /*z*/) { return x != 20; };
    return {.mesh = *wits::NavMesh::fromGrid(41, 20, isFree), .spots = {{5, 0, 5}}};
}

struct Scenario {
    std::string_view promise{};
    Fault fault = Fault::none;
    std::optional<glm::vec3> errand{}; ///< without one, it has enemies instead
    bool hasCompany = false;
    bool isKilled = false;
};

void addSubject(Stage& stage, const glm::vec3& position, const Scenario& scenario, Fault fault) {
    Subject subject{{.id = stage.cast.size() + 1, .body = {.position = position}}};
    subject.get<Errand>().place = scenario.errand;
    subject.get<BadSense>().fault = subject.get<BadChoice>().fault = fault;
    subject.get<BadSteering>().fault = subject.get<BadAct>().fault = fault;
    subject.get<wits::Hunt>().config.arrivalRadius = 2.f;
    subject.get<wits::Gun>().config.muzzle = wits::upAxis();
    subject.get<wits::LeadAim>().config.aimHeight = 1.f;
    stage.cast.push_back(characterOf(subject));
    if (scenario.isKilled) stage.cast.back()->kill();
}

bool breaksPromise(const Scenario& scenario, Fault fault) {
    Trial trial{twoRooms(), {.frameRate = 20.f}};
    Stage& stage = trial.stage();
    addSubject(stage, {15, 0, 3}, scenario, fault);
    if (scenario.hasCompany) addSubject(stage, {14, 0, 3}, {.errand = {{2, 0, 15}}}, Fault::none);
    if (!scenario.errand) {
        stage.addExtra({16, 0, 14}, enemyTeam);
        Extra& doomed = stage.addExtra({14, 0, 14}, enemyTeam);
        doomed.habit = Habit::dying;
        doomed.speed = 0.f;
        doomed.deathTime = 20.f;
    }
    while (trial.step()) continue;
    if (fault == Fault::none) return !trial.breaches().empty();
    return std::ranges::any_of(trial.breaches(), [&](const Breach& breach) {
        return breach.lapse.promise == scenario.promise;
    });
}

} // namespace

TEST_CASE("each promise of the trials is broken by an agent with that fault, and kept without it") {
    const glm::vec3 near{5, 0, 15};
    const glm::vec3 beyondWall{30, 0, 15};
    const Scenario scenarios[] = {
        {"steady state", Fault::flickers, near},
        {"steady target", Fault::wavers},
        {"steady heading", Fault::shakes, near},
        {"steady route", Fault::paces, near},
        {"arrives", Fault::dawdles, near},
        {"says why", Fault::dawdles, beyondWall},
        {"keeps going", Fault::givesUp, near},
        {"truly arrives", Fault::boasts, near},
        {"hunts", Fault::neverStrikes},
        {"bites true", Fault::snapsAtAir},
        {"fires", Fault::neverStrikes},
        {"spares walls", Fault::firesBlind},
        {"spares friends", Fault::paranoid, near},
        {"comes to rest", Fault::mills, near},
        {.promise = "waits its turn", .fault = Fault::givesUp, .errand = near, .hasCompany = true},
        {.promise = "stays dead", .fault = Fault::haunts, .errand = near, .isKilled = true},
        {"leaves the dead", Fault::ghoulish},
        {"keeps in bounds", Fault::sinks, near},
    };
    for (const Scenario& scenario : scenarios) {
        INFO(std::string(scenario.promise));
        CHECK(breaksPromise(scenario, scenario.fault));
        CHECK_FALSE(breaksPromise(scenario, Fault::none));
    }
}

TEST_CASE("a row of bystanders bars a way only if it reaches from wall to wall") {
    const auto isFree = [](int /*x*/, int /*z*/) { return true; };
    Survey survey{{.mesh = *wits::NavMesh::fromGrid(4, 20, isFree)}};
    const Way way = survey.wayBetween({1, 0, 1}, {1, 0, 19}, {});
    std::vector<wits::Target> row;
    for (const float x : {0.2f, 1.1f, 2.f, 2.9f, 3.8f}) {
        CHECK(survey.isPassable(way, 0.3f, row));
        row.push_back({.position = {x, 0, 10}});
    }
    CHECK_FALSE(survey.isPassable(way, 0.3f, row));
}

TEST_CASE("a trial plays the same each time") {
    const auto endOf = [](std::uint64_t seed) {
        Trial trial{seed};
        while (trial.step()) continue;
        return trial.stage().cast.front()->body().position;
    };
    CHECK(endOf(4) == endOf(4));
    CHECK(endOf(4) != endOf(6));
}

} // namespace trials
