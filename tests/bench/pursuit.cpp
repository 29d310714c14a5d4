// A pursuing Agent beside the loop that a user would write with glm. Both turn toward one circling
// target and fly along their noses.

#include "stopwatch.hpp"

#include <wits/agent/agent.hpp>
#include <wits/policies/act/flight.hpp>
#include <wits/policies/act/glide.hpp>
#include <wits/policies/decide/pursue.hpp>
#include <wits/policies/sense/nearest_target.hpp>

#include <glm/glm.hpp>
#include <support/point_clouds.hpp>

#include <cstdio>

namespace {

constexpr std::size_t count = 1000;
constexpr float deltaTime = 1.f / 60;
constexpr float speed = 5.f;

struct World {
    wits::Target prey{.id = count};

    std::span<const wits::Target> targets() const { return {&prey, 1}; }
};

struct Plain {
    glm::vec3 position{0.f};
    glm::quat rotation = wits::identityRotation();
};

void tickPlain(std::vector<Plain>& chasers, const glm::vec3& prey) {
    for (Plain& chaser : chasers) {
        const glm::vec3 direction = glm::normalize(prey - chaser.position);
        const glm::quat wanted = glm::quatLookAt(direction, glm::vec3(0, 1, 0));
        chaser.rotation = glm::slerp(chaser.rotation, wanted, 3 * deltaTime);
        chaser.position += chaser.rotation * glm::vec3(0, 0, -1) * speed * deltaTime;
    }
}

float meanDistance(const auto& chasers, auto positionOf, const glm::vec3& prey) {
    float sum = 0.f;
    for (const auto& chaser : chasers) sum += wits::distance(positionOf(chaser), prey);
    return sum / count;
}

/// Nanoseconds for each chaser in the median frame of one chase.
struct Chase {
    double ours = 0.0;
    double theirs = 0.0;
    bool caughtUp = false;
};

template <class Motor>
Chase chase() {
    using Chaser = wits::Agent<wits::NearestTarget, wits::Pursue, Motor>;
    wits::Random random{1};
    std::vector<Plain> plain(count);
    std::vector<Chaser> agents;
    for (Plain& chaser : plain) {
        chaser.position = test::pointInCube(random, 100);
        Chaser& agent =
            agents.emplace_back(wits::Spawn{.id = agents.size(), .body = {chaser.position}});
        agent.template get<wits::NearestTarget>().config.range = 1000.f;
        agent.template get<wits::Pursue>().config.lookAhead = 0.f;
    }

    World world;
    std::vector<double> theirs;
    std::vector<double> ours;
    for (int frame = 0; frame < 1800; ++frame) {
        const float angle = 0.3f * deltaTime * static_cast<float>(frame);
        world.prey.position = wits::yawed(wits::forwardAxis() * 10.f, angle);
        theirs.push_back(bench::nanoseconds([&] { tickPlain(plain, world.prey.position); }));
        ours.push_back(bench::nanoseconds([&] {
            for (Chaser& agent : agents) agent.tick(world, deltaTime);
        }));
    }

    const glm::vec3 prey = world.prey.position;
    const auto ofPlain = [](const Plain& chaser) { return chaser.position; };
    const auto ofAgent = [](const Chaser& agent) { return agent.body.position; };
    return {bench::median(ours) / count, bench::median(theirs) / count,
            meanDistance(plain, ofPlain, prey) < 10 && meanDistance(agents, ofAgent, prey) < 10};
}

template <class Motor>
bool compare(const char* name) {
    std::vector<double> ours;
    std::vector<double> theirs;
    for (int round = 0; round < 30; ++round) {
        const Chase result = chase<Motor>();
        if (!result.caughtUp) return false;
        ours.push_back(result.ours);
        theirs.push_back(result.theirs);
    }
    std::printf("| %s: times the plain glm loop | %.2f (%.0f ns against %.0f) |\n", name,
                bench::undisturbed(theirs) / bench::undisturbed(ours), bench::undisturbed(ours),
                bench::undisturbed(theirs));
    return true;
}

} // namespace

int main() {
    const bool caughtUp =
        compare<wits::Glide>("Pursuit with `Glide`, the same job") &&
        compare<wits::Flight>("Pursuit with `Flight`, which also banks and limits its rates");
    if (!caughtUp) std::fprintf(stderr, "the chasers did not catch up\n");
    return caughtUp ? 0 : 1;
}
