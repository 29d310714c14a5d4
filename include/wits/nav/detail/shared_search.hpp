#pragma once

#include <wits/nav/detail/search.hpp>

namespace wits::inline WITS_AXES {
namespace detail::nav {

/// A cache of searches, by goal and by where the walker may go. When it is full, the least recently
/// used is replaced.
template <class Kept>
class KeptSearches {
public:
    KeptSearches() = default;

    KeptSearches(const Kept& blank, std::size_t doorCount)
        : fields_(fieldCount, {blank, std::vector<char>(doorCount)}) {}

    /// The search from this goal for such a walker. If there is none, `begin(search)` starts it
    /// in place of the oldest.
    Kept& from(const Place& goal, const Access& access, auto&& begin) {
        Field* oldest = fields_.data();
        for (Field& field : fields_) {
            if (serves(field, access, goal)) {
                field.lastUse = ++uses_;
                return field.search;
            }
            if (field.lastUse < oldest->lastUse) oldest = &field;
        }
        for (Index door = 0; door < oldest->passableDoors.size(); ++door) {
            oldest->passableDoors[door] = access.allowsDoor(door) ? 1 : 0;
        }
        oldest->goal = goal;
        oldest->access = access;
        oldest->lastUse = ++uses_;
        begin(oldest->search);
        return oldest->search;
    }

    void forget() {
        for (Field& field : fields_) field.goal = {};
    }

private:
    static constexpr std::size_t fieldCount = 4;

    struct Field {
        Kept search{};
        std::vector<char> passableDoors{};
        Place goal{};
        Access access{}; ///< its span of doors may dangle: read `passableDoors` instead
        std::uint64_t lastUse = 0;
    };

    static bool serves(const Field& field, const Access& access, const Place& goal) {
        if (field.goal.polygon != goal.polygon || field.goal.at != goal.at) return false;
        for (Index door = 0; door < field.passableDoors.size(); ++door) {
            if ((field.passableDoors[door] != 0) != access.allowsDoor(door)) return false;
        }
        return field.access.agreesOffDoors(access);
    }

    std::vector<Field> fields_;
    std::uint64_t uses_ = 0;
};

/// Dijkstra's algorithm, run backward from a goal and resumed for each walker that asks, only as
/// far as that one needs. So many chasers of one target pay for one search. The order in which it
/// settles pivots does not depend on where it pauses, so an answer is the same whether the search
/// was kept or is new.
class SharedSearches {
public:
    SharedSearches() = default;

    explicit SharedSearches(const MeshData& mesh)
        : kept_(Search(mesh.pivots.all.size()), mesh.doorCount),
          firstLegs_(mesh.pivots.all.size()) {}

    /// Returns whether there is a way.
    bool run(const Query& query, const Place& start, const Place& goal, Stops& stops) {
        firstLegs_.clear();
        const Query everywhere{query.mesh, query.access, query.space, {}};
        Search& search = kept_.from(goal, query.access, [&](Search& fresh) {
            Guide noAsker{*this};
            fresh.start(everywhere, goal, {}, true, noAsker);
        });
        Guide guide{*this};
        query.forEachFirstLeg(start, {}, [&](const Sightline& line, double cost) {
            if (!firstLegs_.add(line.to, cost)) return;
            if (search.hasReached(line.to)) guide.reached(line.to, search[line.to].cost);
        });
        // Priorities are rounded, so it goes a little past the best cost, to settle every tie.
        while (search.frontier() < lesser(guide.best * (1.0 + 1e-6), endless))
            search.step(everywhere, guide);
        stops.trace(query, search, guide.first, true);
        return guide.best < endless;
    }

private:
    struct Guide {
        const SharedSearches& owner;
        double best = endless;
        Index first = none;

        static float estimate(Index /*pivot*/) { return 0.f; }
        static double bound() { return endless; }
        static Horizon horizon(Point /*from*/, double /*cost*/) { return {}; }

        void reached(Index pivot, double cost) {
            if (!owner.firstLegs_.has(pivot)) return;
            const double total = cost + owner.firstLegs_.costOf(pivot);
            if (total > best || (total == best && pivot >= first)) return;
            best = total;
            first = pivot;
        }
    };

    KeptSearches<Search> kept_;
    EndLegs firstLegs_;
};

} // namespace detail::nav
} // namespace wits::inline WITS_AXES
