#pragma once

#include <wits/core/fields.hpp>
#include <wits/core/random.hpp>

namespace wits::inline WITS_AXES::detail {

/// Paces a costly job so that different agents do it in different frames.
class Stagger {
public:
    Stagger() = default;
    explicit Stagger(std::uint64_t id) : phase_(Random{id}.between(0.f, 1.f)) {}

    /// Call once a tick.
    bool isDue(float interval, float deltaTime) {
        if (interval <= deltaTime) return true;
        phase_ += deltaTime / interval;
        if (phase_ < 1.f) return false;
        phase_ -= 1.f;
        return true;
    }

    void fields(auto&& field) { field("phase", phase_, Unit::none, between(0, 1)); }

private:
    float phase_ = 0.f; // the share of the interval that has passed
};

} // namespace wits::inline WITS_AXES::detail
