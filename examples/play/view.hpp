#pragma once

#include "panel.hpp"

namespace play {

/// Draws the level, its characters and their overlays beside the panel.
void drawGame(Game& game, const Panel& panel);

} // namespace play
