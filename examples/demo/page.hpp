#pragma once

#include <wits/core/result.hpp>

#include <string>

namespace demo {

/// viewer/index.html with its style sheet, its scripts and these recordings written into it.
wits::Result<std::string> replayPage(const std::string& recordingsJson);

} // namespace demo
