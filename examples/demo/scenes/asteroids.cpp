#include <demo/stage.hpp>
#include <wits/host/scene.hpp>
#include <wits/policies/act/thruster.hpp>
#include <wits/policies/steer/avoid_obstacles.hpp>

#include <string>

namespace {
using namespace wits;

constexpr float fieldHeight = 150.f; // m, of its middle

/// Flies to one port and back to the other, for ever.
struct Shuttle {
    glm::vec3 to{0.f};
    glm::vec3 from{0.f};
    int trips = 0;

    std::string_view stateName() const { return trips % 2 == 0 ? "outward" : "homeward"; }

    void decide(const auto& context, const Percept& /*percept*/, Intent& intent) {
        if (context.progress == Progress::arrived) {
            std::swap(to, from);
            ++trips;
            context.explain("reached the port");
        }
        intent.destination = Destination{to, 50.f, 10.f};
    }
};

using Ship = Agent<Shuttle, AvoidObstacles, Thruster>;

struct Trader {
    Ship ship{};
    demo::Actor actor{};
};

struct Rock {
    Target target{};
    demo::Actor actor{};
};

std::vector<Rock> scatterRocks(demo::Stage& stage, Random& random) {
    std::vector<Rock> rocks;
    for (std::uint64_t id = 100; id < 190; ++id) {
        const glm::vec3 position{random.between(-220, 220), fieldHeight + random.between(-70, 70),
                                 random.between(-260, 260)};
        const glm::vec3 drift{random.bell(), random.bell() / 3, random.bell()};
        const float radius = 5 + 27 * squared(random.between(0, 1));
        rocks.push_back({{id, position, drift, 1, radius},
                         stage.add({"", demo::Shape::target, 2 * radius, demo::Colour::white, 0})});
    }
    return rocks;
}

std::vector<Trader> launchTraders(demo::Stage& stage) {
    const demo::Colour colours[] = {demo::Colour::blue, demo::Colour::orange, demo::Colour::green,
                                    demo::Colour::purple};
    std::vector<Trader> traders;
    for (std::size_t i = 0; i < std::size(colours); ++i) {
        const auto place = static_cast<float>(i);
        const glm::vec3 port{80 * place - 120, fieldHeight, i % 2 == 0 ? -380 : 380};
        Ship ship{{i + 1, stage.seed(), {port}}};
        ship.get<Shuttle>() = {{-port.x, port.y, -port.z}, port};
        ship.get<Thruster>().config = {
            .thrust = 24 - 5 * place, .maxSpeed = 50, .turnRate = fromDegrees(120), .radius = 6};
        ship.get<AvoidObstacles>().config.clearance = 3;
        traders.push_back({ship, stage.add({"Ship " + std::to_string(i + 1), demo::Shape::aircraft,
                                            12, colours[i], 12})});
    }
    return traders;
}

void play(demo::Stage& stage) {
    stage.camera = {.pitch = 50, .distance = 1000};
    stage.keptFramesPerSecond = 5;
    Random random{stage.seed()};
    std::vector<Trader> traders = launchTraders(stage);
    std::vector<Rock> rocks = scatterRocks(stage, random);
    Scene scene;
    std::vector<Target> targets;
    float closest = 1e9f;
    while (stage.runsUntil(60)) {
        targets.clear();
        for (Rock& rock : rocks) {
            rock.target.position += rock.target.velocity * stage.deltaTime();
            targets.push_back(rock.target);
            stage.show(rock.actor, Body{rock.target.position});
        }
        for (const Trader& trader : traders)
            targets.push_back(trader.ship.asTarget(stage.deltaTime()));
        scene.update(targets, stage.deltaTime());
        for (auto& [ship, actor] : traders) {
            ship.tick(scene, stage.deltaTime(), stage.timelineOf(actor));
            stage.show(actor, ship);
            for (const Rock& rock : rocks) {
                closest = lesser(closest, distance(ship.body.position, rock.target.position) -
                                              rock.target.radius - ship.asTarget().radius);
            }
        }
        stage.inspect(scene);
    }
    int trips = 0;
    for (const Trader& trader : traders) trips += trader.ship.get<Shuttle>().trips;
    stage.say("Four ships, with 9 to 24 m/s² of thrust, made %d crossings.", trips);
    stage.say("None came nearer to a rock than %.1f m.", double(closest));
}

const bool added = demo::addScript({.name = "asteroids",
                                    .title = "Ships with inertia cross a field of drifting rocks",
                                    .order = 73,
                                    .play = play});

} // namespace
