#pragma once

#include <wits/decision/response_curve.hpp>

#include <optional>
#include <string>
#include <vector>

namespace wits::inline WITS_AXES {

namespace detail {
inline constexpr double longestTreeTime = 86400; ///< s
}

/// One factor in the score of an option of a `utility` node.
struct TreeScore {
    std::string signal{};  ///< what is measured
    ResponseCurve curve{}; ///< what each measure is worth

    void fields(auto&& field) {
        field("signal", signal);
        curve.fields(field);
    }
};

/// A node of a behaviour tree, as its author writes it.
struct TreeNode {
    enum class Kind : std::uint8_t {
        // With a list of children.
        sequence,         ///< each in turn, until one fails
        fallback,         ///< each in turn, until one succeeds
        reactiveSequence, ///< a sequence that starts from its first child in every tick
        reactiveFallback, ///< a fallback that starts from its first child in every tick
        parallel,         ///< all at once, until one fails or all have succeeded
        race,             ///< all at once, until one finishes
        random,           ///< one drawn by weight; if it fails, another
        utility,          ///< whichever scores best in this tick; if it fails, the next best
        // With one child.
        invert,    ///< swaps success and failure
        succeed,   ///< succeeds when the child finishes
        fail,      ///< fails when the child finishes
        repeat,    ///< runs it again while it succeeds
        retry,     ///< runs it again while it fails
        timeLimit, ///< halts it and fails after `seconds`
        cooldown,  ///< fails for `seconds` after it has succeeded, or run and stopped
        // With none.
        subtree, ///< stands for the subtree `subject`
        wait,    ///< runs for `seconds`
        check,   ///< succeeds if the signal `subject` is within its bounds; with none, not 0
        // The leaves, which whoever ticks the tree carries out. These are a Brain's meanings.
        action,  ///< carries out what the policy `subject` proposes
        goTo,    ///< walks to a point, or the nearest place of a kind
        use,     ///< claims a place of a kind, walks there and holds it
        face,    ///< turns to a point or a place
        gesture, ///< shows the gesture `subject`
        task,    ///< asks the host to do something, and awaits its answer
        set,     ///< gives a variable a value
    };

    Kind kind = Kind::action;
    std::string subject{};            ///< what a node without children is about
    std::string name{};               ///< of the branch that starts here, if it is to have one
    float seconds = 0.f;              ///< for a leaf, how long it is kept up after its success
    float upTo = 0.f;                 ///< s; above 0, the time is drawn from `seconds` to this
    std::uint32_t times = 0;          ///< runs of the child in all; 0 sets no limit
    std::optional<float> atLeast{};   ///< the lower bound of a `check`
    std::optional<float> below{};     ///< if less than `atLeast`, the range wraps: 22 h to 6 h
    float inertia = 0.1f;             ///< added to the score of the option that is running
    float speed = 0.f;                ///< m/s; 0 leaves it to the Brain
    float within = 0.f;               ///< m that count as there; 0 leaves it to the Brain
    std::string closestTo{};          ///< the point from which a place is sought, if not the body
    std::string holding{};            ///< the gesture shown at a place
    float to = 0.f;                   ///< the value that `set` gives
    float weight = 1.f;               ///< as an option of a `random` or `utility` node
    std::vector<TreeScore> scores{};  ///< as an option: each multiplies the weight
    std::vector<TreeNode> children{}; ///< in order of priority

    /// Lists, as `fields` would, the settings that a node of this kind has.
    void settings(auto&& field) {
        const bool walks = kind == Kind::goTo || kind == Kind::use;
        const bool isTimer = kind == Kind::timeLimit || kind == Kind::cooldown;
        field("name", name);
        if (walks || isTimer || kind == Kind::wait || kind == Kind::face || kind == Kind::gesture) {
            field("seconds", seconds, Unit::seconds, between(0, detail::longestTreeTime));
            field("upTo", upTo, Unit::seconds, between(0, detail::longestTreeTime));
        }
        if (kind == Kind::repeat || kind == Kind::retry)
            field("times", times, Unit::none, between(0, 1e9));
        if (kind == Kind::check) field("atLeast", atLeast);
        if (kind == Kind::check) field("below", below);
        if (kind == Kind::utility) field("inertia", inertia, Unit::none, between(0, 1000));
        if (walks) field("speed", speed, Unit::metresPerSecond, between(0, 1e6));
        if (walks) field("within", within, Unit::metres, between(0, 1e6));
        if (walks) field("closestTo", closestTo);
        if (kind == Kind::use) field("holding", holding);
        if (kind == Kind::set) field("to", to);
        field("weight", weight, Unit::none, between(0, 1000));
        field("scores", scores);
    }
};

/// A number that each Brain keeps for its tree: a need, a flag, or something that the host sets.
struct TreeVariable {
    std::string name{};    ///< it is a signal under this name
    float start = 0.f;     ///< its first value
    float spread = 0.f;    ///< each agent starts with up to this much more
    float perSecond = 0.f; ///< it drifts so fast, but not below 0 or above 1
    float perHour = 0.f;   ///< likewise, by the world's time of day

    void fields(auto&& field) {
        field("start", start, Unit::none, between(-1e9, 1e9));
        field("spread", spread, Unit::none, between(0, 1e9));
        field("perSecond", perSecond, Unit::perSecond);
        field("perHour", perHour);
    }
};

/// All that a tree's author writes, in a file or in C++.
struct TreeDefinition {
    struct Subtree {
        std::string name{}; ///< the `subject` of the nodes that stand for it
        TreeNode root{};    ///< copied to each of those
    };

    TreeNode root{};                       ///< where each tick starts
    std::vector<Subtree> subtrees{};       ///< they may use each other, but not in a circle
    std::vector<TreeVariable> variables{}; ///< signals besides the vocabulary's
};

/// The names that a game offers to its trees. Any other is refused as a misspelling.
struct TreeVocabulary {
    std::vector<std::string> actions{};  ///< for `action`
    std::vector<std::string> signals{};  ///< for `check` and scores
    std::vector<std::string> points{};   ///< single positions, for `goTo`, `face` and `closestTo`
    std::vector<std::string> places{};   ///< kinds of place, for `goTo`, `face` and `use`
    std::vector<std::string> gestures{}; ///< besides "wave" and "sleep", in the order of your enum
    std::vector<std::string> tasks{};    ///< for `task`
};

} // namespace wits::inline WITS_AXES
