// Prints, for 2,000 of each walker in a town's streets, the nanoseconds that a frame costs for
// each, and what they get done: the metres that each walks in a second, and the bites that land.
// Then, with WITS_DATA_DIR, the nanoseconds of a path on each of two real maps.

#include "../stopwatch.hpp"

#include <nav/maps.hpp>
#include <support/streets.hpp>
#include <wits/nav/path_finder.hpp>

#include <cstdio>
#include <fstream>

namespace {

constexpr std::size_t agentCount = 2000;
constexpr std::size_t frames = 120;
constexpr float frameTime = 1.f / 60;

template <class Agent>
struct Game {
    test::Streets streets{10};
    wits::Scene scene{streets.mesh()};
    std::vector<Agent> agents = streets.populate<Agent>(agentCount);
    std::vector<wits::Target> targets{};
    float time = 0.f;
    double walked = 0;
    int bites = 0;

    double frame(float deltaTime) {
        targets.clear();
        streets.addFoes(targets, time += deltaTime);
        for (const Agent& agent : agents) {
            targets.push_back(agent.asTarget());
            walked += double(wits::length(agent.body.velocity) * deltaTime);
        }
        return bench::nanoseconds([&] {
            scene.update(targets, deltaTime);
            for (Agent& agent : agents) {
                agent.tick(
                    scene, deltaTime,
                    [&]<class Event>(
                        const Event&) requires std::is_same_v<Event, wits::BiteLanded> ||
                        std::is_same_v<Event, wits::StateChanged> {
                            bites += std::is_same_v<Event, wits::BiteLanded> ? 1 : 0;
                        });
            }
        });
    }
};

/// Every round plays the same frames, from 15 s in, and each frame counts at its quickest.
template <class Agent>
void measure(const char* name, int rounds) {
    Game<Agent> start;
    for (int i = 0; i < 300; ++i) start.frame(0.05f);
    std::vector<double> quickest(frames, 1e18);
    for (int round = 0; round < rounds; ++round) {
        Game<Agent> game = start;
        for (double& cost : quickest) cost = std::min(cost, game.frame(frameTime));
    }
    const double total = std::accumulate(quickest.begin(), quickest.end(), 0.0);
    std::printf("%s %.1f %.3f %d\n", name, total / (frames * agentCount),
                start.walked / agentCount / double(start.time), start.bites);
}

void measurePaths(const std::string& name, int rounds) {
    const auto read = [&](const char* ending) {
        std::ostringstream text;
        text << std::ifstream(std::string(std::getenv("WITS_DATA_DIR")) + "/navmesh/" + name +
                              ending)
                    .rdbuf();
        return text.str();
    };
    const auto obj = wits::parseObj(read(".obj"));
    wits::PathFinder finder{*wits::NavMesh::fromTriangles(obj->vertices, obj->indices)};
    const std::vector<test::maps::Trip> trips = test::maps::tripsIn(read(".tsv"));
    std::vector<double> quickest(trips.size(), 1e18);
    for (int round = 0; round < rounds; ++round) {
        for (std::size_t i = 0; i < trips.size(); ++i)
            quickest[i] = std::min(
                quickest[i], bench::nanoseconds([&] { finder.find(trips[i].from, trips[i].to); }));
    }
    std::printf("%s %.1f 0 0\n", name.c_str(), bench::mean(quickest));
}

} // namespace

/// Takes the number of rounds, and the first letters of the kinds to measure.
int main(int argumentCount, char** arguments) {
    const int rounds = argumentCount > 1 ? std::atoi(arguments[1]) : 4;
    const std::string kinds = argumentCount > 2 ? arguments[2] : "GBP";
    if (kinds.find('G') != std::string::npos) measure<example::Guard>("Guard", rounds);
    if (kinds.find('B') != std::string::npos) measure<example::Biter>("Biter", rounds);
    if (kinds.find('P') != std::string::npos) measure<test::Pedestrian>("Pedestrian", rounds);
    if (argumentCount > 2 || std::getenv("WITS_DATA_DIR") == nullptr) return 0;
    for (const char* map : {"iron-harvest", "aurora"}) measurePaths(map, rounds);
}
