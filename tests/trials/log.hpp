#pragma once

#include "trial.hpp"

namespace trials {

/// Plays a trial and prints it as text: the settings, the level, and what everybody does ten times
/// a second. The line of each body starts with its id, for grep.
void printLog(Trial& trial);

} // namespace trials
