#pragma once

#include <wits/agent/world/attack_places.hpp>
#include <wits/math/scalar.hpp>

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>
#include <vector>

namespace wits::inline WITS_AXES {

/// Who stands where round each target, and whose turn it is to attack. A world keeps one, reads it
/// during ticks and settles it between them. Copy it to roll back.
class AttackPlaces {
public:
    /// What it takes.
    using Request = PlaceRequest;

    /// A claim lapses after this many seconds without renewal.
    static constexpr float lapseTime = 0.5f;

    /// Makes room for this many claimants, so that `settle` allocates nothing.
    void reserve(std::size_t claimants) { holders_.reserve(claimants); }

    /// What an agent holds round a target.
    PlaceGrant grantTo(std::uint64_t agentId, std::uint64_t targetId) const {
        const std::size_t index = find({targetId, agentId}, holders_.size());
        return index < holders_.size() ? holders_[index].grant : PlaceGrant{};
    }

    /// Call once a frame with the claims posted since the last call. Their order does not matter.
    void settle(std::span<const PlaceRequest> claims, float deltaTime) {
        const float step = isFinite(deltaTime) ? greater(deltaTime, 0.f) : 0.f;
        for (Holder& holder : holders_) {
            holder.silence += step;
            holder.waited = holder.claim.use == PlaceUse::askForTurn ? holder.waited + step : 0.f;
        }
        record(claims);
        std::erase_if(holders_, [](const Holder& holder) {
            return holder.silence > lapseTime || holder.claim.use == PlaceUse::leave;
        });
        for (std::span<Holder> rest = holders_; !rest.empty();) {
            std::size_t size = 1;
            while (size < rest.size() && rest[size].claim.targetId == rest[0].claim.targetId)
                ++size;
            Ring ring{rest.first(size)};
            ring.keepPlaces();
            ring.handOutPlaces();
            ring.handOutTurns();
            rest = rest.subspan(size);
        }
    }

    /// Only an agent's last word on a target counts.
    static bool repeats(const PlaceRequest& earlier, const PlaceRequest& later) {
        return earlier.targetId == later.targetId;
    }

    void fields(auto&& field) { field("holders", holders_); }

private:
    using Key = std::pair<std::uint64_t, std::uint64_t>;

    struct Holder {
        PlaceRequest claim{};
        PlaceGrant grant{};
        float silence = 0.f; ///< s since the claim was renewed
        float waited = 0.f;  ///< s for a turn

        Key key() const { return {claim.targetId, claim.agentId}; }
        std::uint32_t places() const { return clamped(claim.places, 1U, 32U); }

        /// The place that it stands nearest to, whether open or not.
        std::uint32_t sector() const {
            return static_cast<std::uint32_t>(clamped(claim.bearing + 0.5f, 0.f, 64.f)) % places();
        }

        /// The short way round the ring, in places.
        float distanceTo(std::uint32_t place) const {
            const float apart = std::abs(static_cast<float>(place) - claim.bearing);
            return lesser(apart, static_cast<float>(places()) - apart);
        }

        void fields(auto&& field) {
            field("claim", claim);
            field("grant", grant);
            field("silence", silence, Unit::seconds);
            field("waited", waited, Unit::seconds);
        }
    };

    /// The claimants of one target, in id order.
    struct Ring {
        std::span<Holder> holders;
        std::uint32_t taken = 0;

        static std::uint32_t bit(std::uint32_t place) { return 1U << (place % 32U); }

        void move(Holder& holder, std::uint32_t place) {
            if (holder.grant.place) taken &= ~bit(*holder.grant.place);
            holder.grant.place = static_cast<std::uint8_t>(place);
            taken |= bit(place);
        }

        void keepPlaces() {
            for (Holder& holder : holders) {
                auto& [place, hasTurn] = holder.grant;
                hasTurn = holder.claim.use == PlaceUse::attack ||
                          (hasTurn && holder.claim.use == PlaceUse::askForTurn);
                if (place && !hasTurn && (holder.claim.openPlaces & bit(*place)) == 0)
                    place.reset();
                if (place) taken |= bit(*place);
            }
        }

        /// A holder gives up its place only for one that is clearly nearer, so that none dithers.
        void handOutPlaces() {
            for (Holder& holder : holders) {
                if (holder.grant.hasTurn) continue;
                float best =
                    holder.grant.place ? holder.distanceTo(*holder.grant.place) - 0.5f : 32;
                for (std::uint32_t place = 0; place < holder.places(); ++place) {
                    const bool isFree = (holder.claim.openPlaces & ~taken & bit(place)) != 0;
                    if (!isFree || holder.distanceTo(place) >= best) continue;
                    best = holder.distanceTo(place);
                    move(holder, place);
                }
            }
        }

        /// An attacker takes the place where it stands, even a blocked one: in a cupboard they all
        /// are.
        void handOutTurns() {
            std::uint32_t attackers = 0;
            for (const Holder& holder : holders) attackers += holder.grant.hasTurn ? 1U : 0U;
            for (; Holder* next = longestWaiting(attackers); ++attackers) {
                next->grant.hasTurn = true;
                move(*next, next->sector());
            }
        }

        Holder* longestWaiting(std::uint32_t attackers) const {
            Holder* next = nullptr;
            for (Holder& holder : holders) {
                if (holder.grant.hasTurn || holder.claim.use != PlaceUse::askForTurn) continue;
                if (attackers >= holder.claim.attackerLimit) continue;
                const std::uint32_t sector = holder.sector();
                if (holder.grant.place != sector && (taken & bit(sector)) != 0) continue;
                if (next == nullptr || holder.waited > next->waited) next = &holder;
            }
            return next;
        }
    };

    /// Looks among the first `count` holders. If it is not there, the answer is the number of all.
    std::size_t find(const Key& key, std::size_t count) const {
        const Holder* first = holders_.data();
        const Holder* found = std::partition_point(
            first, first + count, [&](const Holder& holder) { return holder.key() < key; });
        const auto index = static_cast<std::size_t>(found - first);
        return index < count && found->key() == key ? index : holders_.size();
    }

    static void renew(Holder& holder, const PlaceRequest& claim) {
        holder.claim = claim;
        holder.silence = 0.f;
        if (!isFinite(claim.bearing)) holder.claim.bearing = 0.f;
    }

    /// Newcomers join with nothing but their ids, so that the order of equal ones cannot matter.
    void record(std::span<const PlaceRequest> claims) {
        const std::size_t known = holders_.size();
        std::size_t firstOfNewcomer = claims.size();
        for (std::size_t i = 0; i < claims.size(); ++i) {
            const std::size_t index = find({claims[i].targetId, claims[i].agentId}, known);
            if (index < known) {
                renew(holders_[index], claims[i]);
            } else {
                holders_.push_back({.claim = {claims[i].agentId, claims[i].targetId}});
                firstOfNewcomer = lesser(firstOfNewcomer, i);
            }
        }
        if (holders_.size() == known) return;
        sortIn(known);
        for (const PlaceRequest& claim : claims.subspan(firstOfNewcomer))
            renew(holders_[find({claim.targetId, claim.agentId}, holders_.size())], claim);
    }

    /// Puts the holders from `known` on in order. Most frames bring few, which are moved one by
    /// one.
    void sortIn(std::size_t known) {
        constexpr std::size_t few = 16;
        const auto isBefore = [](const Holder& a, const Holder& b) { return a.key() < b.key(); };
        if (holders_.size() > known + few) {
            std::sort(holders_.begin(), holders_.end(), isBefore);
        } else {
            for (auto next = holders_.begin() + static_cast<std::ptrdiff_t>(known);
                 next != holders_.end(); ++next) {
                std::rotate(std::upper_bound(holders_.begin(), next, *next, isBefore), next,
                            next + 1);
            }
        }
        const auto isSame = [](const Holder& a, const Holder& b) { return a.key() == b.key(); };
        holders_.erase(std::unique(holders_.begin(), holders_.end(), isSame), holders_.end());
    }

    std::vector<Holder> holders_; // by target, then by agent
};

} // namespace wits::inline WITS_AXES
