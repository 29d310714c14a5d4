#include "stage.hpp"

#include <algorithm>
#include <cstdarg>
#include <cstdio>

namespace demo {
namespace {

std::vector<Script>& addedScripts() {
    static std::vector<Script> all;
    return all;
}

struct NoWorld {};

std::uint64_t idOf(Actor actor) { return static_cast<std::uint64_t>(actor); }

} // namespace

bool addScript(const Script& script) {
    std::vector<Script>& all = addedScripts();
    const auto place = [](const Script& s) { return std::pair{s.order, std::string_view{s.name}}; };
    const auto isLater = [&](const Script& other) { return place(other) > place(script); };
    all.insert(std::find_if(all.begin(), all.end(), isLater), script);
    return true;
}

std::span<const Script> scripts() { return addedScripts(); }

Stage::Stage(wits::Recorder& recorder, std::uint64_t seed, int hz, const wits::NavMesh* userMesh)
    : camera(recorder.cover.camera), recorder_(recorder), seed_(seed), hz_(hz),
      userMesh_(userMesh) {
    watchdog_.config.prints = false;
}

bool Stage::runsUntil(double seconds) {
    endFrame();
    if (exactTime() >= seconds) return false;
    ++ticks_;
    isInFrame_ = true;
    return true;
}

void Stage::endFrame() {
    if (!std::exchange(isInFrame_, false)) return;
    if (!isInspected_) inspect(NoWorld{});
    isInspected_ = false;
    if (ticks_ == 1) recorder_.setLevel(level);
    recorder_.config.samplesPerSecond = keptFramesPerSecond;
    recorder_.endFrame(deltaTime());
}

Actor Stage::add(const Role& role) {
    const auto actor = static_cast<Actor>(hasState_.size());
    hasState_.push_back(false);
    recorder_.setRole(idOf(actor), role);
    return actor;
}

void Stage::show(Actor actor, const wits::Body& body, const Pose& pose) {
    recorder_.show(idOf(actor), body, pose);
}

void Stage::showDoor(Actor actor, const glm::vec3& from, const glm::vec3& to, float open) {
    show(actor, wits::Body{.position = from}, {.aim = to - from, .open = open});
}

Drawing& Stage::canvas(Actor actor) { return recorder_.canvas(idOf(actor)); }

void Stage::enter(Actor actor, std::string_view state, std::string_view reason) {
    hasState_.at(idOf(actor)) = true;
    recorder_.enter(idOf(actor), state, reason);
}

void Stage::note(Actor actor, std::string_view text) { recorder_.note(idOf(actor), text); }

void Stage::burst(const glm::vec3& position, float radius) { recorder_.burst(position, radius); }

void Stage::say(const char* format, ...) {
    char sentence[1024];
    va_list values;
    va_start(values, format);
    std::vsnprintf(sentence, sizeof sentence, format, values);
    va_end(values);
    recorder_.cover.account.emplace_back(sentence);
}

bool Stage::keepsDrawingOf(Actor actor) const {
    return recorder_.isSampling() && idOf(actor) < drawnActors;
}

bool Stage::hasState(Actor actor) const { return hasState_.at(idOf(actor)); }

void Stage::report(std::span<const wits::WatchdogFinding> findings) {
    isInspected_ = true;
    for (wits::WatchdogFinding finding : findings) {
        const auto actor =
            finding.agentId ? actorOfAgent_.find(*finding.agentId) : actorOfAgent_.end();
        finding.agentId =
            actor == actorOfAgent_.end() ? std::nullopt : std::optional{idOf(actor->second)};
        recorder_.note({&finding, 1});
    }
}

} // namespace demo
