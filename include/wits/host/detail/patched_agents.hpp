#pragma once

#include <wits/host/detail/shape.hpp>

#include <algorithm>
#include <string_view>

// What it takes to load agents that were saved before a patch changed their policies or settings.

namespace wits::inline WITS_AXES::detail {

/// Where each policy of a saved agent stands in today's list.
class Renumbering {
public:
    /// From two lists such as "Sight, Walk". Empty if today's lacks one of the saved policies.
    static std::optional<Renumbering> between(std::string_view saved, std::string_view today) {
        std::vector<std::string_view> unmatched;
        while (!today.empty()) unmatched.push_back(takeName(today));
        Renumbering result;
        while (!saved.empty()) {
            const std::string_view name = takeName(saved);
            const auto match = std::find(unmatched.begin(), unmatched.end(), name);
            if (name.empty() || match == unmatched.end()) return std::nullopt;
            *match = {};
            result.places_.push_back(static_cast<std::size_t>(match - unmatched.begin()));
        }
        return result;
    }

    /// Whether the save holds the policy that stands at this place today.
    bool includes(std::size_t place) const {
        return std::find(places_.begin(), places_.end(), place) != places_.end();
    }

    /// Rewrites a field that holds a place in the saved list.
    void apply(const AnyValue& field) const {
        if (field.shape->kind != ValueKind::integer) return;
        const std::uint64_t saved = field.shape->bits(field.address);
        if (saved >= places_.size()) return;
        field.shape->setBits(field.address, places_[static_cast<std::size_t>(saved)]);
    }

private:
    static std::string_view takeName(std::string_view& names) {
        const std::string_view name = names.substr(0, names.find(", "));
        names.remove_prefix(lesser(name.size() + 2, names.size()));
        return name;
    }

    std::vector<std::size_t> places_;
};

/// The agents of the running game, for a loaded agent to find its counterpart among.
class Counterparts {
public:
    Counterparts() = default;

    explicit Counterparts(const AnyValue& game) {
        walkParts(game, [this](const AnyValue& part, const FieldPath& path) {
            if (part.shape->agent != nullptr) agents_.push_back({keyOf(part, path), part});
        });
        std::stable_sort(agents_.begin(), agents_.end(), hasLowerKey);
    }

    /// The agent that stood in the same place; in a list, the one with the same id. Else null.
    const void* find(const AnyValue& loaded, const FieldPath& path) const {
        const auto [first, last] = std::equal_range(agents_.begin(), agents_.end(),
                                                    Entry{keyOf(loaded, path)}, hasLowerKey);
        const auto found = std::find_if(
            first, last, [&](const Entry& entry) { return entry.agent.shape == loaded.shape; });
        return found != last ? found->agent.address : nullptr;
    }

private:
    struct Entry {
        std::string key{};
        AnyValue agent{};
    };

    static bool hasLowerKey(const Entry& a, const Entry& b) { return a.key < b.key; }

    /// The path, with the agent's id wherever it goes through a list.
    static std::string keyOf(const AnyValue& agent, const FieldPath& path) {
        std::string key;
        for (const FieldPath* step = &path; step->parent != nullptr; step = step->parent) {
            key += step->name != nullptr ? std::string(step->name)
                                         : std::to_string(agent.shape->agent->idOf(agent.address));
            key += '/';
        }
        return key;
    }

    std::vector<Entry> agents_;
};

} // namespace wits::inline WITS_AXES::detail
