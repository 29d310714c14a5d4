#include "panel.hpp"

#include "field_editor.hpp"

#include <utility>

namespace play {
namespace {

constexpr std::size_t longestLog = 200; // lines
constexpr float logHeight = 170.f;      // pixels

void showTime(Playback& playback) {
    if (ImGui::Button(playback.isPaused ? "Play (P)###pause" : "Pause (P)###pause", {84, 0})) {
        playback.isPaused = !playback.isPaused;
    }
    ImGui::PushButtonRepeat(true);
    ImGui::SameLine();
    if (ImGui::Button("Step (.)")) playback.stepForward();
    ImGui::SameLine();
    if (ImGui::Button("Back (,)")) playback.rewind(1);
    ImGui::SameLine();
    if (ImGui::Button("Rewind (R)")) playback.rewind(60);
    ImGui::PopButtonRepeat();

    if (ImGui::Button("Save (F5)", {84, 0})) playback.save();
    ImGui::SameLine();
    if (ImGui::Button("Load (F9)")) playback.load();
    ImGui::SameLine();
    ImGui::TextDisabled("%.2f s, %.0f s kept",
                        static_cast<float>(playback.game.state.frame) * stepTime,
                        static_cast<float>(playback.stepsKept()) * stepTime);
}

void showWorld(Game& game) {
    ImGui::AlignTextToFramePadding();
    ImGui::TextUnformatted("Go to (1-3)");
    for (const Place& place : game.level.places) {
        ImGui::SameLine();
        if (ImGui::Button(place.name)) game.teleportPlayer(place);
    }
    ImGui::SliderFloat("hour", &game.state.shared.hour, 0, 24, "%.1f h",
                       ImGuiSliderFlags_AlwaysClamp);
}

void showNode(const wits::Brain::NodeView& node) {
    const ImVec4 colour = node.isRunning ? ImVec4(0.4f, 0.8f, 1, 1) : ImVec4(0.6f, 0.6f, 0.6f, 1);
    ImGui::TextColored(colour, "%*s%s", static_cast<int>(node.depth), "",
                       std::string(node.text).c_str());
    if (!node.score) return;
    ImGui::SameLine();
    ImGui::Text("%.2f", static_cast<double>(*node.score));
}

void showTree(const wits::Brain& brain, const World& world) {
    ImGui::Separator();
    brain.forEachNode(world, showNode);
}

/// Over the game, where it cannot be missed, for as long as a file is bad.
void showFaults(const std::string& faults, float width) {
    if (faults.empty()) return;
    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSize({width, 0});
    ImGui::PushStyleColor(ImGuiCol_WindowBg, ImVec4(0.5f, 0.08f, 0.08f, 0.95f));
    ImGui::Begin("faults", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoInputs |
                     ImGuiWindowFlags_NoFocusOnAppearing);
    ImGui::TextWrapped("%s", faults.c_str());
    ImGui::End();
    ImGui::PopStyleColor();
}

} // namespace

void Panel::show(Playback& playback, const CharacterFiles& files) {
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    showFaults(files.faults(), screen.x - width);
    ImGui::SetNextWindowPos({screen.x - width, 0});
    ImGui::SetNextWindowSize({width, screen.y});
    ImGui::Begin("panel", nullptr, ImGuiWindowFlags_NoDecoration);
    showTime(playback);
    showWorld(playback.game);
    ImGui::Checkbox("show what every agent draws", &showsAllOverlays);
    ImGui::Separator();
    showAgents(playback.game);
    ImGui::Separator();
    showLog();
    ImGui::End();
}

void Panel::addToLog(const std::string& line) {
    if (log_.size() == longestLog) log_.pop_front();
    log_.push_back(line);
    hasNews_ = true;
}

void Panel::showAgents(Game& game) {
    GameState& state = game.state;
    state.forEachAgent([&](const auto& agent) {
        const EntityId id = EntityId::unpacked(agent.id());
        if (ImGui::Selectable(nameOf(id).c_str(), id == selected)) selected = id;
        ImGui::SameLine(100);
        ImGui::TextUnformatted(std::string(agent.stateName()).c_str());
    });
    ImGui::Separator();

    ImGui::BeginChild("settings", {0, -logHeight});
    ImGui::PushItemWidth(130);
    state.forEachAgent([&](auto& agent) {
        if (agent.id() == selected.packed()) editSettings(agent);
    });
    ImGui::PopItemWidth();
    for (const Guard& guard : state.guards) {
        if (guard.id() == selected.packed()) showTree(guard.get<wits::Brain>(), game.world());
    }
    ImGui::EndChild();
}

void Panel::showLog() {
    ImGui::BeginChild("log");
    for (const std::string& line : log_) ImGui::TextWrapped("%s", line.c_str());
    if (std::exchange(hasNews_, false)) ImGui::SetScrollHereY(1);
    ImGui::EndChild();
}

} // namespace play
