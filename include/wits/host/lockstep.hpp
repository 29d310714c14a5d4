#pragma once

#include <wits/core/random.hpp>
#include <wits/core/result.hpp>
#include <wits/host/detail/field_walk.hpp>

namespace wits::inline WITS_AXES {

/// A hash of every listed field of an agent, or of anything else that lists its fields. Peers in
/// lockstep compare it to catch a divergence. Pass one hash as `seed` to chain on the next value.
template <class T>
std::uint64_t stateHash(const T& value, std::uint64_t seed = 0) {
    const auto add = [&seed](std::uint64_t bits) { seed = Random{seed ^ bits}.next(); };
    const auto visit = [&]<class Part>(const Part& part, const detail::FieldInfo& /*info*/) {
        // glm's versions disagree on the sign of a negated zero, which changes no behaviour.
        if constexpr (detail::Number<Part>) add(part == Part{} ? 0 : detail::bitsOf(part));
        else if constexpr (detail::isOptional<Part>) add(part.has_value());
        else if constexpr (detail::List<Part>) add(std::size(part));
    };
    detail::walkFields(detail::forReading(value), visit);
    return seed;
}

/// Whether the calling file's flags and the calling thread's floating-point mode give the same bits
/// as every other qualifying build; if not, the error says what to change.
/// It is static so that each file answers for its own flags.
static inline Result<> qualifiesForLockstep() {
    // Volatile, so that the sums are done by this machine and not by the compiler.
    const volatile float justOverOne = 1.f + 0x1p-13f;
    const volatile float justUnderOne = 1.f - 0x1p-13f;
    const volatile float one = 1.f;
    const volatile float speck = 0x1p-30f;
    const volatile float smallestNormal = 0x1p-126f;

#if defined(__FAST_MATH__) || defined(_M_FP_FAST) || defined(__ASSOCIATIVE_MATH__) ||              \
    defined(__RECIPROCAL_MATH__) || defined(__NO_SIGNED_ZEROS__)
    constexpr bool isFastMath = true;
#else
    constexpr bool isFastMath = false;
#endif
    if (isFastMath) return Error{"fast maths is on; build without -ffast-math"};
    if (one + speck != 1.f || one - speck != 1.f) {
        return Error{"floats are not rounded to the nearest float; use SSE and default rounding"};
    }
    if (justOverOne * justUnderOne - one != 0.f) {
        return Error{"multiplies and adds are fused; build with -ffp-contract=off"};
    }
    const volatile float subnormal = smallestNormal / 2;
    if (subnormal * 2 != smallestNormal) {
        return Error{"this thread flushes tiny numbers to zero; turn off FTZ and DAZ"};
    }
    return {};
}

} // namespace wits::inline WITS_AXES
