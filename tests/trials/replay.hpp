#pragma once

#include "trial.hpp"

namespace trials {

/// Plays a trial and writes it to a file for `examples/run --view`, with its breaches on the
/// timeline.
wits::Result<> recordReplay(Trial& trial, const std::string& path);

} // namespace trials
