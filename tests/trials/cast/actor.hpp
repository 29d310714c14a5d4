#pragma once

#include "../stage/world.hpp"
#include "character.hpp"
#include "read_abilities.hpp"

#include <wits/host/recorder.hpp>
#include <wits/host/watchdog.hpp>

#include <memory>

namespace trials {

/// The Character for one type of Agent. It does the host's part: it notes events, flies missiles,
/// and moves the body if the agent leaves that to the host.
template <class Agent>
class Actor final : public Character {
public:
    explicit Actor(const Agent& agent) : agent_(agent) { abilities = abilitiesOf(agent); }

    void tick(World& world, float deltaTime) override {
        deeds = {};
        if constexpr (has<wits::MissileLauncher, Agent>) flyMissiles(world, deltaTime);
        agent_.tick(world, deltaTime, [this](const auto& event) {
            ++deeds.eventCount;
            this->note(event);
        });
        if constexpr (has<wits::HostMotor, Agent>) moveBody(world, deltaTime);
    }

    void strike([[maybe_unused]] const wits::Hit& hit) override {
        if constexpr (has<wits::Hearing, Agent> || has<wits::Health, Agent>) agent_.send(hit);
    }

    void kill() override {
        if constexpr (has<wits::Death, Agent>) agent_.send(wits::Kill{});
    }

    void widenTo([[maybe_unused]] float radius) override {
        if constexpr (has<wits::Walk, Agent>) {
            agent_.template get<wits::Walk>().config.radius = abilities.legs->ways.size = radius;
        }
    }

    std::uint64_t id() const override { return agent_.id(); }
    const wits::Body& body() const override { return agent_.body; }
    const wits::Percept& percept() const override { return agent_.percept(); }
    const wits::Intent& intent() const override { return agent_.intent(); }
    std::string_view stateName() const override { return agent_.stateName(); }
    wits::Target asTarget() const override { return agent_.asTarget(); }
    void showTo(wits::Recorder& recorder, wits::Watchdog& watchdog) const override {
        recorder.show(agent_);
        watchdog.watch(agent_);
    }

private:
    void note(const auto& /*event*/) {}
    void note(const wits::StateChanged& change) { deeds.change = change; }
    void note(const wits::Fired& shot) { deeds.shot = shot; }
    void note(const wits::BiteLanded& bite) { deeds.bitten = bite.targetId; }
    void note(const wits::Died& /*death*/) { isDead = true; }

    void note(const wits::MissileLaunched& launch) {
        deeds.launched = true;
        missiles_.push_back(wits::makeMissile(launch));
    }

    void flyMissiles(World& world, float deltaTime);

    /// As a character controller would: along walls, unless the move is forced.
    void moveBody(World& world, float deltaTime) {
        wits::Body& body = agent_.body;
        const wits::Intent& intent = agent_.intent();
        glm::vec3 end = body.position + intent.velocity.value_or(glm::vec3(0)) * deltaTime;
        if (!intent.forced) end = world.navigator().slide({body.position}, end).end.position;
        const float turn = agent_.template get<wits::HostMotor>().config.turnRate * deltaTime;
        body.rotation = wits::rotateTowards(body.rotation,
                                            wits::lookRotation(wits::facingOf(intent, body)), turn);
        body.velocity = (end - body.position) / deltaTime;
        body.position = end;
    }

    Agent agent_;
    std::vector<wits::Missile> missiles_;
};

template <class Agent>
void Actor<Agent>::flyMissiles(World& world, float deltaTime) {
    for (wits::Missile& missile : missiles_) {
        missile.tick(
            world, deltaTime, [this](const wits::MissileHit& hit) { agent_.send(hit); },
            [this](const wits::MissileExpired& expiry) { agent_.send(expiry); });
    }
    std::erase_if(missiles_,
                  [](const wits::Missile& old) { return old.get<wits::Fuse>().isSpent(); });
}

template <class Agent>
std::unique_ptr<Character> characterOf(const Agent& agent) {
    return std::make_unique<Actor<Agent>>(agent);
}

} // namespace trials
