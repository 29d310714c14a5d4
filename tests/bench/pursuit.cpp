// An Agent on the Fighter's motor beside the loop that a user would write with glm. Both chase one
// circling target, turn and roll at limited rates, bank, and ease their speed.

#include "stopwatch.hpp"

#include <wits/agent/agent.hpp>
#include <wits/policies/act/flight.hpp>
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
    float speed = 0.f;
};

void tickPlain(std::vector<Plain>& chasers, const glm::vec3& prey) {
    const wits::Flight::Config limits;
    for (Plain& chaser : chasers) {
        const glm::vec3 nose = chaser.rotation * glm::vec3(0, 0, -1);
        const glm::vec3 top = chaser.rotation * glm::vec3(0, 1, 0);
        const glm::vec3 direction = glm::normalize(prey - chaser.position);
        const glm::vec3 across = glm::cross(nose, direction);
        const float sine = glm::length(across);
        const float turn =
            std::min(std::atan2(sine, glm::dot(nose, direction)), limits.turnRate * deltaTime);
        const glm::vec3 axis = sine > 1e-6f ? across / sine : top;
        const float bank = -limits.bankAngle * axis.y * turn / (limits.turnRate * deltaTime);
        const float rolled = std::atan2(glm::cross(top, nose).y, top.y);
        const float roll =
            std::clamp(bank - rolled, -limits.rollRate * deltaTime, limits.rollRate * deltaTime);
        chaser.rotation = glm::normalize(glm::angleAxis(turn, axis) * glm::angleAxis(roll, nose) *
                                         chaser.rotation);
        chaser.speed += std::clamp(speed - chaser.speed, -limits.acceleration * deltaTime,
                                   limits.acceleration * deltaTime);
        chaser.position += nose * chaser.speed * deltaTime;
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

Chase chase() {
    using Chaser = wits::Agent<wits::NearestTarget, wits::Pursue, wits::Flight>;
    wits::Random random{1};
    std::vector<Plain> plain(count);
    std::vector<Chaser> agents;
    for (Plain& chaser : plain) {
        chaser.position = test::pointInCube(random, 100);
        Chaser& agent =
            agents.emplace_back(wits::Spawn{.id = agents.size(), .body = {chaser.position}});
        agent.get<wits::NearestTarget>().config.range = 1000.f;
        agent.get<wits::Pursue>().config.lookAhead = 0.f;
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

bool compare() {
    std::vector<double> ours;
    std::vector<double> theirs;
    for (int round = 0; round < 10; ++round) {
        const Chase result = chase();
        if (!result.caughtUp) return false;
        ours.push_back(result.ours);
        theirs.push_back(result.theirs);
    }
    std::printf("| Pursuit with `Flight`: times a plain glm loop that does the same | %.2f (%.0f "
                "ns against %.0f) |\n",
                bench::undisturbed(theirs) / bench::undisturbed(ours), bench::undisturbed(ours),
                bench::undisturbed(theirs));
    return true;
}

} // namespace

int main() {
    const bool caughtUp = compare();
    if (!caughtUp) std::fprintf(stderr, "the chasers did not catch up\n");
    return caughtUp ? 0 : 1;
}
