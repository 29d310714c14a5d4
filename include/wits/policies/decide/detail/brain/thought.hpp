#pragma once

#include <wits/decision/behaviour_tree.hpp>
#include <wits/policies/decide/detail/brain/legwork.hpp>

#include <algorithm>

namespace wits::inline WITS_AXES::detail {

inline bool proposesAnything(const Intent& intent) {
    return saysHowToMove(intent) || attacks(intent) || intent.look || intent.stance ||
           intent.action || intent.gesture != Gesture::none || intent.holdsPlace ||
           intent.effort != 1.f;
}

inline void haltTask(const auto& context, HostTask& task) {
    if (task.node != noNode && task.answer == TreeStatus::running)
        context.emit(TaskHalted{task.ticket});
    task.node = noNode;
}

/// One tick of a Brain. First the tree is ticked, and its leaves only answer. Then those that are
/// left running make the Intent, so one that began and was halted in this tick leaves no trace.
template <class Context, class Config>
class Thought {
public:
    Thought(const Context& context, const Percept& percept, const Config& config,
            const BehaviourTree& tree, Mind& mind, std::span<const Intent> proposals)
        : context_(context), tree_(tree), data_(TreeData::of(tree)), mind_(mind),
          proposals_(proposals), legwork_{context, percept, config, data_, mind} {}

    /// While the agent is forced or the Brain overruled, the tree keeps its place and waits.
    Intent run() {
        const bool isNewTree = !tree_.matches(mind_.state);
        const bool isAble = !context_.wasOverruled &&
                            std::none_of(proposals_.begin(), proposals_.end(), isHelpless);
        if (isNewTree) forgetNodes();
        if (isAble) tendVariables();
        else haltTask(context_, mind_.task);
        if (legwork_.percept.target) mind_.lastTarget = legwork_.percept.target->position;
        legwork_.learn();
        const bool wasLeading =
            mind_.lead < data_.steps.size() && mind_.state.isRunning(mind_.lead);
        if (isAble) tree_.tick(mind_.state, context_.deltaTime, context_.random, *this, &trace_);
        else if (mind_.lead < data_.steps.size()) lastToAct_ = mind_.lead;
        keepScores();
        legwork_.renewClaim(isAble);

        const Intent intent = combine();
        if (lead_ == noNode && wasLeading) lead_ = mind_.lead; // the root has just finished
        explain(isNewTree);
        mind_.lead = lead_;
        if (intent.destination) mind_.leadGoal = intent.destination->position;
        const std::string_view name =
            lead_ == noNode ? std::string_view{} : data_.notes[lead_].state;
        mind_.name.set(name.empty() && intent.author == proposals_.size() ? "idle" : name);
        return intent;
    }

    // What the tree calls.

    TreeStatus tick(const TreeLeaf& leaf) {
        const auto node = static_cast<std::uint16_t>(leaf.number);
        const TreeStatus status = answer(node, leaf);
        const bool isDeed = leaf.node.kind != Kind::action && leaf.node.kind != Kind::set;
        if (isDeed && status == TreeStatus::success) lastToAct_ = node;
        return status;
    }

    void halt(const TreeLeaf& leaf) {
        if (mind_.task.node == leaf.number) haltTask(context_, mind_.task);
        if (lastToAct_ == leaf.number) lastToAct_ = noNode;
    }

    float signal(std::uint32_t index) {
        const std::uint32_t key = data_.signalKeys[index];
        std::optional<float> value = mind_.variables.find(key);
        if (!value) value = measure(key, context_, legwork_.percept, legwork_.config.home);
        if (value) return *value;
        reportFault(context_, mind_,
                    {"this agent has no such signal", data_.vocabulary.signals[index]});
        return noSignal;
    }

private:
    using Kind = TreeNode::Kind;

    /// The numbers of another tree's nodes mean nothing in this one.
    void forgetNodes() {
        haltTask(context_, mind_.task);
        legwork_.renewClaim(false);
        mind_.state = {};
        mind_.outcomes = {};
        mind_.trip = {};
        mind_.lead = noNode;
    }

    void tendVariables() {
        if (!mind_.variables.conformTo(data_, context_.random))
            reportFault(context_, mind_, {"the host has set a variable that the tree lacks"});
        mind_.variables.drift(data_, context_.deltaTime, timeOfDay(context_.world));
    }

    void keepScores() {
        mind_.scores.clear();
        for (const TreeTrace::Option& option : trace_.scores) {
            const float hundredths = clamped(std::round(option.score * 100), 0.f, 65535.f);
            mind_.scores.push(
                {static_cast<std::uint16_t>(option.node), static_cast<std::uint16_t>(hundredths)});
        }
    }

    TreeStatus answer(std::uint16_t node, const TreeLeaf& leaf) {
        switch (leaf.node.kind) {
        case Kind::action: return consult(node);
        case Kind::goTo: return legwork_.goTo(node, leaf.isStarting);
        case Kind::use: return legwork_.use(node, leaf.isStarting);
        case Kind::face: return legwork_.face(node);
        case Kind::task: return awaitTask(node, leaf);
        case Kind::set: mind_.variables.set(data_.notes[node].subjectKey, leaf.node.to); break;
        default: break;
        }
        return TreeStatus::success;
    }

    /// Null if no policy before the Brain has the leaf's name.
    const Intent* proposalOf(std::uint16_t node) const {
        const Intent* found = nullptr;
        std::size_t place = 0;
        forEachPolicyOf(context_, [&]<class Policy>(std::string_view /*name*/, const Policy&) {
            constexpr std::uint32_t key = keyOfName(typeName<Policy>);
            const bool isLeaf = Decides<Policy> && place < proposals_.size() && found == nullptr;
            if (isLeaf && key == data_.notes[node].subjectKey) found = &proposals_[place];
            ++place;
        });
        return found;
    }

    TreeStatus consult(std::uint16_t node) {
        const Intent* proposal = proposalOf(node);
        if (proposal == nullptr) {
            reportFault(
                context_, mind_,
                {"no such policy decides before the Brain", data_.steps[node].node->subject});
            return TreeStatus::failure;
        }
        if (!proposesAnything(*proposal)) {
            heeded_ |= 1U << proposal->author; // it had nothing to say, so is not overruled
            return TreeStatus::failure;
        }
        lastToAct_ = node;
        const bool hasNews = node == mind_.lead && context_.progress != Progress::none;
        if (hasNews) return legwork_.outcomeOf(node, mind_.leadGoal);
        if (!proposal->destination) return TreeStatus::running;
        return legwork_.outcomeOf(node, proposal->destination->position);
    }

    /// There is one task at a time: of two side by side, the one that started last goes on.
    TreeStatus awaitTask(std::uint16_t node, const TreeLeaf& leaf) {
        HostTask& task = mind_.task;
        if (!leaf.isStarting && task.node != node && task.node != noNode)
            return TreeStatus::failure;
        if (leaf.isStarting || task.node == noNode) {
            haltTask(context_, task);
            task = {task.ticket + 1, node};
            context_.emit(TaskStarted{leaf.node.subject, task.ticket});
        }
        if (task.answer != TreeStatus::running) task.node = noNode;
        return task.answer;
    }

    /// Merges the proposals of the running leaves; the first that says how to move is in charge.
    /// With none running, the last that acted stays in charge. Otherwise a policy that arrives
    /// would be dropped for a tick, start again, and flicker so for as long as it stayed there.
    Intent combine() {
        const Intent blank{.author = static_cast<std::uint8_t>(proposals_.size())};
        Intent intent = blank;
        Manner loose;
        const auto add = [&](std::uint16_t node) {
            const Intent* policy =
                data_.steps[node].kind == Kind::action ? proposalOf(node) : nullptr;
            const Intent proposal = policy != nullptr ? *policy : ownProposal(node, blank);
            const bool moves = saysHowToMove(proposal);
            if (isHelpless(proposal) || (moves && saysHowToMove(intent))) return;
            if (policy != nullptr) heeded_ |= 1U << policy->author;
            if (moves || lead_ == noNode) lead_ = node;
            const Intent earlier = intent;
            merge(intent, proposal, loose);
            if (moves) merge(intent, attackOf(earlier), loose);
        };
        const TreeState& state = mind_.state;
        for (auto at = nextRunning(state, 0); at < data_.steps.size();
             at = nextRunning(state, at + 1)) {
            if (data_.steps[at].end == at + 1) add(static_cast<std::uint16_t>(at));
        }
        if (lead_ == noNode && lastToAct_ != noNode) add(lastToAct_);
        if (!saysHowToMove(intent)) intent.velocity = glm::vec3(0);
        mind_.heeded = heeded_;
        return intent;
    }

    static Intent attackOf(const Intent& intent) {
        return {.aim = intent.aim, .lockOn = intent.lockOn, .strike = intent.strike};
    }

    Intent ownProposal(std::uint16_t node, Intent intent) const {
        const TreeStep& step = data_.steps[node];
        if (step.kind == Kind::goTo || step.kind == Kind::use || step.kind == Kind::face)
            legwork_.propose(node, intent);
        if (step.kind != Kind::gesture && !intent.holdsPlace) return intent;

        // The gestures are the game's own, then these two.
        enum class Numbered : std::uint16_t {};
        const std::size_t own = data_.vocabulary.gestures.size();
        if (step.index < own) intent.action = static_cast<Numbered>(step.index);
        if (step.index == own) intent.gesture = Gesture::wave;
        if (step.index == own + 1) intent.gesture = Gesture::sleep;
        return intent;
    }

    /// Gives the reason when another leaf takes charge. Until then, its policy gives the reasons.
    void explain(bool isNewTree) const {
        if (lead_ == mind_.lead) return;
        const auto reasonAt = [&](std::uint16_t node, TreeStatus status) -> std::string_view {
            return data_.notes[node].reasons[static_cast<std::size_t>(status)];
        };
        if (isNewTree) context_.explain("its tree has started");
        else if (!trace_.reason.empty()) context_.explain(trace_.reason);
        else if (lead_ != noNode) context_.explain(reasonAt(lead_, TreeStatus::running));
        else context_.explain("nothing in its tree applies");
    }

    const Context& context_;
    const BehaviourTree& tree_;
    const TreeData& data_;
    Mind& mind_;
    std::span<const Intent> proposals_;
    Legwork<Context, Config> legwork_;
    TreeTrace trace_;
    std::uint32_t heeded_ = 0;
    std::uint16_t lead_ = noNode;
    std::uint16_t lastToAct_ = noNode;
};

} // namespace wits::inline WITS_AXES::detail
