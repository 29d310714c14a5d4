#pragma once

#include "recording.hpp"

namespace demo {

/// What viewer/recording.js reads. Motion is stored as whole numbers of a small length, and as the
/// difference from what the frames before it predict, which is mostly 0 or close to it.
std::string toJson(const Recording& recording);

} // namespace demo
