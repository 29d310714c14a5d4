#pragma once

#include <wits/host/recorder.hpp>
#include <wits/host/recording/detail/encoder.hpp>
#include <wits/host/recording/detail/memory_bound.hpp>
#include <wits/host/save.hpp>

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <utility>

namespace wits::inline WITS_AXES {

WITS_DETAIL_ONCE void Recorder::note(std::span<const WatchdogFinding> findings) {
    constexpr std::size_t mostFindings = 256;
    for (const WatchdogFinding& finding : findings) {
        history_.findings.push_back({history_.end, finding.agentId, finding.text});
        if (history_.findings.size() > mostFindings) history_.findings.pop_front();
    }
}

WITS_DETAIL_ONCE void Recorder::note(std::uint64_t id, std::string_view text) {
    if (!frameHasRoom()) return;
    actorAt({id});
    frame_.entries.push_back({.actor = {id}, .text = std::string(text)});
}

WITS_DETAIL_ONCE void Recorder::enter(std::uint64_t id, std::string_view state,
                                      std::string_view reason) {
    enter(Key{id}, state, reason);
}

WITS_DETAIL_ONCE void Recorder::setName(std::uint64_t id, std::string_view name) {
    detail::tape::Actor& actor = actorAt({id});
    if (actor.role) actor.role->name = name;
    else actor.earlyName = name;
}

WITS_DETAIL_ONCE void Recorder::setRole(std::uint64_t id, const recording::Role& role) {
    actorAt({id}).earlyName.reset();
    setRole(Key{id}, role);
}

WITS_DETAIL_ONCE void Recorder::setLevel(recording::Level level) {
    scenery_ = std::move(level);
    hasLevelChanged_ = true;
}

WITS_DETAIL_ONCE void Recorder::setMesh(const NavMesh& mesh) {
    if (mesh_ && &mesh_->report() == &mesh.report()) return; // copies share their data
    mesh_ = mesh;
    hasLevelChanged_ = true;
}

WITS_DETAIL_ONCE void Recorder::show(const Target& target) {
    if (!frame_.isSampled || sampleOf({target.id}).body) return;
    detail::tape::Actor& actor = actorAt({target.id});
    if (!actor.role) {
        const bool mayWalk = mesh_ || std::abs(heightOf(target.position)) < target.radius;
        const auto shape = mayWalk ? recording::Shape::walker : recording::Shape::target;
        setRole(Key{target.id}, detail::tape::roleFor("Target", target, shape));
    }
    const glm::vec3 course = directionOr(flattened(target.velocity), glm::vec3(0));
    if (course != glm::vec3(0)) actor.heading = lookRotation(course);
    show(target.id, {target.position, actor.heading}, {.fallen = target.isDead ? 1.f : 0.f});
}

WITS_DETAIL_ONCE void Recorder::burst(const glm::vec3& position, float radius) {
    if (frameHasRoom()) frame_.bursts.push_back({position, radius});
}

WITS_DETAIL_ONCE void Recorder::endFrame(float deltaTime) {
    ++frameCount_;
    agentsDrawn_ = 0;
    if (!isFinite(deltaTime) || deltaTime <= 0.f) return frame_.samples.clear();

    if (hasLevelChanged_) changeLevel();
    frame_.time = history_.end += deltaTime;
    if (frame_.isSampled) lastSampleTime_ = frame_.time;
    if (frame_.isSampled || frame_.level || !frame_.entries.empty() || !frame_.bursts.empty()) {
        keep(history_, std::move(frame_));
    }
    trimTo(history_, lesser(config.memory, recording::File::mostBytes));

    // If the next frame is as long as this one, does it end nearest to when a sample is due?
    const double sinceSample = history_.end + 1.5 * deltaTime - lastSampleTime_;
    frame_ = {.isSampled = sinceSample * config.samplesPerSecond >= 1};
}

WITS_DETAIL_ONCE Result<std::vector<std::byte>> Recorder::save() const {
    auto bytes = wits::save(detail::tape::Encoder::encode(history_, cover));
    if (!bytes) return bytes;
    const Result<recording::File> readBack = recording::read(*bytes);
    if (!readBack) return Error{"cannot save: " + readBack.error().message};
    return bytes;
}

WITS_DETAIL_ONCE Result<> Recorder::saveAs(const std::string& path) const {
    const Result<std::vector<std::byte>> bytes = save();
    if (!bytes) return bytes.error();
    if (std::FILE* file = std::fopen(path.c_str(), "wb")) {
        const bool isWritten = std::fwrite(bytes->data(), 1, bytes->size(), file) == bytes->size();
        if (std::fclose(file) == 0 && isWritten) return {};
    }
    return Error{"cannot write " + path + ": " + std::strerror(errno)};
}

WITS_DETAIL_ONCE detail::tape::Actor& Recorder::actorAt(const Key& key) {
    const auto [place, isNew] = history_.actors.try_emplace(key);
    detail::tape::Actor& actor = place->second;
    if (isNew) actor.rank = actorCount_++;
    if (actor.turn.frame != frameCount_) actor.turn = {.frame = frameCount_};
    actor.lastMention = history_.end;
    return actor;
}

WITS_DETAIL_ONCE detail::tape::Sample& Recorder::sampleOf(const Key& key) {
    if (!frame_.isSampled || !frameHasRoom()) return discarded_ = {};
    std::optional<std::size_t>& sample = actorAt(key).turn.sample;
    if (!sample) {
        sample = frame_.samples.size();
        frame_.samples.push_back({.actor = key});
    }
    return frame_.samples[*sample];
}

WITS_DETAIL_ONCE Recorder::Key Recorder::nextAgentCalled(std::uint64_t id) {
    constexpr std::uint32_t mostTwins = 256;
    return {.id = id, .twin = lesser(actorAt({id}).turn.agentsShown++, mostTwins)};
}

/// A frame that is never ended must not grow for ever.
WITS_DETAIL_ONCE bool Recorder::frameHasRoom() const {
    const std::size_t items = frame_.samples.size() + frame_.entries.size() + frame_.bursts.size();
    return items * sizeof(detail::tape::Sample) < config.memory / 2;
}

WITS_DETAIL_ONCE void Recorder::setRole(const Key& key, const recording::Role& role) {
    detail::tape::Actor& actor = actorAt(key);
    actor.role = detail::tape::mended(role);
    if (actor.earlyName) actor.role->name = *actor.earlyName;
}

WITS_DETAIL_ONCE void Recorder::enter(const Key& key, std::string_view state,
                                      std::string_view reason) {
    std::string& current = actorAt(key).state;
    if (state == current || !frameHasRoom()) return;
    current = state;
    frame_.entries.push_back({key, current, std::string(reason)});
}

WITS_DETAIL_ONCE void Recorder::show(const Key& key, const Body& body,
                                     const recording::Pose& pose) {
    if (!frame_.isSampled || !isFinite(body)) return;
    if (!actorAt(key).role) setRole(key, {.name = "Actor " + std::to_string(key.id)});
    detail::tape::Sample& sample = sampleOf(key);
    sample.body = body;
    sample.pose = pose;
}

WITS_DETAIL_ONCE void Recorder::showTree(const Key& key, TreeLines lines) {
    if (lines.nodes.empty()) return;
    std::shared_ptr<const std::string> outline = actorAt(key).outline.lock();
    if (!outline || *outline != lines.outline) {
        frame_.bytes += lines.outline.capacity();
        actorAt(key).outline = outline =
            std::make_shared<const std::string>(std::move(lines.outline));
    }
    sampleOf(key).tree = {std::move(outline), std::move(lines.nodes)};
}

WITS_DETAIL_ONCE void Recorder::showDoor(std::uint32_t id, const Doorway& doorway,
                                         const Door& door) {
    constexpr std::array phases{"shut", "unlocking", "opening", "open", "closing", "locking"};
    const Key key{id, detail::tape::Family::door};
    if (!actorAt(key).role) {
        setRole(key, {"Door " + std::to_string(id), recording::Shape::door, doorway.height,
                      recording::Colour::orange, 0.f});
    }
    const bool isLocked = door.phase == DoorPhase::shut && door.bolt > 0.f;
    enter(key, isLocked ? "locked" : phases[static_cast<std::size_t>(door.phase)], "");
    show(key, {.position = doorway.from},
         {.aim = doorway.to - doorway.from, .open = door.openness});
}

WITS_DETAIL_ONCE void Recorder::showBlocker(std::uint64_t id, std::span<const glm::vec2> outline,
                                            float bottom, float top) {
    if (!frame_.isSampled || outline.empty()) return;
    const Key key{id, detail::tape::Family::blocker};
    if (!actorAt(key).role) {
        setRole(key, {"", recording::Shape::blocker, top - bottom, recording::Colour::orange, 0.f});
    }
    show(key, {.position = fromGround(outline[0], bottom)}, {.lift = top - bottom});
    recording::Drawing& drawing = sampleOf(key).drawing;
    drawing = {};
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const glm::vec2& next = outline[(i + 1) % outline.size()];
        drawing.line(fromGround(outline[i], bottom), fromGround(next, bottom), Mark::blocked);
    }
}

WITS_DETAIL_ONCE void Recorder::changeLevel() {
    recording::Level level = scenery_;
    if (mesh_ && level.floor.indices.empty()) level.addNavMesh(*mesh_);
    frame_.bytes += std::exchange(levelBytes_, detail::tape::bytesOf(level));
    frame_.level = std::make_shared<const recording::Level>(std::move(level));
    hasLevelChanged_ = false;
}

} // namespace wits::inline WITS_AXES
