#pragma once

#include <wits/agent/context.hpp>
#include <wits/agent/debug_draw.hpp>
#include <wits/policies/sense/detail/focus.hpp>

namespace wits::inline WITS_AXES {

/// Senses the nearest target that passes its filters, through walls, and stays on it until another
/// is clearly nearer. One whose Prospect is poor comes last.
struct NearestTarget {
    struct Config {
        float range = 15.f;               ///< m
        float cone = 2 * halfTurn<>;      ///< rad, the whole opening, about the body's forward
        std::optional<float> minHeight{}; ///< m, along the world's up axis
        std::optional<float> maxHeight{}; ///< m
        Allegiance allegiance = Allegiance::hostile; ///< as seen from its own team
        float switchRatio = 0.85f; ///< a rival must be nearer than this share of the distance

        void fields(auto&& field) {
            field("range", range, Unit::metres, atLeast(0));
            field("cone", cone, Unit::radians, between(0, 2 * halfTurn<>));
            field("minHeight", minHeight, Unit::height);
            field("maxHeight", maxHeight, Unit::height);
            field("allegiance", allegiance);
            field("switchRatio", switchRatio, Unit::none, between(0, 1));
        }
    } config;

    WITS_DETAIL_FLATTEN void sense(const auto& context, Percept& percept) {
        senseIf(context, percept, AnyTarget{});
    }

    void draw(const auto& view, DebugDraw auto& canvas) const {
        if (!view.percept.target) return;
        canvas.line(view.body.position, view.percept.target->position, Mark::target);
    }

    void fields(auto&& field) {
        field("targetId", targetId_);
        field("focus", focus_);
    }

protected:
    void senseIf(const auto& context, Percept& percept, const TargetPredicate auto& predicate) {
        TargetFilter filter = filterFor(context, config.allegiance, config.range);
        if (config.cone < 2 * halfTurn<>) {
            filter.cone = config.cone;
            filter.facing = forwardOf(context.body.rotation);
        }
        if (config.minHeight) filter.minHeight = *config.minHeight;
        if (config.maxHeight) filter.maxHeight = *config.maxHeight;

        focus_.advance(context.deltaTime);
        const Target* target = heldOutOfView(context, filter, predicate);
        if (target == nullptr)
            target = focus_.choose(context, targetId_, config.switchRatio, filter, predicate);
        if (target == nullptr) {
            if (targetId_) focus_.noteChange();
            targetId_.reset();
            return;
        }
        // One that is found so soon after a loss is probably on the edge of the view.
        if (targetId_ ? target->id != *targetId_ : focus_.isStaying()) focus_.noteChange();
        targetId_ = target->id;
        percept.target = *target;
        percept.age = 0.f;
    }

private:
    /// A body that moves sweeps its own view over targets, which must not undo a fresh choice.
    const Target* heldOutOfView(const auto& context, TargetFilter filter,
                                const auto& predicate) const {
        if (!focus_.isStaying() || !targetId_ || !detail::canTurn(context)) return nullptr;
        filter.cone = 2 * halfTurn<>;
        filter.range *= 1.2f;
        const Target* held = findTarget(targetsOf(context.world), *targetId_);
        return held != nullptr &&
                       nearestTarget(std::span{held, 1}, context.body.position, filter, predicate)
                   ? held
                   : nullptr;
    }

    std::optional<std::uint64_t> targetId_{};
    detail::Focus focus_;
};

/// NearestTarget with a test of your own: a plain struct called as `predicate(context, target)`.
template <class Predicate>
struct NearestTargetIf : NearestTarget {
    Predicate predicate{}; ///< may hold settings of its own

    void sense(const auto& context, Percept& percept) {
        senseIf(context, percept, [&](const Target& target) { return predicate(context, target); });
    }

    void fields(auto&& field) {
        NearestTarget::fields(field);
        if constexpr (HasFields<Predicate>) field("predicate", predicate);
    }
};

} // namespace wits::inline WITS_AXES
