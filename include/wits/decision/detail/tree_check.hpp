#pragma once

#include <wits/decision/detail/tree_text.hpp>

#include <algorithm>

// What can be wrong with one node or variable by itself. Each function returns the fault in words,
// or nothing.

namespace wits::inline WITS_AXES::detail {

using NameList = std::vector<std::string>;

inline NameList bothLists(NameList first, const NameList& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

inline std::uint32_t placeOfName(const NameList& names, const std::string& name) {
    return static_cast<std::uint32_t>(std::find(names.begin(), names.end(), name) - names.begin());
}

inline NameList gesturesOf(const TreeVocabulary& words) {
    return bothLists(words.gestures, {"wave", "sleep"});
}

inline NameList namesOf(const auto& things) {
    NameList names;
    for (const auto& thing : things) names.push_back(thing.name);
    return names;
}

/// What the subject of a node may be, and the word for one.
struct Subjects {
    const char* what = nullptr; ///< null if it has none
    NameList names{};
};

inline Subjects subjectsOf(TreeNode::Kind kind, const TreeDefinition& definition,
                           const TreeVocabulary& words) {
    using Kind = TreeNode::Kind;
    switch (kind) {
    case Kind::subtree: return {"subtree", namesOf(definition.subtrees)};
    case Kind::check: return {"signal", words.signals};
    case Kind::action: return {"action", words.actions};
    case Kind::goTo:
    case Kind::face: return {"point or place", bothLists(words.points, words.places)};
    case Kind::use: return {"place", words.places};
    case Kind::gesture: return {"gesture", gesturesOf(words)};
    case Kind::task: return {"task", words.tasks};
    case Kind::set: return {"variable", namesOf(definition.variables)};
    default: return {};
    }
}

inline std::string faultOfChoice(const char* what, const std::string& name,
                                 const NameList& allowed) {
    return placeOfName(allowed, name) < allowed.size() ? "" : unknownText(what, name, allowed);
}

inline std::string faultOfName(const std::string& name) {
    if (name.size() <= longestTreeName) return {};
    return "the name " + quotedText(name) + " is longer than the limit of 31 bytes";
}

/// Looks at the numbers in a list of fields.
struct RangeCheck {
    std::string fault{};

    template <class T>
    void operator()(const char* name, T& value, Unit /*unit*/ = {}, Range range = {}) {
        if constexpr (std::is_arithmetic_v<T> || std::is_enum_v<T>) {
            const auto number = static_cast<double>(value);
            if (isFinite(number) && number >= range.lowest && number <= range.highest) return;
            fault = std::string(name) + " is " + numberText(number) + ", but must be " +
                    rangeText(range);
        } else if constexpr (std::is_same_v<T, std::optional<float>>) {
            if (value) (*this)(name, *value);
        } else if constexpr (std::is_same_v<T, std::vector<TreeScore>>) {
            for (TreeScore& score : value) score.fields(*this);
        }
    }
};

inline std::string faultOfChildren(const TreeNode& node) {
    const std::size_t count = node.children.size();
    const std::string kind = kindText(node.kind);
    if (!takesChildren(node.kind)) return count == 0 ? "" : kind + " takes no children";
    if (!takesList(node.kind)) return count == 1 ? "" : kind + " takes exactly one child";
    if (count == 0) return kind + " needs at least one child";
    return hasOptions(node.kind) && count > mostTreeOptions ? kind + " takes at most 32 options"
                                                            : "";
}

inline std::string faultOfSettings(TreeNode& node, bool isOption) {
    using Kind = TreeNode::Kind;
    RangeCheck ranges;
    node.settings(ranges);
    if (!ranges.fault.empty()) return ranges.fault;
    bool takesTime = false;
    node.settings([&](std::string_view name, auto&&...) { takesTime |= name == "seconds"; });
    if (isTimed(node) && !takesTime) return kindText(node.kind) + " takes no seconds";
    if (node.upTo > 0.f && node.upTo < node.seconds) return "upTo must be at least seconds";
    if ((node.kind == Kind::timeLimit || node.kind == Kind::cooldown) && !isTimed(node))
        return kindText(node.kind) + " needs seconds, above 0";
    if (node.atLeast && node.atLeast == node.below) return "atLeast and below must differ";
    if (!isOption && (node.weight != 1.f || !node.scores.empty()))
        return "only a child of utility or random has a weight or scores";
    if (node.scores.size() > mostOptionScores) return "an option has at most 8 scores";
    return faultOfName(node.name);
}

inline std::string faultOfWords(const TreeNode& node, const TreeVocabulary& words) {
    std::string fault;
    if (!node.closestTo.empty()) fault = faultOfChoice("point", node.closestTo, words.points);
    if (fault.empty() && !node.holding.empty())
        fault = faultOfChoice("gesture", node.holding, gesturesOf(words));
    for (const TreeScore& score : node.scores) {
        if (fault.empty()) fault = faultOfChoice("signal", score.signal, words.signals);
    }
    return fault;
}

/// `signals` are those so far. A Brain tells variables apart by the keys of their names.
inline std::string faultOfVariable(TreeVariable& variable, const NameList& signals) {
    for (const std::string& signal : signals) {
        if (keyOfName(signal) == keyOfName(variable.name))
            return "the signal " + quotedText(signal) + " is in its way; choose another name";
    }
    RangeCheck ranges{faultOfName(variable.name)};
    variable.fields(ranges);
    return ranges.fault;
}

} // namespace wits::inline WITS_AXES::detail
