#pragma once

#include <wits/agent/prospect.hpp>
#include <wits/agent/world/targets.hpp>

namespace wits::inline WITS_AXES::detail {

/// Chooses the one target that a sense reports: the nearest that the agent can do something about,
/// or failing that, the nearest.
class Focus {
public:
    /// As `chooseTarget`, but while it `isStaying`, the current target is kept as long as it
    /// passes.
    const Target* choose(const auto& context, std::optional<std::uint64_t> currentId,
                         float switchRatio, const TargetFilter& filter,
                         const auto& isSensed) const {
        auto&& targets = targetsOf(context.world);
        const glm::vec3& position = context.body.position;
        const float ratio = isStaying() ? 0.f : switchRatio;
        const auto isUseful = [&](const Target& target) {
            return prospectOf(context, target) != Prospect::poor;
        };

        const Target* first = chooseTarget(targets, position, currentId, ratio, filter, isSensed);
        if (first == nullptr || (isStaying() && first->id == currentId) || isUseful(*first)) {
            return first;
        }
        const auto isBetter = [&](const Target& target) {
            return &target != first && isSensed(target) && isUseful(target);
        };
        const Target* better = chooseTarget(targets, position, currentId, ratio, filter, isBetter);
        return better != nullptr ? better : first;
    }

    /// After a change of target it stays on the new one for a while, so that one on the edge of an
    /// arc or a shadow, or two at arm's length, cannot pull it to and fro.
    void noteChange() { stay_.holds(true, shortestStay, 0.f); }

    bool isStaying() const { return stay_.isHeld(); }

    /// Call once a tick.
    void advance(float deltaTime) { stay_.holds(false, shortestStay, deltaTime); }

    void fields(auto&& field) { field("stay", stay_); }

private:
    static constexpr float shortestStay = 1.5f; // s

    Commitment stay_;
};

} // namespace wits::inline WITS_AXES::detail
