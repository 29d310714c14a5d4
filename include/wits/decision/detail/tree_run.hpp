#pragma once

#include <wits/core/detail/hints.hpp>
#include <wits/core/random.hpp>
#include <wits/decision/detail/tree_data.hpp>
#include <wits/decision/tree_leaves.hpp>

#include <cmath>

namespace wits::inline WITS_AXES::detail {

/// One tick of a behaviour tree.
///
/// The state has a bit for each running node. Nodes are numbered in preorder, so the first such bit
/// after a parent is its running child. A node reads its counter only if it was running, and writes
/// it only if it still is, which lets branches that never run together share counters.
///
/// Time is counted in beats (tree_data.hpp). When a timer ends partway through a tick, the beats
/// left over are `spare_`, and the next timer starts with them, so that a chain of waits lasts as
/// long at any frame rate. To `blame` a node is to give it as the reason in the TreeTrace.
template <class Leaves>
class TreeRun {
public:
    TreeRun(const TreeData& tree, TreeState& state, Random& random, Leaves& leaves,
            TreeTrace* trace)
        : tree_(tree), steps_(tree.steps.data()), state_(state), random_(random), leaves_(leaves),
          trace_(trace) {}

    TreeStatus tick(float deltaTime) {
        if (tree_.keepsTime) passTime(deltaTime);
        const bool wasRunning = state_.isRunning(0);
        if (!wasRunning) spare_ = elapsed_ + state_.spare_;
        const TreeStatus status = visit(0);
        state_.spare_ = wasRunning && status != running ? spare_ : 0;
        if (!wasRunning && lastCheck_) blame(*lastCheck_, lastAnswer_);
        return status;
    }

    void halt(std::uint32_t root) {
        const std::uint32_t end = steps_[root].end;
        for (auto at = nextRunning(state_, root); at < end; at = nextRunning(state_, at)) {
            state_.flip(at);
            if (isLeafKind(steps_[at].kind)) leaves_.halt(leafAt(at, false));
            if (steps_[at].kind == Kind::cooldown) startCooldown(at);
        }
    }

private:
    using Kind = TreeNode::Kind;

    static constexpr TreeStatus success = TreeStatus::success;
    static constexpr TreeStatus failure = TreeStatus::failure;
    static constexpr TreeStatus running = TreeStatus::running;

    /// Runs the cooldowns down. The counter of one that ended n beats ago, within this tick, is
    /// -(n + 1); that of one that ended earlier is 0.
    void passTime(float deltaTime) {
        const double seconds = isFinite(deltaTime) ? clamped(deltaTime, 0.f, 5e4f) : 0.f;
        const double beats = seconds * beatsPerSecond + state_.fraction_;
        elapsed_ = static_cast<std::int32_t>(beats);
        state_.fraction_ = static_cast<float>(beats - elapsed_);
        for (const std::uint8_t counter : tree_.cooldowns) {
            std::int32_t& left = state_.counters_[counter];
            left = left <= 0 ? 0 : left - elapsed_ - (left <= elapsed_ ? 1 : 0);
        }
    }

    WITS_DETAIL_INLINE TreeStatus visit(std::uint32_t at) {
        const bool wasRunning = state_.bitOf(at);
        const TreeStatus status = steps_[at].isPlainLeaf ? leaves_.tick(leafAt(at, !wasRunning))
                                                         : visitBranch(at, wasRunning);
        if (wasRunning != (status == running)) turn(at, status);
        return status;
    }

    /// Notes that a node has begun to run, or has finished.
    void turn(std::uint32_t at, TreeStatus status) {
        state_.flip(at);
        if (status == running) return;
        if (steps_[at].isPlainLeaf) spare_ = 0;
        blame(at, status);
    }

    TreeStatus visitBranch(std::uint32_t at, bool wasRunning) {
        const Kind kind = steps_[at].kind;
        if (kind > Kind::reactiveFallback) return visitOther(at, wasRunning);
        const bool isSequence = kind == Kind::sequence || kind == Kind::reactiveSequence;
        const TreeStatus goOn = isSequence ? success : failure;
        const std::uint32_t end = steps_[at].end;
        const bool resumes = wasRunning && kind <= Kind::fallback;
        std::uint32_t child = resumes ? greater(runningChildOf(at), at + 1) : at + 1;
        for (; child < end; child = steps_[child].end) {
            const bool childWasRunning = state_.bitOf(child);
            const TreeStatus status = visit(child);
            if (status == goOn) continue;
            if (wasRunning && !childWasRunning) interrupt(child, status, end);
            return status;
        }
        return goOn;
    }

    WITS_DETAIL_APART TreeStatus visitOther(std::uint32_t at, bool wasRunning) {
        switch (steps_[at].kind) {
        case Kind::parallel:
        case Kind::race: return together(at, wasRunning);
        case Kind::random:
        case Kind::utility: return choose(at, wasRunning);
        case Kind::invert: return mapped(visitChild(at + 1), failure, success);
        case Kind::succeed: return mapped(visitChild(at + 1), success, success);
        case Kind::fail: return mapped(visitChild(at + 1), failure, failure);
        case Kind::repeat: return loop(at, wasRunning, success);
        case Kind::retry: return loop(at, wasRunning, failure);
        case Kind::timeLimit: return limitTime(at, wasRunning);
        case Kind::cooldown: return coolDown(at, wasRunning);
        case Kind::subtree: return visitChild(at + 1);
        case Kind::wait: return countDown(at, timeLeft(at, wasRunning));
        case Kind::check: return compare(at);
        default: return keepUp(at, wasRunning);
        }
    }

    WITS_DETAIL_APART TreeStatus visitChild(std::uint32_t at) { return visit(at); }

    static TreeStatus mapped(TreeStatus status, TreeStatus onSuccess, TreeStatus onFailure) {
        return status == running ? running : status == success ? onSuccess : onFailure;
    }

    /// A `parallel` or a `race`. While it runs, a child that is not running has already succeeded.
    TreeStatus together(std::uint32_t at, bool wasRunning) {
        const std::uint32_t end = steps_[at].end;
        const std::int32_t spareAtStart = spare_;
        for (std::uint32_t child = at + 1; child < end; child = steps_[child].end) {
            if (wasRunning && !state_.isRunning(child)) continue;
            spare_ = spareAtStart;
            const TreeStatus status = visitChild(child);
            if (status == running || (status == success && steps_[at].kind == Kind::parallel))
                continue;
            for (auto other = at + 1; other < end; other = steps_[other].end) halt(other);
            return status;
        }
        return runningChildOf(at) != 0 ? running : success;
    }

    /// A `random` or a `utility` node. Its counter has a bit for each option that ran and then
    /// failed, which is not tried again.
    TreeStatus choose(std::uint32_t at, bool wasRunning) {
        const std::uint32_t before = wasRunning ? runningChildOf(at) : 0;
        auto spent = static_cast<std::uint32_t>(wasRunning ? counterOf(at) : 0);
        Options options = optionsOf(at, before, spent);
        while (const std::optional<std::size_t> pick = pickAmong(options, at, before)) {
            const std::uint32_t child = options[*pick].node;
            const TreeStatus status = visitChild(child);
            if (status == failure) {
                options[*pick].score = 0.f;
                if (child == before) spent |= 1U << *pick;
                continue;
            }
            if (child != before && state_.isRunning(before) && before != 0) {
                blame(child, running);
                halt(before);
            }
            if (status == running) counterOf(at) = static_cast<std::int32_t>(spent);
            return status;
        }
        if (before != 0) halt(before);
        return failure;
    }

    using Options = FixedVector<TreeTrace::Option, mostTreeOptions>;

    Options optionsOf(std::uint32_t at, std::uint32_t before, std::uint32_t spent) {
        const bool isUtility = steps_[at].kind == Kind::utility;
        Options options;
        for (std::uint32_t child = at + 1; child < steps_[at].end; child = steps_[child].end) {
            float score = scoreOf(child);
            if (isUtility && trace_ != nullptr) trace_->scores.push({child, score});
            if (child == before && !isUtility) score = 1.f;
            if (child == before && score > 0.f) score += steps_[at].node->inertia;
            options.push({child, ((spent >> options.size()) & 1U) != 0 ? 0.f : score});
        }
        return options;
    }

    float scoreOf(std::uint32_t option) {
        const TreeNode& node = *steps_[option].node;
        float score = node.weight;
        for (std::size_t i = 0; i < node.scores.size(); ++i) {
            score *= node.scores[i].curve(leaves_.signal(tree_.notes[option].signals[i]));
        }
        return score;
    }

    /// Only options that score above 0 are picked. A random choice stands while it runs.
    std::optional<std::size_t> pickAmong(const Options& options, std::uint32_t at,
                                         std::uint32_t before) {
        const bool isRandom = steps_[at].kind == Kind::random;
        std::optional<std::size_t> pick;
        float total = 0.f;
        for (std::size_t i = 0; i < options.size(); ++i) {
            if (options[i].score <= 0.f) continue;
            if (isRandom && options[i].node == before) return i;
            if (!pick || options[i].score > options[*pick].score) pick = i;
            total += options[i].score;
        }
        if (!isRandom || !pick) return pick;
        float draw = random_.between(0.f, total);
        for (std::size_t i = 0; i < options.size(); ++i) {
            draw -= options[i].score;
            if (draw < 0.f) return i;
        }
        return pick;
    }

    /// A `repeat` or a `retry`. A child that began in this tick does not begin again before the
    /// next, which bounds the work.
    TreeStatus loop(std::uint32_t at, bool wasRunning, TreeStatus goOn) {
        const std::uint32_t times = steps_[at].node->times;
        auto runs = static_cast<std::uint32_t>(wasRunning ? counterOf(at) : 0);
        for (bool mayBegin = true; mayBegin;) {
            mayBegin = state_.isRunning(at + 1);
            const TreeStatus status = visitChild(at + 1);
            if (status == running) break;
            if (status != goOn || (times != 0 && ++runs >= times)) return status;
        }
        counterOf(at) = static_cast<std::int32_t>(runs);
        return running;
    }

    TreeStatus limitTime(std::uint32_t at, bool wasRunning) {
        const std::int32_t left = timeLeft(at, wasRunning);
        if (wasRunning && left <= 0) {
            spare_ = -left;
            halt(at + 1);
            return failure;
        }
        const TreeStatus status = visitChild(at + 1);
        if (status == running) counterOf(at) = left;
        return status;
    }

    TreeStatus coolDown(std::uint32_t at, bool wasRunning) {
        if (!wasRunning && counterOf(at) > 0) return failure;
        if (counterOf(at) < 0) spare_ = lesser(-(counterOf(at) + 1), elapsed_);
        const TreeStatus status = visitChild(at + 1);
        if (status == success || (status == failure && wasRunning)) startCooldown(at);
        return status;
    }

    void startCooldown(std::uint32_t at) { counterOf(at) = greater(timeLeft(at, false), 0); }

    TreeStatus compare(std::uint32_t at) {
        const TreeNode& node = *steps_[at].node;
        const float value = leaves_.signal(steps_[at].index);
        const bool isHighEnough = !node.atLeast || value >= *node.atLeast;
        const bool isLowEnough = !node.below || value < *node.below;
        bool holds = isHighEnough && isLowEnough;
        if (!node.atLeast && !node.below) holds = value != 0.f;
        else if (node.atLeast && node.below && *node.below < *node.atLeast)
            holds = isHighEnough || isLowEnough;
        lastCheck_ = at;
        return lastAnswer_ = holds && isFinite(value) ? success : failure;
    }

    /// A leaf that goes on after its success, for `seconds` or until it is halted. That time runs
    /// only while the leaf answers `success`, and the counter is 0 until it first does.
    TreeStatus keepUp(std::uint32_t at, bool wasRunning) {
        const TreeStatus status = leaves_.tick(leafAt(at, !wasRunning));
        const bool hasBegun = wasRunning && counterOf(at) > 0;
        if (wasRunning) spare_ = 0;
        if (status == failure) return failure;
        if (status == success && isTimed(*steps_[at].node))
            return countDown(at, timeLeft(at, hasBegun));
        if (!hasBegun) counterOf(at) = 0;
        return running;
    }

    std::int32_t timeLeft(std::uint32_t at, bool hasBegun) {
        if (hasBegun) return greater(counterOf(at), 0) - elapsed_;
        const TreeNode& node = *steps_[at].node;
        const float time =
            node.upTo > 0.f ? random_.between(node.seconds, node.upTo) : node.seconds;
        return static_cast<std::int32_t>(std::llround(time * beatsPerSecond)) - spare_;
    }

    TreeStatus countDown(std::uint32_t at, std::int32_t left) {
        if (left > 0) counterOf(at) = left;
        else spare_ = -left;
        return left > 0 ? running : success;
    }

    /// Halts any running sibling between a node and `end`, and blames the node's last check.
    WITS_DETAIL_APART void interrupt(std::uint32_t by, TreeStatus status, std::uint32_t end) {
        const std::uint32_t halted = nextRunning(state_, steps_[by].end);
        if (halted >= end) return;
        if (lastCheck_ && *lastCheck_ >= by) blame(*lastCheck_, lastAnswer_);
        blame(by, status);
        halt(halted);
    }

    /// The first cause in a tick is the one that counts.
    void blame(std::uint32_t at, TreeStatus status) {
        if (trace_ == nullptr || !trace_->reason.empty()) return;
        trace_->reason = tree_.notes[at].reasons[static_cast<std::size_t>(status)];
    }

    /// The first running child of a node, or 0 if it has none.
    std::uint32_t runningChildOf(std::uint32_t at) const {
        const std::uint32_t child = nextRunning(state_, at + 1);
        return child < steps_[at].end ? child : 0;
    }

    std::int32_t& counterOf(std::uint32_t at) { return state_.counters_[steps_[at].counter]; }

    TreeLeaf leafAt(std::uint32_t at, bool isStarting) const {
        return {*steps_[at].node, at, steps_[at].index, isStarting};
    }

    const TreeData& tree_;
    const TreeStep* steps_;
    TreeState& state_;
    Random& random_;
    Leaves& leaves_;
    TreeTrace* trace_;
    std::int32_t elapsed_ = 0; // beats in this tick
    std::int32_t spare_ = 0;   // of those, since the last timer ended: the next one's head start
    std::optional<std::uint32_t> lastCheck_;
    TreeStatus lastAnswer_ = success;
};

} // namespace wits::inline WITS_AXES::detail
