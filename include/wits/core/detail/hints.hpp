#pragma once

#include <wits/core/namespace.hpp>

// GCC passes glm's vectors between functions through memory, and stalls on reading them back. These
// keep the shortest ticks in registers. They do nothing in an unoptimised build, so that a debugger
// can step through, nor in most of the tests, which compile much sooner without them.
#if defined(__GNUC__) && defined(__OPTIMIZE__) && !defined(WITS_DETAIL_NO_HINTS)
#define WITS_DETAIL_INLINE [[gnu::always_inline]]
#define WITS_DETAIL_FLATTEN [[gnu::flatten]]
#define WITS_DETAIL_APART [[gnu::noinline]] // one body, not a copy in each caller
#define WITS_DETAIL_UNROLL _Pragma("GCC unroll 4")
#else
#define WITS_DETAIL_UNROLL
#define WITS_DETAIL_INLINE
#define WITS_DETAIL_FLATTEN
#define WITS_DETAIL_APART
#endif

// Newer versions of GCC warn that a span may point into any temporary argument of its function.
#if __has_cpp_attribute(gnu::no_dangling)
#define WITS_DETAIL_NO_DANGLING [[gnu::no_dangling]]
#else
#define WITS_DETAIL_NO_DANGLING
#endif

namespace wits::inline WITS_AXES::detail {

/// Starts to bring memory into the cache. Any address is safe.
inline void prefetch([[maybe_unused]] const void* address) {
#if defined(__GNUC__)
    __builtin_prefetch(address);
#endif
}

} // namespace wits::inline WITS_AXES::detail
