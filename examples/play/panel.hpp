#pragma once

#include "character_files.hpp"
#include "playback.hpp"

namespace play {

/// The developer's side of the window: time, the agents' settings, and the log.
class Panel {
public:
    static constexpr float width = 370.f; // pixels

    EntityId selected{.kind = EntityId::Kind::guard};
    bool showsAllOverlays = true;

    void show(Playback& playback, const CharacterFiles& files);
    void addToLog(const std::string& line);

private:
    void showAgents(Game& game);
    void showLog();

    std::deque<std::string> log_;
    bool hasNews_ = false;
};

} // namespace play
