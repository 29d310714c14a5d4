#include <agents/ace.hpp>
#include <agents/biter.hpp>
#include <agents/fighter.hpp>
#include <agents/guard.hpp>
#include <agents/turret.hpp>
#include <agents/villager.hpp>
#include <wits/host/scene.hpp>
#include <wits/host/validate.hpp>

#include <doctest/doctest.h>

namespace test::abuse {
using namespace wits;

/// A careless host. Each round is 18,000 ticks of bad input and 2,000 ordinary ones.
class Host {
public:
    /// Ordinary places are within `size` of `centre`, and level with it.
    Host(Scene scene, const glm::vec3& centre, float size)
        : scene_(std::move(scene)), centre_(centre), size_(size) {}

    /// After each round of abuse, `isWell(agent, shots)` must hold at some tick of the calm.
    template <class Agent>
    void run(Agent agent, const std::vector<Target>& calmTargets, auto isWell) {
        for (int round = 0; round < 50; ++round) {
            CAPTURE(round);
            for (int i = 0; i < 18000; ++i) abuse(agent);
            agent.body = {.position = ordinaryPlace(), .velocity = forwardAxis() * size_ / 10.f};
            shots_ = 0;
            scene_.setHour(12);
            bool recovered = false;
            for (int i = 0; i < 2000; ++i) {
                tick(agent, calmTargets, 1.f / 30);
                recovered = recovered || (i > 1000 && isWell(agent, shots_));
            }
            const Result<> valid = validate(agent);
            REQUIRE_MESSAGE(valid, valid.error().message);
            REQUIRE_MESSAGE(recovered, std::string(agent.stateName()));
        }
        CHECK(badOutputs_ == 0);
    }

private:
    float wildNumber() {
        // By their bits, so that -ffast-math cannot drop them: NaN, both infinities, a subnormal.
        constexpr std::uint32_t special[] = {0x7fc00000, 0x7f800000, 0xff800000, 1, 0};
        if (random_.chance(0.5f)) return std::bit_cast<float>(special[random_.below(5)]);
        const float sign = random_.between(-1, 1);
        return sign * exponential(random_.between(-20, 87));
    }

    glm::vec3 ordinaryPlace() {
        const float right = random_.between(-size_, size_);
        return centre_ + fromAxes(right, 0, random_.between(-size_, size_));
    }

    glm::vec3 spoiled(glm::vec3 v, float chance) {
        if (random_.chance(chance)) v[static_cast<int>(random_.below(3))] = wildNumber();
        return v;
    }

    void changeTargets(const Body& body) {
        if (random_.chance(0.3f) && !targets_.empty()) {
            targets_.erase(targets_.begin() +
                           random_.below(static_cast<std::uint32_t>(targets_.size())));
        } else {
            targets_.resize(1 + random_.below(4));
            Target& target = targets_.back();
            target.id = random_.below(6);
            target.position = random_.chance(0.1f) ? body.position : spoiled(ordinaryPlace(), 0.3f);
            target.velocity = spoiled((ordinaryPlace() - centre_) / 5.f, 0.3f);
            target.radius = random_.chance(0.1f) ? wildNumber() : 0.3f;
            target.team = random_.below(3);
            target.velocityKnown = random_.chance(0.7f);
        }
    }

    template <class Agent>
    void sendSomething(Agent& agent) {
        const glm::vec3 place = spoiled(ordinaryPlace(), 0.4f);
        if constexpr (std::is_same_v<Agent, example::Villager>) agent.send(Interact{place});
        if constexpr (std::is_same_v<Agent, example::Guard>) agent.send(Noise{.position = place});
        if constexpr (std::is_same_v<Agent, example::Biter>) {
            agent.send(Hit{2, place, spoiled(forwardAxis(), 0.5f), 0.f, wildNumber()});
        }
    }

    void abuse(auto& agent) {
        if (random_.chance(0.03f)) changeTargets(agent.body);
        if (random_.chance(0.003f)) sendSomething(agent);
        if (random_.chance(0.002f)) scene_.setHour(wildNumber());
        if (random_.chance(0.004f) || !isFinite(agent.body)) {
            agent.body.position = spoiled(ordinaryPlace(), 0.3f);
            agent.body.velocity = spoiled(glm::vec3(0), 0.2f);
            agent.body.rotation =
                glm::quat(random_.chance(0.5f) ? 1.f : 0.f, spoiled({0, 0, 0}, 0.2f));
        }
        tick(agent, targets_, random_.chance(0.05f) ? wildNumber() : random_.between(0.004f, 0.1f));
    }

    void tick(auto& agent, const std::vector<Target>& targets, float deltaTime) {
        const bool wasFinite = isFinite(agent.body);
        scene_.update(targets, deltaTime);
        agent.tick(scene_, deltaTime, [&]<class Event>(const Event& event) {
            if constexpr (std::is_same_v<Event, Fired>) {
                ++shots_;
                badOutputs_ += !isFinite(event.origin) || !isFinite(event.velocity);
            } else if constexpr (std::is_same_v<Event, MissileLaunched>) {
                badOutputs_ += !isFinite(event.spawn.body);
            }
        });
        badOutputs_ += wasFinite && !isFinite(agent.body);
        badOutputs_ += agent.intent().velocity && !isFinite(*agent.intent().velocity);
    }

    Scene scene_;
    glm::vec3 centre_;
    float size_;
    Random random_{77};
    std::vector<Target> targets_;
    int shots_ = 0;
    int badOutputs_ = 0;
};

Host courtyard() {
    const auto isFree = [](int x, int z) { return x % 5 != 2 || z % 5 != 2; };
    return {Scene{*NavMesh::fromGrid(10, 10, isFree)}, fromGround({5.f, 5.f}), 5};
}

TEST_CASE("a Guard survives a million ticks of a careless host") {
    const std::array waypoints{fromGround({1.f, 1.f}), fromGround({9.f, 9.f})};
    courtyard().run(example::makeGuard({.id = 1}, waypoints), {}, [&](const auto& guard, int) {
        return distance(guard.body.position, waypoints[1]) < 1.1f;
    });
}

TEST_CASE("a Biter survives a million ticks of a careless host") {
    const glm::vec3 home = fromGround({5.f, 5.f});
    courtyard().run(
        example::makeBiter({.id = 1, .body = {.position = home}}), {}, [&](const auto& biter, int) {
            return biter.stateName() == "idle" && distance(biter.body.position, home) < 1.5f;
        });
}

TEST_CASE("a Villager survives a million ticks of a careless host") {
    Host{{}, glm::vec3(0), 3}.run(
        example::makeVillager({.id = 1}), {}, [](const auto& villager, int) {
            return villager.stateName() == "move" && length(villager.body.position) < 1.25f;
        });
}

TEST_CASE("a Fighter survives a million ticks of a careless host") {
    const Target prey{.id = 2, .position = fromAxes(3, 12, 0)};
    Host{{}, fromAxes(0, 10, 0), 30}.run(
        example::makeFighter({.id = 1}), {prey}, [&](const auto& fighter, int) {
            return distance(fighter.body.position, prey.position) < 6;
        });
}

TEST_CASE("a Turret survives a million ticks of a careless host") {
    Host{{}, glm::vec3(0), 20}.run(example::makeTurret({.id = 1}, 50),
                                   {{.id = 2, .position = fromAxes(0, 5, 60)}},
                                   [](const auto&, int shots) { return shots > 120; });
}

TEST_CASE("an Ace survives a million ticks of a careless host") {
    Host{{}, fromAxes(0, 3000, 0), 1500}.run(
        example::makeAce({.id = 1}), {}, [](const auto& ace, int) {
            const float speed = length(ace.body.velocity);
            return speed > 100 && heightOf(ace.body.position) > 500 &&
                   std::abs(heightOf(ace.body.velocity)) < speed / 10;
        });
}

} // namespace test::abuse
