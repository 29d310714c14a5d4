#pragma once

#include <wits/core/namespace.hpp>

#include <glm/gtc/quaternion.hpp>

#include <cstddef>

// Heavy code that is no template is declared in its header and defined in a `detail/*_impl.hpp`.
// By default the header includes those definitions, as inline functions. With WITS_COMPILED it
// leaves them out, and wits.cpp compiles them once for the whole program.

#ifndef WITS_COMPILED
#define WITS_DETAIL_ONCE inline
#else
#define WITS_DETAIL_ONCE

namespace wits::inline WITS_AXES::detail {

/// What glm's version and macros have made of the types that pass in and out of wits.cpp.
template <class Vector, std::size_t vectorAlignment, std::size_t offsetOfW, bool zeroesItself>
struct GlmSettings {};

using ThisFilesGlm = GlmSettings<glm::vec3, alignof(glm::vec3), offsetof(glm::quat, w),
                                 !std::is_trivially_default_constructible_v<glm::vec3>>;

/// wits.cpp defines this for its own axes and glm settings alone. Every file calls it for theirs,
/// so a mismatch fails to link, and the linker's message is this function's name.
bool witsCppMustBeBuiltWithTheSameAxesAndGlmMacros(ThisFilesGlm);

[[maybe_unused]] static const bool matchesWitsCpp =
    witsCppMustBeBuiltWithTheSameAxesAndGlmMacros({});

} // namespace wits::inline WITS_AXES::detail

#endif
