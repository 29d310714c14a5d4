#include "playback.hpp"

#include <demo/files.hpp>

#include <wits/host/save.hpp>

namespace play {
namespace {

wits::Result<> saveTo(const std::string& file, const GameState& state) {
    const auto bytes = wits::save(state);
    if (!bytes) return bytes.error();
    return demo::writeFile(file, {reinterpret_cast<const char*>(bytes->data()), bytes->size()});
}

wits::Result<> loadFrom(const std::string& file, GameState& state) {
    const auto content = demo::readFile(file);
    if (!content) return content.error();
    return wits::load(std::as_bytes(std::span{*content}), state);
}

} // namespace

void Playback::advance(float seconds) {
    owed_ = isPaused ? 0.f : wits::lesser(owed_ + seconds, wits::longestStep);
    while (owed_ >= stepTime) {
        owed_ -= stepTime;
        step();
    }
}

void Playback::stepForward() {
    isPaused = true;
    step();
}

void Playback::rewind(std::size_t steps) {
    isPaused = true;
    for (; steps > 0 && !history_.empty(); --steps) {
        game.state = std::move(history_.back());
        history_.pop_back();
    }
}

void Playback::save() const {
    const wits::Result<> saved = saveTo(saveFile_, game.state);
    game.report(saved ? "Saved " + saveFile_ : "Not saved: " + saved.error().message);
}

void Playback::load() {
    const wits::Result<> loaded = loadFrom(saveFile_, game.state);
    game.report(loaded ? "Loaded " + saveFile_ : "Not loaded: " + loaded.error().message);
    if (loaded) history_.clear();
}

void Playback::step() {
    if (history_.size() == longestRewind) history_.pop_front();
    history_.push_back(game.state);
    game.step(input);
    input.talks = input.strikes = false;
}

} // namespace play
