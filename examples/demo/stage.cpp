#include "stage.hpp"

#include <algorithm>
#include <cmath>
#include <cstdarg>
#include <cstdio>

namespace demo {
namespace {

std::vector<Script>& addedScripts() {
    static std::vector<Script> all;
    return all;
}

std::string_view lastStateOf(const Track& track) {
    const auto last = std::find_if(track.timeline.rbegin(), track.timeline.rend(),
                                   [](const Track::Entry& entry) { return !entry.state.empty(); });
    return last == track.timeline.rend() ? std::string_view{} : last->state;
}

} // namespace

bool addScript(const Script& script) {
    std::vector<Script>& all = addedScripts();
    const auto place = [](const Script& s) { return std::pair{s.order, std::string_view{s.name}}; };
    const auto isLater = [&](const Script& other) { return place(other) > place(script); };
    all.insert(std::find_if(all.begin(), all.end(), isLater), script);
    return true;
}

std::span<const Script> scripts() { return addedScripts(); }

Stage::Stage(Recording& recording, std::uint64_t seed, int hz, const wits::NavMesh* userMesh)
    : level(recording.level), camera(recording.camera), recording_(recording), seed_(seed), hz_(hz),
      userMesh_(userMesh) {}

bool Stage::runsUntil(double seconds) {
    if (ticks_ == 0) {
        const float ticks = std::round(static_cast<float>(hz_) / keptFramesPerSecond);
        ticksPerKeptFrame_ = static_cast<std::size_t>(std::max(ticks, 1.f));
        recording_.firstFrameTime = 1.0 / hz_;
        recording_.frameInterval = static_cast<double>(ticksPerKeptFrame_) / hz_;
    }
    if (exactTime() >= seconds) return false;
    ++ticks_;
    recording_.duration = exactTime();
    return true;
}

Actor Stage::add(const Role& role) {
    recording_.tracks.push_back({.role = role});
    return static_cast<Actor>(recording_.tracks.size() - 1);
}

void Stage::show(Actor actor, const wits::Body& body, const Pose& pose) {
    Track::Frame& frame = frameOf(actor);
    frame.visible = wits::isFinite(body);
    frame.body = body;
    frame.pose = pose;
}

void Stage::showDoor(Actor actor, const glm::vec3& from, const glm::vec3& to, float open) {
    show(actor, wits::Body{.position = from}, {.aim = to - from, .open = open});
}

Drawing& Stage::canvas(Actor actor) { return frameOf(actor).drawing; }

void Stage::enter(Actor actor, std::string_view state, std::string_view reason) {
    Track& track = trackOf(actor);
    if (state == lastStateOf(track)) return;
    track.timeline.push_back({exactTime(), std::string(state), std::string(reason)});
}

void Stage::note(Actor actor, std::string_view text) {
    trackOf(actor).timeline.push_back({.time = exactTime(), .text = std::string(text)});
}

void Stage::burst(const glm::vec3& position, float radius) {
    recording_.bursts.push_back({exactTime(), position, radius});
}

void Stage::say(const char* format, ...) {
    char sentence[1024];
    va_list values;
    va_start(values, format);
    std::vsnprintf(sentence, sizeof sentence, format, values);
    va_end(values);
    recording_.account.emplace_back(sentence);
}

bool Stage::keepsDrawingOf(Actor actor) const {
    return keepsFrame() && static_cast<std::size_t>(actor) < mostDrawingActors;
}

bool Stage::hasState(Actor actor) const { return !lastStateOf(trackOf(actor)).empty(); }

Track& Stage::trackOf(Actor actor) const {
    return recording_.tracks.at(static_cast<std::size_t>(actor));
}

Track::Frame& Stage::frameOf(Actor actor) {
    if (!keepsFrame()) return dropped_ = {};
    const std::size_t frame = (ticks_ - 1) / ticksPerKeptFrame_;
    Track& track = trackOf(actor);
    if (track.frames.empty()) track.firstFrame = frame;
    track.frames.resize(frame - track.firstFrame + 1);
    return track.frames.back();
}

} // namespace demo
