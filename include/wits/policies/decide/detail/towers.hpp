#pragma once

#include <wits/agent/world/terrain.hpp>
#include <wits/core/fields.hpp>
#include <wits/core/fixed_vector.hpp>
#include <wits/math/axes.hpp>

#include <optional>
#include <span>

namespace wits::inline WITS_AXES::detail::air {

struct Tower {
    glm::vec3 top{0.f}; // its middle
    float radius = 0.f; // m

    void fields(auto&& field) {
        field("top", top, Unit::point);
        field("radius", radius, Unit::metres);
    }
};

/// Ground so narrow that it slips between the samples of any one look. Each look probes other
/// points of the way ahead, and what one of them finds is remembered.
class Towers {
public:
    std::span<const Tower> known() const { return known_; }

    /// Call before each look's probes. It shifts them, and forgets towers that have come down.
    void beginLook(auto& world, float clearance) {
        phase_ = fraction(phase_ + goldenRatio);
        for (std::size_t i = known_.size(); i-- > 0;) {
            const glm::vec3& top = known_[i].top;
            if (terrainHeightOf(world, top) < heightOf(top) - clearance / 2) known_.erase(i);
        }
    }

    /// Probes a leg of flight, `width` wide, for a tower that reaches within `clearance` of it.
    void probe(auto& world, const glm::vec3& from, const glm::vec3& step, float width,
               float clearance) {
        if (!isFinite(from + step)) return; // a wild velocity from the host has overflowed
        const glm::vec3 right = directionOr(rightOf(step), rightAxis());
        const int probes =
            1 + static_cast<int>(lesser(length(flattened(step)) / (1.3f * width + 1e-3f), 7.f));
        float sway = fraction(7 * phase_);
        for (int index = 0; index < probes; ++index) {
            sway = fraction(sway + goldenRatio);
            const float share = (static_cast<float>(index) + phase_) / static_cast<float>(probes);
            const glm::vec3 point = from + step * share + right * ((sway - 0.5f) * width);
            const glm::vec3 ground = withHeight(point, terrainHeightOf(world, point));
            if (heightOf(point - ground) >= 2 * clearance || isKnown(ground, clearance)) continue;
            if (const auto tower = measured(world, ground, right, 2.5f * clearance))
                remember(*tower, from);
        }
    }

    void fields(auto&& field) {
        field("known", known_);
        field("phase", phase_, Unit::none, between(0, 1));
    }

private:
    static constexpr float goldenRatio = 0.618034f; // its multiples spread most evenly

    static float fraction(float value) {
        return value - static_cast<float>(static_cast<int>(value));
    }

    bool isKnown(const glm::vec3& top, float clearance) const {
        for (const Tower& tower : known_) {
            const bool isLower = heightOf(top) < heightOf(tower.top) + clearance / 2;
            if (isLower && isShorterThan(flattened(tower.top - top), tower.radius)) return true;
        }
        return false;
    }

    /// Feels outward from a point for the edges, across and then along. Ground that is as high
    /// `reach` to either side is no tower.
    static std::optional<Tower> measured(auto& world, glm::vec3 top, const glm::vec3& right,
                                         float reach) {
        constexpr int steps = 12;
        const auto isHigh = [&](const glm::vec3& offset) {
            return terrainHeightOf(world, top + offset) > heightOf(top) - reach / 4;
        };
        if (isHigh(right * reach) || isHigh(right * -reach)) return std::nullopt;
        const auto edgeAlong = [&](const glm::vec3& way) {
            float gap = reach / steps;
            for (int step = 1; step < steps && isHigh(way * gap); ++step) gap += reach / steps;
            return gap;
        };
        float radius = 0.f;
        for (const glm::vec3& way : {right, rightOf(right), right}) {
            const float out = edgeAlong(way);
            const float back = edgeAlong(-way);
            top += way * ((out - back) / 2);
            radius = greater(radius, (out + back) / 2);
        }
        return Tower{top, radius};
    }

    /// With no room left, it takes the place of the farthest.
    void remember(const Tower& tower, const glm::vec3& viewer) {
        if (known_.push(tower)) return;
        Tower* farthest = known_.begin();
        for (Tower& other : known_) {
            if (lengthSquared(other.top - viewer) > lengthSquared(farthest->top - viewer))
                farthest = &other;
        }
        *farthest = tower;
    }

    FixedVector<Tower, 4> known_;
    float phase_ = 0.f; // the share of a step by which this look's probes are shifted
};

} // namespace wits::inline WITS_AXES::detail::air
