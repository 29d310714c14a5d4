#pragma once

#include <wits/host/watchdog_finding.hpp>
#include <wits/math/vector.hpp>

#include <cstdio>
#include <set>
#include <vector>

namespace wits::inline WITS_AXES::detail::watch {

using Kind = WatchdogFinding::Kind;

/// Lets each fault through once. A hundred agents that go wrong in one way have one fault.
class Report {
public:
    std::vector<WatchdogFinding> news{};

    /// `cause` tells faults of one kind apart, and `describe()` gives the text.
    void add(Kind kind, std::optional<std::uint64_t> agentId, std::string cause, auto&& describe) {
        constexpr std::size_t mostFaults = 256; // a state's name may hold a counter
        if (said_.size() < mostFaults && said_.emplace(kind, std::move(cause)).second) {
            news.push_back({kind, agentId, describe()});
        }
    }

private:
    std::set<std::pair<Kind, std::string>> said_;
};

inline void append(std::string& text, std::string_view words) { text += words; }

inline void append(std::string& text, std::uint64_t id) { text += std::to_string(id); }

inline void append(std::string& text, float number) {
    char digits[32];
    std::snprintf(digits, sizeof digits, "%.4g", static_cast<double>(number));
    text += digits;
}

inline void append(std::string& text, const glm::vec3& point) {
    append(text += '(', point.x);
    append(text += ", ", point.y);
    append(text += ", ", point.z);
    text += ')';
}

/// As in: "a", "b" and "c".
template <class Item>
void append(std::string& text, const std::vector<Item>& items) {
    constexpr std::string_view quote = std::is_same_v<Item, std::string> ? "\"" : "";
    for (std::size_t i = 0; i < items.size(); ++i) {
        if (i > 0) text += i + 1 < items.size() ? ", " : " and ";
        append(text += quote, items[i]);
        text += quote;
    }
}

/// Words, ids, numbers, points and lists, one after another.
std::string joined(const auto&... parts) {
    std::string text;
    (append(text, parts), ...);
    return text;
}

} // namespace wits::inline WITS_AXES::detail::watch
