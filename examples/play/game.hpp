#pragma once

#include "characters.hpp"
#include "world.hpp"

#include <functional>
#include <string>

namespace play {

inline constexpr float stepTime = 1.f / 60; // s

/// What the player asks for in one step.
struct Input {
    glm::vec3 direction{0.f};
    bool runs = false;
    bool talks = false;
    bool strikes = false;
};

struct Player {
    static constexpr float fullHealth = 10.f;
    static constexpr float reach = 1.8f;      // m, of voice and sword
    static constexpr float strikeTime = 0.4f; // s

    wits::Body body{};
    float health = fullHealth;
    float sinceStrike = strikeTime; ///< s
    wits::Keys keys = 0;
    bool hasTreasure = false;
    bool isPushing = false;

    void fields(auto&& field) {
        field("body", body);
        field("health", health);
        field("sinceStrike", sinceStrike, wits::Unit::seconds);
        field("keys", keys);
        field("hasTreasure", hasTreasure);
        field("isPushing", isPushing);
    }
};

/// All that changes. Rewinding is assigning an older copy, and `wits::save` walks the same fields.
struct GameState {
    std::uint64_t frame = 0;
    SharedState shared{};
    Player player{};
    std::vector<Guard> guards{};
    std::vector<Biter> biters{};
    Villager villager{};
    wits::PartOfDay greeting{}; ///< the villager's last

    void fields(auto&& field) {
        field("frame", frame);
        field("shared", shared);
        field("player", player);
        field("guards", guards);
        field("biters", biters);
        field("villager", villager);
        field("greeting", greeting);
    }

    void forEachAgent(auto&& visit) {
        for (Guard& guard : guards) visit(guard);
        for (Biter& biter : biters) visit(biter);
        visit(villager);
    }
};

std::string nameOf(EntityId id);
const char* wordsFor(wits::PartOfDay greeting);

/// The rules. It knows nothing of windows, keys or drawing.
class Game {
public:
    using Log = std::function<void(const std::string& line)>;

    Game(const Level& itsLevel, const wits::NavMesh& mesh, std::uint64_t seed, Log log);
    Game(const Game&) = delete;
    Game& operator=(const Game&) = delete;

    const Level& level;
    const GameState opening; ///< as the code makes it, before any file
    GameState state;

    /// Advances by `stepTime`.
    void step(const Input& input);

    World& world() { return world_; }

    void teleportPlayer(const Place& place);

    /// Writes a line to the log, with the time.
    void report(const std::string& text) const;

private:
    void movePlayer(const Input& input);
    void pushCrate(const glm::vec3& direction);
    void workDoors(const glm::vec3& direction);
    void makeNoise();
    void shout(Guard& guard, std::uint32_t ticket);
    void talk();
    void strike();
    void hurtPlayer(std::uint64_t victim, const wits::Hit& hit);
    void restart(const std::string& why);

    void tick(Guard& guard);
    void tick(Biter& biter);
    void tick(Villager& villager);
    void tickAndMove(auto& agent, auto&&... handlers);

    bool isWithin(float range, const wits::Body& body) const;

    Log log_;
    Physics physics_;
    World world_;
};

} // namespace play
