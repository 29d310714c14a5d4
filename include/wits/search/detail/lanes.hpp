#pragma once

#include <wits/math/scalar.hpp>

// The few vector operations that searching needs, for each instruction set. They only choose which
// targets to look at, so every set gives the same answers. Define WITS_NO_SIMD to use none.
// `without` clears the bits of a mask, and `ifAtMost` gives zero where the test fails.
// Each set has a namespace of its own, so files built for different ones can be linked together.

#if !defined(WITS_NO_SIMD) && defined(__AVX__)
#define WITS_DETAIL_LANES avx
#include <immintrin.h>

namespace wits::inline WITS_AXES::detail::inline avx {

struct Lanes {
    static constexpr std::uint32_t width = 8;
    __m256 v;

    static Lanes all(float value) { return {_mm256_set1_ps(value)}; }
    static Lanes load(const float* values) { return {_mm256_loadu_ps(values)}; }
    static Lanes load(const float* four, const float* more) {
        return {_mm256_loadu2_m128(more, four)};
    }
    Lanes operator+(Lanes other) const { return {_mm256_add_ps(v, other.v)}; }
    Lanes operator-(Lanes other) const { return {_mm256_sub_ps(v, other.v)}; }
    Lanes operator*(Lanes other) const { return {_mm256_mul_ps(v, other.v)}; }
    Lanes operator|(Lanes other) const { return {_mm256_or_ps(v, other.v)}; }
    Lanes without(Lanes mask) const { return {_mm256_andnot_ps(mask.v, v)}; }
    Lanes ifAtMost(Lanes limit, Lanes value) const {
        return {_mm256_and_ps(value.v, _mm256_cmp_ps(v, limit.v, _CMP_LE_OQ))};
    }
    Lanes atMost(Lanes other) const { return {_mm256_min_ps(v, other.v)}; }
    Lanes atLeast(Lanes other) const { return {_mm256_max_ps(v, other.v)}; }

    float least() const {
        const __m128 four = _mm_min_ps(_mm256_castps256_ps128(v), _mm256_extractf128_ps(v, 1));
        const __m128 two = _mm_min_ps(four, _mm_movehl_ps(four, four));
        return _mm_cvtss_f32(_mm_min_ss(two, _mm_shuffle_ps(two, two, 1)));
    }
};

} // namespace wits::inline WITS_AXES::detail::inline avx

#elif !defined(WITS_NO_SIMD) && (defined(__SSE2__) || defined(_M_X64))
#define WITS_DETAIL_LANES sse2
#include <emmintrin.h>

namespace wits::inline WITS_AXES::detail::inline sse2 {

struct Lanes {
    static constexpr std::uint32_t width = 4;
    __m128 v;

    static Lanes all(float value) { return {_mm_set1_ps(value)}; }
    static Lanes load(const float* values) { return {_mm_loadu_ps(values)}; }
    static Lanes load(const float* four, const float* /*more*/) { return load(four); }
    Lanes operator+(Lanes other) const { return {_mm_add_ps(v, other.v)}; }
    Lanes operator-(Lanes other) const { return {_mm_sub_ps(v, other.v)}; }
    Lanes operator*(Lanes other) const { return {_mm_mul_ps(v, other.v)}; }
    Lanes operator|(Lanes other) const { return {_mm_or_ps(v, other.v)}; }
    Lanes without(Lanes mask) const { return {_mm_andnot_ps(mask.v, v)}; }
    Lanes ifAtMost(Lanes limit, Lanes value) const {
        return {_mm_and_ps(value.v, _mm_cmple_ps(v, limit.v))};
    }
    Lanes atMost(Lanes other) const { return {_mm_min_ps(v, other.v)}; }
    Lanes atLeast(Lanes other) const { return {_mm_max_ps(v, other.v)}; }

    float least() const {
        const __m128 two = _mm_min_ps(v, _mm_movehl_ps(v, v));
        return _mm_cvtss_f32(_mm_min_ss(two, _mm_shuffle_ps(two, two, 1)));
    }
};

} // namespace wits::inline WITS_AXES::detail::inline sse2

#elif !defined(WITS_NO_SIMD) && (defined(__aarch64__) || defined(_M_ARM64))
#define WITS_DETAIL_LANES neon
#include <arm_neon.h>

namespace wits::inline WITS_AXES::detail::inline neon {

struct Lanes {
    static constexpr std::uint32_t width = 4;
    float32x4_t v;

    static Lanes all(float value) { return {vdupq_n_f32(value)}; }
    static Lanes load(const float* values) { return {vld1q_f32(values)}; }
    static Lanes load(const float* four, const float* /*more*/) { return load(four); }
    Lanes operator+(Lanes other) const { return {vaddq_f32(v, other.v)}; }
    Lanes operator-(Lanes other) const { return {vsubq_f32(v, other.v)}; }
    Lanes operator*(Lanes other) const { return {vmulq_f32(v, other.v)}; }
    Lanes operator|(Lanes other) const { return fromBits(vorrq_u32(bits(), other.bits())); }
    Lanes without(Lanes mask) const { return fromBits(vbicq_u32(bits(), mask.bits())); }
    Lanes ifAtMost(Lanes limit, Lanes value) const {
        return fromBits(vandq_u32(value.bits(), vcleq_f32(v, limit.v)));
    }
    Lanes atMost(Lanes other) const { return {vminq_f32(v, other.v)}; }
    Lanes atLeast(Lanes other) const { return {vmaxq_f32(v, other.v)}; }
    float least() const { return vminvq_f32(v); }

    uint32x4_t bits() const { return vreinterpretq_u32_f32(v); }
    static Lanes fromBits(uint32x4_t value) { return {vreinterpretq_f32_u32(value)}; }
};

} // namespace wits::inline WITS_AXES::detail::inline neon

#else
#define WITS_DETAIL_LANES portable

namespace wits::inline WITS_AXES::detail::inline portable {

struct Lanes {
    static constexpr std::uint32_t width = 4;
    float v[width];

    static Lanes all(float value) { return {value, value, value, value}; }
    static Lanes load(const float* values) { return {values[0], values[1], values[2], values[3]}; }
    static Lanes load(const float* four, const float* /*more*/) { return load(four); }
    Lanes operator+(Lanes other) const {
        return with(other, [](float a, float b) { return a + b; });
    }
    Lanes operator-(Lanes other) const {
        return with(other, [](float a, float b) { return a - b; });
    }
    Lanes operator*(Lanes other) const {
        return with(other, [](float a, float b) { return a * b; });
    }
    Lanes operator|(Lanes other) const {
        return withBits(other, [](auto a, auto b) { return a | b; });
    }
    Lanes without(Lanes mask) const {
        return withBits(mask, [](auto a, auto b) { return a & ~b; });
    }
    Lanes ifAtMost(Lanes limit, Lanes value) const {
        for (std::uint32_t i = 0; i < width; ++i)
            value.v[i] = v[i] <= limit.v[i] ? value.v[i] : 0.f;
        return value;
    }
    Lanes atMost(Lanes other) const {
        return with(other, [](float a, float b) { return lesser(a, b); });
    }
    Lanes atLeast(Lanes other) const {
        return with(other, [](float a, float b) { return greater(a, b); });
    }
    float least() const { return lesser(lesser(v[0], v[1]), lesser(v[2], v[3])); }

    Lanes with(Lanes other, auto combine) const {
        for (std::uint32_t i = 0; i < width; ++i) other.v[i] = combine(v[i], other.v[i]);
        return other;
    }

    Lanes withBits(Lanes other, auto combine) const {
        return with(other, [&](float a, float b) {
            return std::bit_cast<float>(
                combine(std::bit_cast<std::uint32_t>(a), std::bit_cast<std::uint32_t>(b)));
        });
    }
};

} // namespace wits::inline WITS_AXES::detail::inline portable

#endif
