#pragma once

#include <wits/search/target.hpp>

#include <algorithm>
#include <vector>

namespace wits::inline WITS_AXES {

/// How one team regards another.
enum class Relation : std::uint8_t {
    hostile,  ///< it hunts and shoots them
    neutral,  ///< it leaves them alone, and keeps out of their way
    friendly, ///< it also flocks with them
};

/// Who is hostile, neutral or friendly to whom. Until it is told otherwise, a team is friendly to
/// itself and hostile to all others.
class Factions {
public:
    /// Sets how `team` regards `other`, and not the other way round. A team that is hostile to
    /// itself fights a free-for-all.
    void set(Team team, Team other, Relation relation) {
        auto at = entries_.begin() + indexOf(team, other);
        if (isEntryFor(at, team, other)) at = entries_.erase(at);
        if (relation != byDefault(team, other)) entries_.insert(at, {team, other, relation});
    }

    /// Sets how each regards the other.
    void setMutual(Team team, Team other, Relation relation) {
        set(team, other, relation);
        set(other, team, relation);
    }

    /// How `team` regards `other`.
    Relation relation(Team team, Team other) const {
        const auto at = entries_.begin() + indexOf(team, other);
        return isEntryFor(at, team, other) ? at->relation : byDefault(team, other);
    }

    /// The same, from a table that may be null: then the default holds.
    static Relation relation(const Factions* table, Team team, Team other) {
        return table != nullptr ? table->relation(team, other) : byDefault(team, other);
    }

    /// Whether nothing departs from the default.
    bool empty() const { return entries_.empty(); }

    void fields(auto&& field) { field("entries", entries_); }

private:
    struct Entry {
        Team team = 0;
        Team other = 0;
        Relation relation = Relation::hostile;

        void fields(auto&& field) {
            field("team", team);
            field("other", other);
            field("relation", relation, Unit::none, between(0, 2));
        }
    };

    static Relation byDefault(Team team, Team other) {
        return team == other ? Relation::friendly : Relation::hostile;
    }

    std::ptrdiff_t indexOf(Team team, Team other) const {
        const auto comesBefore = [&](const Entry& entry) {
            return entry.team != team ? entry.team < team : entry.other < other;
        };
        return std::partition_point(entries_.begin(), entries_.end(), comesBefore) -
               entries_.begin();
    }

    bool isEntryFor(std::vector<Entry>::const_iterator at, Team team, Team other) const {
        return at != entries_.end() && at->team == team && at->other == other;
    }

    std::vector<Entry> entries_; // by team, then by the other
};

} // namespace wits::inline WITS_AXES
