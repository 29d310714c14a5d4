#pragma once

#include <wits/core/detail/name_key.hpp>
#include <wits/core/fields.hpp>
#include <wits/math/vector.hpp>

#include <algorithm>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace wits::inline WITS_AXES {

/// The number that stands for a kind of claim, such as `claimKind("seat")`. It is the name's FNV-1a
/// hash, so that your kinds and the library's need no common list.
constexpr std::uint32_t claimKind(std::string_view name) { return detail::keyOfName(name); }

/// A wish to have something to oneself. Two clash if they agree in `kind` and `item`, and either's
/// position is within the other's radius. So claim a thing by its `item`, and a spot by `position`.
struct ClaimRequest {
    std::uint64_t agentId = 0; ///< who asks
    std::uint32_t kind = 0; ///< from `claimKind`; asking for another of a kind gives up the first
    std::uint64_t item = 0; ///< which one
    std::optional<glm::vec3> position{}; ///< m; none for a thing that is claimed whole
    float radius = 0.f;                  ///< m
    bool letsGo = false;                 ///< gives up whatever it holds of this kind, at once

    void fields(auto&& field) {
        field("agentId", agentId);
        field("kind", kind);
        field("item", item);
        field("position", position, Unit::point);
        field("radius", radius, Unit::metres);
        field("letsGo", letsGo);
    }
};

/// How a ClaimRequest stands.
enum class ClaimStatus : std::uint8_t {
    free,  ///< nobody has it; one who has just asked learns more in the next frame
    held,  ///< the asker has it
    taken, ///< it clashes with another's
};

/// The service that gives each seat, cover spot or role to one agent at a time. Of those who ask in
/// one frame the lowest id wins. A claim lapses unless it is asked for again, so one whose holder
/// dies, is deleted or turns to something else frees itself.
class Claims {
public:
    /// What it takes.
    using Request = ClaimRequest;

    /// A claim lapses after this many seconds without renewal.
    static constexpr float lapseTime = 0.5f;

    /// Who holds this, or something that clashes with it: the asker only if nobody else does.
    std::optional<std::uint64_t> holderOf(const ClaimRequest& request) const {
        const ClaimRequest* found = clashWith(request);
        return found != nullptr ? std::optional{found->agentId} : std::nullopt;
    }

    /// `held` only if the asker holds exactly this claim, and `taken` if another's clashes with it.
    ClaimStatus statusOf(const ClaimRequest& request) const {
        const ClaimRequest* found = clashWith(request);
        if (found == nullptr) return ClaimStatus::free;
        if (found->agentId != request.agentId) return ClaimStatus::taken;
        return isSame(*found, request) ? ClaimStatus::held : ClaimStatus::free;
    }

    /// How many are held.
    std::size_t size() const { return holdings_.size(); }

    /// Call once a frame, with the last frame's requests in order of id.
    void settle(std::span<const ClaimRequest> requests, float deltaTime) {
        for (Holding& holding : holdings_) {
            const ClaimRequest* news = lastOfKind(requests, holding.claim);
            if (news == nullptr) holding.timeLeft -= deltaTime;
            else holding.timeLeft = isSame(*news, holding.claim) ? lapseTime : -1.f;
        }
        std::erase_if(holdings_, [](const Holding& holding) { return holding.timeLeft < 0.f; });
        if (holdings_.empty()) widest_ = 0.f;
        for (const ClaimRequest& request : requests) {
            const bool isSound = isFinite(spotOf(request)) && isFinite(request.radius);
            if (request.letsGo || !isSound || clashWith(request) != nullptr) continue;
            if (lastOfKind(requests, request) != &request) continue;
            holdings_.insert(firstFrom(request, spotOf(request).x), {request, lapseTime});
            widest_ = greater(widest_, request.radius);
        }
    }

    /// Makes room for each of this many agents to hold two.
    void reserve(std::size_t agentCount) { holdings_.reserve(2 * agentCount); }

    /// Of an agent's requests of one kind, only the last counts.
    static bool repeats(const ClaimRequest& earlier, const ClaimRequest& later) {
        return earlier.kind == later.kind;
    }

    void fields(auto&& field) {
        field("holdings", holdings_);
        field("widest", widest_, Unit::metres);
    }

private:
    struct Holding {
        ClaimRequest claim{};
        float timeLeft = 0.f;

        void fields(auto&& field) {
            field("claim", claim);
            field("timeLeft", timeLeft, Unit::seconds);
        }
    };

    static glm::vec3 spotOf(const ClaimRequest& claim) {
        return claim.position.value_or(glm::vec3(0));
    }

    static bool isSame(const ClaimRequest& a, const ClaimRequest& b) {
        return !a.letsGo && !b.letsGo && a.item == b.item && a.position == b.position &&
               a.radius == b.radius;
    }

    /// The last request of this claim's agent and kind, or null.
    static const ClaimRequest* lastOfKind(std::span<const ClaimRequest> requests,
                                          const ClaimRequest& claim) {
        auto at = std::partition_point(requests.begin(), requests.end(), [&](const auto& request) {
            return request.agentId < claim.agentId;
        });
        const ClaimRequest* last = nullptr;
        for (; at != requests.end() && at->agentId == claim.agentId; ++at) {
            if (at->kind == claim.kind) last = &*at;
        }
        return last;
    }

    /// The first holding of this kind and item that lies at `x` or beyond.
    std::vector<Holding>::const_iterator firstFrom(const ClaimRequest& request, float x) const {
        return std::partition_point(holdings_.begin(), holdings_.end(), [&](const Holding& each) {
            if (each.claim.kind != request.kind) return each.claim.kind < request.kind;
            if (each.claim.item != request.item) return each.claim.item < request.item;
            return spotOf(each.claim).x < x;
        });
    }

    /// Sweep and prune along x: only holdings within the widest radius can clash.
    const ClaimRequest* clashWith(const ClaimRequest& request) const {
        const float reach = greater(widest_, request.radius);
        const ClaimRequest* own = nullptr;
        for (auto at = firstFrom(request, spotOf(request).x - reach); at != holdings_.end(); ++at) {
            const ClaimRequest& held = at->claim;
            if (held.kind != request.kind || held.item != request.item) break;
            if (spotOf(held).x > spotOf(request).x + reach) break;
            const float room = greater(greater(held.radius, request.radius), 0.f);
            if (!(lengthSquared(spotOf(held) - spotOf(request)) <= squared(room))) continue;
            if (held.agentId != request.agentId) return &held;
            own = &held;
        }
        return own;
    }

    std::vector<Holding> holdings_; // by kind, then item, then x
    float widest_ = 0.f;            // no holding has a larger radius
};

} // namespace wits::inline WITS_AXES
