#pragma once

#include <wits/host/recording/file.hpp>

namespace demo {

/// Recordings as JSON that is safe inside an HTML script element, for viewer/recording.js to read.
std::string toJson(std::span<const wits::recording::File> recordings);

} // namespace demo
