#pragma once

#include <wits/tactics/squad_request.hpp>

#include <algorithm>
#include <span>
#include <vector>

namespace wits::inline WITS_AXES::detail {

/// The members of a squad, and which place of its formation each has. The places in use are always
/// the first ones, so the rear closes up after a loss.
class Roster {
public:
    /// A member's place in the formation.
    struct Berth {
        std::uint32_t place = 0;    ///< its number in the formation
        glm::vec3 position{0.f};    ///< where that lay at the member's last request
        float silence = 0.f;        ///< s since then
        std::uint32_t scanFrom = 0; ///< the member with whom it next tries a trade

        void fields(auto&& field) {
            field("place", place);
            field("position", position, Unit::point);
            field("silence", silence, Unit::seconds);
            field("scanFrom", scanFrom);
        }
    };

    std::vector<SquadMate> mates{}; ///< by id
    std::vector<Berth> berths{};    ///< one for each of those

    /// `mates.size()` for one who is no member.
    std::size_t indexOf(std::uint64_t id) const {
        const std::size_t index = firstFrom(id);
        return index < mates.size() && mates[index].id == id ? index : mates.size();
    }

    void hear(const SquadMate& mate) {
        const std::size_t index = firstFrom(mate.id);
        if (index == mates.size() || mates[index].id != mate.id) {
            const auto at = static_cast<std::ptrdiff_t>(index);
            berths.insert(berths.begin() + at,
                          {static_cast<std::uint32_t>(mates.size()), mate.position});
            mates.insert(mates.begin() + at, mate);
        }
        mates[index] = mate;
        berths[index].silence = 0.f;
    }

    /// Drops those who have been silent for longer than `lapseTime`.
    void age(float deltaTime, float lapseTime) {
        berths.resize(mates.size()); // they differ only in a forged save
        for (std::size_t i = mates.size(); i-- > 0;) {
            berths[i].silence += deltaTime;
            if (berths[i].silence <= lapseTime) continue;
            givePlace(i, static_cast<std::uint32_t>(mates.size() - 1));
            mates.erase(mates.begin() + static_cast<std::ptrdiff_t>(i));
            berths.erase(berths.begin() + static_cast<std::ptrdiff_t>(i));
        }
    }

    /// Gives a member this place. Whoever had it gets the member's old one.
    void givePlace(std::size_t index, std::uint32_t place) {
        const auto holder = std::find_if(berths.begin(), berths.end(),
                                         [&](const Berth& each) { return each.place == place; });
        if (holder != berths.end()) trade(berths[index], *holder);
    }

    /// One step of 2-opt on the sum of squared distances from members to their places. Where no
    /// trade lowers that sum, two who walk straight to their places never meet, and a latecomer
    /// takes the nearest edge of the formation while the others move up. It looks at a bounded
    /// number of members in each call. Those who are busy, and `leaderId`, keep their places.
    void improvePlaceOf(std::size_t index, float spacing, std::optional<std::uint64_t> leaderId) {
        constexpr std::size_t mostTries = 256;
        const auto mayTrade = [&](const SquadMate& mate) {
            return !mate.targetId && mate.id != leaderId;
        };
        if (!mayTrade(mates[index])) return;
        Berth& own = berths[index];
        std::size_t best = index;
        float bestGain = squared(spacing) / 3; // less is not worth changing course for
        std::size_t other = own.scanFrom % mates.size();
        for (std::size_t tries = lesser(mates.size(), mostTries); tries > 0; --tries) {
            const float gain = dot(mates[index].position - mates[other].position,
                                   berths[other].position - own.position);
            if (gain > bestGain && mayTrade(mates[other])) {
                bestGain = gain;
                best = other;
            }
            other = other + 1 < mates.size() ? other + 1 : 0;
        }
        own.scanFrom = static_cast<std::uint32_t>(other);
        trade(own, berths[best]);
    }

    void fields(auto&& field) {
        field("mates", mates);
        field("berths", berths);
    }

private:
    std::size_t firstFrom(std::uint64_t id) const {
        const auto at = std::partition_point(mates.begin(), mates.end(),
                                             [&](const SquadMate& each) { return each.id < id; });
        return static_cast<std::size_t>(at - mates.begin());
    }

    static void trade(Berth& a, Berth& b) {
        std::swap(a.place, b.place);
        std::swap(a.position, b.position);
    }
};

} // namespace wits::inline WITS_AXES::detail
