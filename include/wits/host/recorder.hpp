#pragma once

#include <wits/agent/context.hpp>
#include <wits/agent/world/doors.hpp>
#include <wits/core/detail/wording.hpp>
#include <wits/host/detail/each_agent.hpp>
#include <wits/host/recording/detail/casting.hpp>
#include <wits/host/recording/detail/history.hpp>
#include <wits/host/recording/file.hpp>
#include <wits/host/watchdog_finding.hpp>
#include <wits/nav/nav_mesh.hpp>

namespace wits::inline WITS_AXES {

/// Keeps the latest part of a game, for `examples/run --view FILE` to replay. Whatever it is shown
/// or told belongs to the frame under way, which `record` or `endFrame` ends. It is a tool for
/// development: it allocates, and only one thread may use it at a time.
class Recorder {
public:
    struct Config {
        /// Bytes. Beyond them the oldest frames are dropped. The present level comes on top.
        std::size_t memory = std::size_t{32} << 20U;
        float samplesPerSecond = 15.f; ///< the viewer blends between them
        std::size_t drawnAgents = 16;  ///< the first so many in each frame keep their debug drawing
    } config;

    recording::Cover cover;

    /// Call once a frame, after the ticks, with agents, Targets, or pointers, variants or ranges of
    /// those. It shows them, the world's other targets and its level, and ends the frame.
    template <class World>
    void record(World&& world, float deltaTime, const auto&... agents) {
        [[maybe_unused]] const auto showOne = [&](const auto& one) {
            this->show(one);
            if constexpr (detail::AnyAgent<decltype(one)>) {
                if (agentsDrawn_ <= config.drawnAgents) this->showTree(one.id(), one, world);
            }
        };
        (detail::forEachAgent(agents, showOne), ...);
        for (const Target& target : detail::allTargetsOf(world)) show(target);
        showLevelOf(world);
        endFrame(deltaTime);
    }

    /// A handler for an agent's `tick`. Without it, states are recorded but not their reasons.
    auto handlerFor(std::uint64_t id) {
        return [this, id](const StateChanged& change) { enter(id, change.to, change.reason); };
    }

    /// Puts what a Watchdog has found on the timeline. The latest 256 outlast their frames.
    void note(std::span<const WatchdogFinding> findings);

    /// Puts any event on an actor's timeline.
    void note(std::uint64_t id, std::string_view text);

    /// Puts a state on an actor's timeline, unless it is in that state already.
    void enter(std::uint64_t id, std::string_view state, std::string_view reason);

    /// Names an actor, and leaves it the look that is guessed from its policies, size and team.
    void setName(std::uint64_t id, std::string_view name);

    /// Gives an actor a name and a whole look, in place of those.
    void setRole(std::uint64_t id, const recording::Role& role);

    /// Scenery, from this frame on. If it has a floor, that is shown in place of the mesh.
    void setLevel(recording::Level level);

    /// For a world whose navigator is no MeshNavigator. Setting the same mesh again costs nothing.
    void setMesh(const NavMesh& mesh);

    /// Shows an agent, with its state and what it draws. An actor is seen in the frames in which it
    /// is shown, and no others.
    template <detail::AnyAgent Agent>
    void show(const Agent& agent, const std::optional<recording::Pose>& pose = {}) {
        const Key key = nextAgentCalled(agent.id());
        const Target target = agent.asTarget();
        if (!actorAt(key).role)
            setRole(key, detail::tape::roleFor("Agent", target, shapeOf(agent)));
        enter(key, agent.stateName(), actorAt(key).state.empty() ? "at the start" : "");
        const glm::vec3 aim = agent.intent().aim ? agent.intent().aim->direction : glm::vec3(0);
        show(key, agent.body,
             pose.value_or(recording::Pose{.aim = aim, .fallen = target.isDead ? 1.f : 0.f}));
        if (frame_.isSampled && agentsDrawn_++ < config.drawnAgents)
            agent.draw(sampleOf(key).drawing);
    }

    /// Shows a target, facing the way that it moves, unless its id has been shown in this frame.
    void show(const Target& target);

    /// Shows anything else: the player with its true rotation, a bullet, a ragdoll.
    void show(std::uint64_t id, const Body& body, const recording::Pose& pose = {}) {
        show(Key{id}, body, pose);
    }

    /// Shows the tree of an agent's Brain with an actor. It does nothing for an agent without one.
    void showTree(std::uint64_t id, const auto& agent, auto& world) {
        if (!frame_.isSampled) return;
        agent.forEachPolicy(
            [&]<class Policy>(const char* /*name*/, [[maybe_unused]] const Policy& policy) {
                if constexpr (detail::Chooses<Policy>) this->showNodesOf(id, policy, world);
            });
    }

    /// Shows a world's mesh, doors and blockers, if it has them.
    template <class World>
    void showLevelOf(World& world) {
        if constexpr (requires { setMesh(*world.navigator().mesh()); }) {
            if (const NavMesh* mesh = world.navigator().mesh()) setMesh(*mesh);
        }
        if constexpr (HasDoors<World>) {
            for (std::uint32_t id = 0; mesh_ && id < mesh_->doorways().size(); ++id) {
                showDoor(id, mesh_->doorways()[id], world.doors()[id]);
            }
        }
        if constexpr (requires { world.blockers().all(); }) {
            for (const auto& each : world.blockers().all()) {
                showBlocker(each.id, each.blocker.outline, each.blocker.bottom, each.blocker.top);
            }
        }
    }

    /// For more drawing with an actor in this frame. It lasts until the Recorder is next used.
    recording::Drawing& canvas(std::uint64_t id) { return sampleOf(Key{id}).drawing; }

    /// A flash that marks a hit or a noise.
    void burst(const glm::vec3& position, float radius);

    /// Whether the frame under way keeps bodies and drawings. Timelines miss no frame.
    bool isSampling() const { return frame_.isSampled; }

    /// Ends a frame that lasted `deltaTime` seconds. One that took no time is shown anew.
    void endFrame(float deltaTime);

    /// What has been kept so far, as the bytes of a file. Recording can go on.
    Result<std::vector<std::byte>> save() const;

    /// The same, written to a file.
    Result<> saveAs(const std::string& path) const;

private:
    using Key = detail::tape::ActorKey;

    static recording::Shape shapeOf(const auto& agent) {
        recording::Shape shape = recording::Shape::turret;
        agent.forEachPolicy([&]<class Policy>(const char* name, const Policy& /*policy*/) {
            if (detail::Publishes<Policy, MotorLimits>) shape = recording::Shape::walker;
            shape = detail::tape::shapeFor(name, shape);
        });
        return shape;
    }

    /// A chooser of the user's own need not have a tree.
    void showNodesOf([[maybe_unused]] std::uint64_t id, [[maybe_unused]] const auto& chooser,
                     [[maybe_unused]] auto& world) {
        TreeLines lines;
        if constexpr (requires { chooser.forEachNode(world, lines); }) {
            chooser.forEachNode(world, lines);
            showTree(Key{id}, std::move(lines));
        }
    }

    struct TreeLines {
        std::string outline{};
        std::vector<std::uint32_t> nodes{};

        void operator()(const auto& node) {
            outline.append(node.depth, '\t').append(detail::shortText(node.text, 120)) += '\n';
            const auto score =
                node.score ? static_cast<std::uint32_t>(std::lround(*node.score * 100)) + 1 : 0;
            nodes.push_back(2 * score + (node.isRunning ? 1 : 0));
        }
    };

    void showTree(const Key& key, TreeLines lines);
    detail::tape::Actor& actorAt(const Key& key);
    detail::tape::Sample& sampleOf(const Key& key);
    Key nextAgentCalled(std::uint64_t id);
    bool frameHasRoom() const;
    void setRole(const Key& key, const recording::Role& role);
    void enter(const Key& key, std::string_view state, std::string_view reason);
    void show(const Key& key, const Body& body, const recording::Pose& pose);
    void showDoor(std::uint32_t id, const Doorway& doorway, const Door& door);
    void showBlocker(std::uint64_t id, std::span<const glm::vec2> outline, float bottom, float top);
    void changeLevel();

    detail::tape::History history_;
    detail::tape::Frame frame_;
    detail::tape::Sample discarded_; // stands in for a sample that is not kept
    std::uint64_t frameCount_ = 0;
    std::uint64_t actorCount_ = 0;
    std::size_t agentsDrawn_ = 0;
    double lastSampleTime_ = 0.0; // s
    recording::Level scenery_;
    std::optional<NavMesh> mesh_;
    bool hasLevelChanged_ = false;
    std::size_t levelBytes_ = 0;
};

} // namespace wits::inline WITS_AXES

#ifndef WITS_COMPILED
#include <wits/host/detail/recorder_impl.hpp>
#endif
