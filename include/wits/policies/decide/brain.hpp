#pragma once

#include <wits/agent/debug_draw.hpp>
#include <wits/policies/decide/detail/brain/thought.hpp>

namespace wits::inline WITS_AXES {

/// Lets a behaviour tree choose among the `decide` policies that are listed before it, and carries
/// out the tree's other leaves. Force overrules the tree, and so do the policies listed after it.
/// The world keeps the tree: `tree(id)` gives a pointer to it. While that is null, the agent
/// behaves as if it had no Brain.
class Brain {
public:
    struct Config {
        std::uint32_t tree = 0;    ///< what it hands to the world's `tree`
        glm::vec3 home{0.f};       ///< the point "home"; starts as the place of spawning
        float speed = 1.4f;        ///< m/s, for a leaf that gives none
        float arrivalRadius = 1.f; ///< m, for a `goTo` that gives no `within`
        float placeRadius = 0.15f; ///< m, for a `use` that gives no `within`
        float retryTime = 5.f;     ///< s before a leaf tries again for a goal that it missed

        void fields(auto&& field) {
            field("tree", tree);
            field("home", home, Unit::point);
            field("speed", speed, Unit::metresPerSecond, aboveZero);
            field("arrivalRadius", arrivalRadius, Unit::metres, aboveZero);
            field("placeRadius", placeRadius, Unit::metres, aboveZero);
            field("retryTime", retryTime, Unit::seconds, aboveZero);
        }
    } config;

    /// One line of a debugger's view of the tree.
    struct NodeView {
        std::string_view text{};      ///< describes the node
        std::uint32_t depth = 0;      ///< how many nodes are above it
        bool isRunning = false;       ///< after the last tick
        std::optional<float> score{}; ///< to a hundredth, for the first 12 options that it scored
    };

    using Events = EventList<TaskStarted, TaskHalted, GaveUp, BrainFault>;

    /// The names that a tree for this kind of agent may use, added to the game's own.
    template <class Agent>
    static TreeVocabulary vocabularyOf(const Agent& agent, TreeVocabulary words = {}) {
        for (const std::string_view name : detail::stockSignals) words.signals.emplace_back(name);
        for (const std::string_view name : detail::stockPoints) words.points.emplace_back(name);
        bool isBeforeBrain = true;
        agent.forEachPolicy([&]<class Policy>(const std::string& name, const Policy& policy) {
            isBeforeBrain = isBeforeBrain && !detail::Chooses<Policy>;
            if (isBeforeBrain && detail::Decides<Policy>) words.actions.push_back(name);
            detail::forEachPublishedField(policy, [&]<class T>(const char* field, const T&) {
                (std::is_same_v<T, float> ? words.signals : words.points)
                    .push_back(name + "." + field);
            });
        });
        return words;
    }

    /// Gives one of the tree's variables a value, even before the first tick. False, and no change,
    /// if the value is not finite or would be a ninth.
    bool setVariable(std::string_view name, float value) {
        return isFinite(value) && mind_.variables.set(detail::keyOfName(name), value);
    }

    /// Empty until it is set or the tree has been ticked.
    std::optional<float> variable(std::string_view name) const {
        return mind_.variables.find(detail::keyOfName(name));
    }

    /// Puts one of the vocabulary's points somewhere, or nowhere. False, and no change, if the
    /// position is not finite or would be a fifth.
    bool setPoint(std::string_view name, const std::optional<glm::vec3>& position) {
        if (position && !isFinite(*position)) return false;
        const std::uint32_t key = detail::keyOfName(name);
        for (std::size_t i = mind_.points.size(); i-- > 0;) {
            if (mind_.points[i].key == key) mind_.points.erase(i);
        }
        return !position || mind_.points.push({key, *position});
    }

    /// Calls `visit(NodeView)` for each node of its tree, each before its children.
    void forEachNode(auto& world, auto&& visit) const {
        const BehaviourTree* tree = treeIn(world);
        if (tree == nullptr) return;
        const bool isCurrent = tree->matches(mind_.state);
        for (std::uint32_t node = 0; node < tree->nodeCount(); ++node) {
            const detail::TreeNotes& notes = detail::TreeData::of(*tree).notes[node];
            NodeView view{notes.text, notes.depth, isCurrent && mind_.state.isRunning(node),
                          scoreOf(node, isCurrent)};
            visit(view);
        }
    }

    void start(const Spawn& spawn) {
        config.home = isFinite(spawn.body.position) ? spawn.body.position : glm::vec3(0);
    }

    void receive(const auto& /*view*/, const TaskDone& done) {
        detail::HostTask& task = mind_.task;
        if (done.ticket != task.ticket || task.answer != TreeStatus::running) return;
        task.answer = done.succeeded ? TreeStatus::success : TreeStatus::failure;
    }

    /// Marks it as the policy whose `decide` is handed the proposals of those before it.
    static constexpr bool choosesAmongProposals = true;

    void decide(const auto& context, const Percept& percept, Intent& intent,
                std::span<const Intent> proposals) {
        mind_.quietFor = greater(mind_.quietFor - context.deltaTime, 0.f);
        if (const BehaviourTree* tree = treeIn(context.world)) {
            intent = detail::Thought{context, percept, config, *tree, mind_, proposals}.run();
        } else {
            standAside(context, intent, proposals);
        }
    }

    /// Whether the policy at this place in the agent's list had its way in the last tick.
    bool heeds(std::size_t policy) const { return ((mind_.heeded >> policy) & 1U) != 0; }

    /// The nearest name at or above the leaf in charge. Empty if that is left to a policy.
    std::string_view stateName() const { return mind_.name.text(); }

    /// The same in the tree's own text, for an event that may outlive the agent.
    std::string_view stateName(auto& world) const {
        const std::string_view name = stateName();
        if (name.empty() || name == "idle") return name.empty() ? "" : "idle";
        if (const BehaviourTree* tree = treeIn(world)) {
            const std::vector<detail::TreeNotes>& notes = detail::TreeData::of(*tree).notes;
            if (mind_.lead < notes.size() && notes[mind_.lead].state == name)
                return notes[mind_.lead].state;
            for (const detail::TreeNotes& node : notes) {
                if (node.state == name) return node.state;
            }
        }
        return "an earlier tree";
    }

    void draw(const auto& /*view*/, DebugDraw auto& canvas) const {
        if (mind_.seat.node != detail::noNode)
            drawCircle(canvas, mind_.seat.position, config.arrivalRadius / 2, Mark::target);
    }

    void fields(auto&& field) { mind_.fields(field); }

private:
    template <class World>
    const BehaviourTree* treeIn([[maybe_unused]] World& world) const {
        constexpr bool hasTrees = requires {
            { world.tree(config.tree) } -> std::convertible_to<const BehaviourTree*>;
        };
        static_assert(hasTrees, "wits: the world needs `const BehaviourTree* tree(id)`");
        if constexpr (hasTrees) return world.tree(config.tree);
        else return nullptr;
    }

    /// Inlined, it draws GCC's false warning of an uninitialised value in whatever reads the score.
    WITS_DETAIL_APART std::optional<float> scoreOf(std::uint32_t node, bool isCurrent) const {
        std::optional<float> score;
        for (const detail::ShownScore& option : mind_.scores) {
            if (isCurrent && option.node == node)
                score = static_cast<float>(option.hundredths) / 100;
        }
        return score;
    }

    /// Without a tree, merges the proposals as the Agent would. Any claim lapses by itself.
    void standAside(const auto& context, Intent& intent, std::span<const Intent> proposals) {
        if (!context.wasOverruled)
            detail::reportFault(context, mind_, {"the world has no tree with the Brain's id"});
        detail::haltTask(context, mind_.task);
        if (!stateName().empty()) context.explain("its tree has gone");
        mind_.state = {};
        mind_.seat = {};
        mind_.name.set("");
        detail::Manner loose;
        for (const Intent& proposal : proposals) detail::merge(intent, proposal, loose);
        mind_.heeded = ~0U << intent.author;
        if (detail::isHelpless(intent)) mind_.heeded = 0;
    }

    detail::Mind mind_;
};

} // namespace wits::inline WITS_AXES
