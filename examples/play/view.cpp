#include "view.hpp"

#include "canvas.hpp"

namespace play {
namespace {

constexpr ImU32 floorColour = IM_COL32(58, 78, 104, 255);
constexpr ImU32 wallTop = IM_COL32(141, 154, 177, 255);
constexpr ImU32 wallSide = IM_COL32(92, 103, 124, 255);
constexpr ImU32 crateTop = IM_COL32(196, 148, 92, 255);
constexpr ImU32 crateSideColour = IM_COL32(136, 98, 58, 255);
constexpr ImU32 shadow = IM_COL32(0, 0, 0, 70);
constexpr ImU32 dark = IM_COL32(30, 36, 48, 255);
constexpr ImU32 skinColour = IM_COL32(255, 217, 184, 255);
constexpr ImU32 blue = IM_COL32(92, 179, 255, 255);
constexpr ImU32 green = IM_COL32(111, 220, 140, 255);
constexpr ImU32 orange = IM_COL32(255, 159, 69, 255);
constexpr ImU32 red = IM_COL32(255, 107, 107, 255);
constexpr ImU32 gold = IM_COL32(255, 224, 102, 255);

constexpr float shownWallHeight = 0.6f; // m; at their true height, walls would hide people

/// A point on a body, in metres to its right, up and forward.
glm::vec3 on(const wits::Body& body, float right, float up, float forward) {
    return body.position + wits::rotated(wits::fromAxes(right, up, forward), body.rotation);
}

void drawLevel(Canvas& canvas, const Level& level, const GameState& state) {
    const glm::vec3 rise{0, shownWallHeight, 0};
    canvas.rectangle({0, 0, 0}, {Level::width, 0, Level::depth}, floorColour);
    for (const Box& wall : level.walls) {
        const glm::vec3 southEast = wits::flattened(wall.highest);
        canvas.rectangle(wall.lowest, southEast, wallSide);
        canvas.rectangle(wall.lowest + rise, southEast + rise, wallTop);
    }
    for (std::uint32_t id = 0; id < level.doors.size(); ++id) {
        const wits::Door door = state.shared.doors[id];
        const wits::Doorway& posts = level.doors[id].doorway;
        const glm::vec3 leaf = (posts.to - posts.from) * (0.5f - 0.45f * door.openness);
        const glm::vec3 from = posts.from + rise / 2.f;
        const glm::vec3 to = posts.to + rise / 2.f;
        canvas.stroke(from, from + leaf, 0.3f, door.bolt > 0 ? red : orange);
        canvas.stroke(to, to - leaf, 0.3f, door.bolt > 0 ? red : orange);
    }
    const glm::vec3 half{crateSide / 2, 0, crateSide / 2};
    canvas.rectangle(state.shared.crate - half, state.shared.crate + half, crateSideColour);
    canvas.rectangle(state.shared.crate - half + rise, state.shared.crate + half + rise, crateTop);
    if (!state.player.hasTreasure) canvas.disc(level.treasure, 0.35f, gold);
}

void drawPerson(Canvas& canvas, const wits::Body& body, ImU32 colour, const wits::Pose& pose) {
    const float lift = pose.bob + pose.breath;
    const float armOut = 0.2f + 0.5f * wits::sine(pose.arms);
    const float armUp = 1.1f - 0.7f * wits::cosine(pose.arms);
    canvas.disc(body.position, 0.36f, shadow);
    canvas.disc(on(body, -0.14f, 0, 0.4f * wits::sine(pose.leftFoot)), 0.12f, dark);
    canvas.disc(on(body, 0.14f, 0, 0.4f * wits::sine(pose.rightFoot)), 0.12f, dark);
    for (const float side : {-1.f, 1.f}) {
        canvas.stroke(on(body, 0.2f * side, 1.1f, 0), on(body, armOut * side, armUp, 0), 0.14f,
                      colour);
    }
    for (const float height : {0.5f, 0.9f})
        canvas.disc(on(body, 0, height + lift, 0), 0.28f, colour);
    canvas.disc(on(body, 0, 1.5f + lift, 0), 0.25f, skinColour);
    for (const float side : {-1.f, 1.f}) {
        canvas.disc(on(body, 0.1f * side, 1.5f + lift, 0.14f), pose.eyesShut ? 0.02f : 0.055f,
                    dark);
    }
}

void draw(Canvas& canvas, const Guard& guard) {
    drawPerson(canvas, guard.body, red, {.arms = 0.3f});
}

void draw(Canvas& canvas, const Villager& villager) {
    drawPerson(canvas, villager.body, green, villager.get<wits::Fidget>().pose());
}

void draw(Canvas& canvas, const Biter& biter) {
    const wits::Body& body = biter.body;
    const wits::AttackPhase phase = biter.get<wits::Melee>().phase();
    const bool gapes = phase == wits::AttackPhase::windUp || phase == wits::AttackPhase::live;
    canvas.disc(body.position, 0.42f, shadow);
    if (biter.get<wits::Death>().isDead()) return canvas.disc(body.position, 0.3f, wallSide);
    canvas.disc(on(body, 0, 0.4f, 0), 0.4f, biter.stateName() == "hit" ? IM_COL32_WHITE : orange);
    canvas.disc(on(body, 0, 0.4f, 0.27f), gapes ? 0.25f : 0.1f, dark);
    for (const float side : {-1.f, 1.f}) {
        canvas.disc(on(body, 0.17f * side, 0.6f, 0.08f), 0.08f, IM_COL32_WHITE);
    }
}

void drawPlayer(Canvas& canvas, const Player& player) {
    drawPerson(canvas, player.body, blue, {.arms = 0.3f});
    const float swing = player.sinceStrike / (Player::strikeTime / 2);
    if (swing > 1) return;
    const glm::vec3 hand = on(player.body, 0, 0.8f, 0);
    const glm::vec3 blade = wits::yawed(wits::forwardOf(player.body.rotation), 1 - 2 * swing);
    canvas.stroke(hand + blade * 0.3f, hand + blade * Player::reach, 0.1f, IM_COL32_WHITE);
}

void drawHints(Canvas& canvas, const GameState& state) {
    const Player& player = state.player;
    const char* const goal = player.hasTreasure ? "You have the treasure. Well done!"
                             : player.keys == 0 ? "Ask the villager for the key to the gate."
                                                : "Get past the guards and biters to the treasure.";
    const std::string health = "Health " + std::to_string(static_cast<int>(player.health));
    canvas.text({Level::width / 2, 0, -0.7f}, health + ".  " + goal, gold);
    canvas.text({Level::width / 2, 0, Level::depth + 1},
                "WASD: sneak   Shift: run (noisily)   E: talk   Space: strike", IM_COL32_WHITE);
    if (state.villager.intent().gesture == wits::Gesture::wave) {
        canvas.text(on(state.villager.body, 0, 3.2f, 0), wordsFor(state.greeting), green);
    }
}

} // namespace

void drawGame(Game& game, const Panel& panel) {
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    Canvas canvas{{Level::width, Level::depth}, {screen.x - Panel::width, screen.y}};
    drawLevel(canvas, game.level, game.state);
    game.state.forEachAgent([&](const auto& agent) {
        const bool isSelected = agent.id() == panel.selected.packed();
        canvas.opacity = isSelected ? 1.f : 0.3f;
        if (isSelected || panel.showsAllOverlays) agent.draw(canvas);
    });
    game.state.forEachAgent([&](const auto& agent) {
        draw(canvas, agent);
        canvas.text(on(agent.body, 0, 2.1f, 0), agent.stateName(), IM_COL32_WHITE);
    });
    drawPlayer(canvas, game.state.player);
    drawHints(canvas, game.state);
}

} // namespace play
