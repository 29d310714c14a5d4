#include "game.hpp"

#include "motor.hpp"

#include <cmath>
#include <cstdio>
#include <utility>

namespace play {
namespace {

constexpr float sneakingSpeed = 2.2f; // m/s
constexpr float runningSpeed = 4.5f;  // m/s
constexpr float pushingSpeed = 1.4f;  // m/s
constexpr float footstepRange = 7.f;  // m
constexpr float shoutRange = 8.f;     // m
constexpr float catchingRange = 1.f;  // m
constexpr float doorRange = 1.3f;     // m
constexpr float hoursPerSecond = 1.f / 30;

wits::Spawn spawnOf(EntityId::Kind kind, std::size_t index, std::uint64_t seed,
                    const glm::vec3& position) {
    const EntityId id{kind, static_cast<std::uint32_t>(index)};
    const wits::Body facingNorth{position, wits::lookRotation(-wits::forwardAxis())};
    return {.id = id.packed(), .seed = seed, .body = facingNorth, .team = keepTeam};
}

GameState startOf(const Level& level, std::uint64_t seed) {
    using Kind = EntityId::Kind;
    GameState state{.shared = {.doors = wits::Doors{level.doors.size()}, .crate = level.crate},
                    .player = {.body = {.position = level.places[0].position}},
                    .villager = Villager{spawnOf(Kind::villager, 0, seed, level.cottage)}};
    for (std::uint32_t id = 0; id < level.doors.size(); ++id) {
        state.shared.doors.set(id, level.doors[id].setting.status, level.doors[id].setting.keys);
    }
    for (const std::vector<glm::vec3>& patrol : level.patrols) {
        const wits::Spawn spawn = spawnOf(Kind::guard, state.guards.size(), seed, patrol[0]);
        state.guards.push_back(makeGuard(spawn, patrol));
    }
    for (const glm::vec3& lair : level.lairs) {
        state.biters.push_back(makeBiter(spawnOf(Kind::biter, state.biters.size(), seed, lair)));
    }
    return state;
}

std::string nameOf(const auto& agent) { return play::nameOf(EntityId::unpacked(agent.id())); }

} // namespace

std::string nameOf(EntityId id) {
    switch (id.kind) {
    case EntityId::Kind::guard: return "Guard " + std::to_string(id.index + 1);
    case EntityId::Kind::biter: return "Biter " + std::to_string(id.index + 1);
    case EntityId::Kind::villager: return "Villager";
    default: return "You";
    }
}

const char* wordsFor(wits::PartOfDay greeting) {
    switch (greeting) {
    case wits::PartOfDay::morning: return "Good morning!";
    case wits::PartOfDay::day: return "Good day!";
    default: return "Good evening!";
    }
}

Game::Game(const Level& itsLevel, const wits::NavMesh& mesh, std::uint64_t seed, Log log)
    : level(itsLevel), opening(startOf(itsLevel, seed)), state(opening), log_(std::move(log)),
      world_(itsLevel, mesh, physics_, state.shared) {}

void Game::step(const Input& input) {
    ++state.frame;
    state.shared.hour = std::fmod(state.shared.hour + hoursPerSecond * stepTime, 24.f);

    // The player moves first, since agents want their targets as they stand at the frame's end.
    world_.beginFrame();
    state.forEachAgent([&](const auto& agent) {
        if (isAlive(agent)) world_.add(EntityId::unpacked(agent.id()), agent.body, agent.team());
    });
    movePlayer(input);
    world_.add(playerId, state.player.body, playerTeam);
    if (input.talks) talk();
    if (input.strikes) strike();

    state.forEachAgent([&](auto& agent) { tick(agent); });
    world_.endFrame(stepTime);
}

void Game::teleportPlayer(const Place& place) {
    state.player.body = {.position = place.position};
    report(std::string("You are in the ") + place.name);
}

void Game::report(const std::string& text) const {
    char time[32];
    std::snprintf(time, sizeof time, "%.2f ", static_cast<float>(state.frame) * stepTime);
    log_(time + text);
}

// The agents.

void Game::tickAndMove(auto& agent, auto&&... handlers) {
    const auto onChange = [&](const wits::StateChanged& change) {
        report(nameOf(agent) + ": " + std::string(change.to) + " (" + std::string(change.reason) +
               ")");
    };
    agent.tick(world_, stepTime, onChange, handlers...);
    // AvoidCrowd keeps agents apart, so only the level needs to stop them.
    moveCharacter(agent.body, agent.intent(), agent.template get<wits::HostMotor>().config,
                  physics_, {}, stepTime);
}

void Game::tick(Guard& guard) {
    for (const Guard& other : state.guards) {
        if (&other != &guard) guard.get<wits::Brain>().setPoint("otherGuard", other.body.position);
    }
    const auto onTask = [&](const wits::TaskStarted& task) { shout(guard, task.ticket); };
    const auto onFault = [&](const wits::BrainFault& fault) {
        report(nameOf(guard) + ": " + std::string(fault.reason) + " " + std::string(fault.subject));
    };
    const auto onDoor = [&](const wits::DoorUsed& use) {
        const char* const door = level.doors.at(use.door).name;
        if (use.action == wits::DoorAction::open) report(nameOf(guard) + " opens the " + door);
        if (use.action == wits::DoorAction::lock) report(nameOf(guard) + " locks the " + door);
    };
    tickAndMove(guard, onTask, onFault, onDoor);
    if (isWithin(catchingRange, guard.body)) restart(nameOf(guard) + " catches you");
}

/// Tells the guards in earshot where it last sensed the player, and fails if it has forgotten.
void Game::shout(Guard& guard, std::uint32_t ticket) {
    const std::optional<wits::Target> target = guard.percept().target;
    guard.send(wits::TaskDone{ticket, target.has_value()});
    for (Guard& other : state.guards) {
        const bool hears =
            wits::isShorterThan(other.body.position - guard.body.position, shoutRange);
        if (!target || !hears || &other == &guard) continue;
        other.send(wits::Alert{*target});
        report(nameOf(guard) + " alerts " + nameOf(other));
    }
}

void Game::tick(Biter& biter) {
    tickAndMove(
        biter, [&](const wits::BiteLanded& bite) { hurtPlayer(bite.targetId, bite.hit); },
        [&](const wits::ContactMade& touch) { hurtPlayer(touch.targetId, touch.hit); });
}

void Game::tick(Villager& villager) {
    tickAndMove(villager, [&](const wits::Greeted& greeted) {
        state.greeting = greeted.partOfDay;
        const bool givesKey = std::exchange(state.player.keys, gateKey) != gateKey;
        report(std::string("Villager: \"") + wordsFor(greeted.partOfDay) +
               (givesKey ? " Take my key.\"" : "\""));
    });
}

// The player.

void Game::movePlayer(const Input& input) {
    Player& player = state.player;
    const float speed = input.runs ? runningSpeed : sneakingSpeed;
    pushCrate(input.direction);
    moveCharacter(player.body, {.velocity = wits::withLength(input.direction, speed)},
                  {.maxSpeed = speed, .turnRate = 12.f}, physics_, world_.targets(), stepTime);
    player.sinceStrike += stepTime;
    workDoors(input.direction);

    if (wits::length(player.body.velocity) > (sneakingSpeed + runningSpeed) / 2) makeNoise();
    if (!player.hasTreasure && isWithin(catchingRange, {.position = level.treasure})) {
        player.hasTreasure = true;
        report("You take the treasure");
    }
}

/// It slides along an axis, when the player walks into one of its sides.
void Game::pushCrate(const glm::vec3& direction) {
    const glm::vec3 offset = state.shared.crate - state.player.body.position;
    const glm::vec3 way = std::abs(offset.x) > std::abs(offset.z)
                              ? glm::vec3(std::copysign(1.f, offset.x), 0, 0)
                              : glm::vec3(0, 0, std::copysign(1.f, offset.z));
    const bool touches = wits::dot(offset, way) < crateSide / 2 + characterRadius + 0.1f &&
                         std::abs(wits::dot(offset, wits::rightOf(way))) < crateSide / 2;
    const bool pushes =
        touches && wits::dot(direction, way) > 0 && world_.pushCrate(way, pushingSpeed * stepTime);
    if (pushes && !state.player.isPushing) report("You push the crate");
    state.player.isPushing = pushes;
}

/// The player asks for a door as an agent does, so the two never fight over it.
void Game::workDoors(const glm::vec3& direction) {
    for (std::uint32_t id = 0; id < level.doors.size(); ++id) {
        const glm::vec3 toDoor = level.doors[id].centre() - state.player.body.position;
        if (!wits::isShorterThan(toDoor, doorRange) || wits::dot(toDoor, direction) <= 0) continue;
        world_.post(wits::DoorRequest{playerId.packed(), id, state.player.keys});
        if (state.shared.doors[id].hasBegun(wits::DoorPhase::opening)) {
            report(std::string("You open the ") + level.doors[id].name);
        }
    }
}

/// Walls halve the distance that footsteps carry.
void Game::makeNoise() {
    const auto sendTo = [&](auto& agent) {
        const float range = isWithin(footstepRange, agent.body) ? footstepRange : footstepRange / 2;
        agent.send(wits::Noise{state.player.body.position, range, playerId.packed(), playerTeam});
    };
    for (Guard& guard : state.guards) sendTo(guard);
    for (Biter& biter : state.biters) sendTo(biter);
}

void Game::talk() {
    if (!isWithin(Player::reach, state.villager.body)) return report("Nobody is near enough");
    state.villager.send(wits::Interact{state.player.body.position});
}

void Game::strike() {
    Player& player = state.player;
    if (player.sinceStrike < Player::strikeTime) return;
    player.sinceStrike = 0.f;
    const wits::Hit hit{playerId.packed(), player.body.position,
                        wits::forwardOf(player.body.rotation)};
    for (Biter& biter : state.biters) {
        const bool isAhead =
            wits::dot(biter.body.position - hit.attackerPosition, hit.attackerFacing) > 0;
        if (isAhead && isWithin(Player::reach, biter.body)) biter.send(hit);
    }
}

void Game::hurtPlayer(std::uint64_t victim, const wits::Hit& hit) {
    if (victim != playerId.packed()) return;
    report(nameOf(EntityId::unpacked(hit.attackerId)) + " hurts you");
    state.player.health -= hit.damage;
    if (state.player.health <= 0) restart("You faint");
}

void Game::restart(const std::string& why) {
    report(why);
    state.player.health = Player::fullHealth;
    teleportPlayer(level.places[0]);
}

/// Whether something is this near the player, with no wall or door between.
bool Game::isWithin(float range, const wits::Body& body) const {
    const glm::vec3& player = state.player.body.position;
    const glm::vec3 chest{0, characterHeight / 2, 0};
    return wits::isShorterThan(body.position - player, range) &&
           world_.lineOfSight(player + chest, body.position + chest);
}

} // namespace play
