#pragma once

#include <wits/host/recorder.hpp>
#include <wits/host/watchdog.hpp>

namespace demo {

using wits::recording::Camera;
using wits::recording::Colour;
using wits::recording::Drawing;
using wits::recording::Level;
using wits::recording::Pose;
using wits::recording::Role;
using wits::recording::Shape;

/// Someone or something on the stage.
enum class Actor : std::uint32_t {};

/// What a scene plays on: it counts the frames, and hands whatever it is shown to a Recorder and a
/// Watchdog.
class Stage {
public:
    Stage(wits::Recorder& recorder, std::uint64_t seed, int hz, const wits::NavMesh* userMesh);

    Level level; ///< set before the first frame
    Camera& camera;
    float keptFramesPerSecond = 15.f; ///< the viewer blends between them; set before the first
    std::size_t drawnActors = 16;     ///< the first so many keep what they draw

    std::uint64_t seed() const { return seed_; }

    /// The mesh from --navmesh or --level, for a scene that `needsUserMesh`. It is already shown.
    const wits::NavMesh& userMesh() const { return *userMesh_; }

    /// Starts the next frame, unless the scene has run for `seconds`.
    bool runsUntil(double seconds);

    /// Ends the frame under way, if there is one. `runsUntil` does so too.
    void endFrame();

    float deltaTime() const { return 1.f / static_cast<float>(hz_); }

    /// Seconds from the start to the end of the frame under way.
    float time() const { return static_cast<float>(exactTime()); }

    /// Actors may join at any time. The first is selected when the replay opens.
    Actor add(const Role& role);

    /// An actor is seen in the frames in which it is shown, and no others.
    void show(Actor actor, const wits::Body& body, const Pose& pose = {});

    /// Shows an agent, with its state and what it draws, and puts it before the Watchdog.
    template <class Agent>
    requires requires(const Agent& agent) { agent.stateName(); }
    void show(Actor actor, const Agent& agent, const Pose& pose = {}) {
        show(actor, agent.body, pose);
        actorOfAgent_[agent.id()] = actor;
        watchdog_.watch(agent);
        if (!hasState(actor)) enter(actor, agent.stateName(), "at the start");
        if (keepsDrawingOf(actor)) agent.draw(canvas(actor));
    }

    /// Shows the tree of an agent's Brain beside the view, while the actor is selected.
    void showTree(Actor actor, const auto& agent, auto& world) {
        if (keepsDrawingOf(actor))
            recorder_.showTree(static_cast<std::uint64_t>(actor), agent, world);
    }

    /// Lets the Watchdog look at the world as well. Call it last in a frame.
    void inspect(auto&& world) { report(watchdog_.inspect(world, deltaTime())); }

    /// Shows a world's mesh, doors and blockers as they change, in place of `level.addNavMesh`.
    void showLevelOf(auto& world) { recorder_.showLevelOf(world); }

    /// Shows a `Shape::door` across a doorway, hinged at `from`. Its `size` is its height.
    void showDoor(Actor actor, const glm::vec3& from, const glm::vec3& to, float open);

    /// For more drawing in this frame.
    Drawing& canvas(Actor actor);

    /// A handler for `tick` that puts the agent's changes of state on its timeline.
    auto timelineOf(Actor actor) {
        return [this, actor](const wits::StateChanged& change) {
            enter(actor, change.to, change.reason);
        };
    }

    /// Puts a state on the timeline, unless the actor is in it already.
    void enter(Actor actor, std::string_view state, std::string_view reason);

    /// Puts any other event on the timeline.
    void note(Actor actor, std::string_view text);

    /// A flash that marks a hit or a noise.
    void burst(const glm::vec3& position, float radius);

    /// Adds a sentence to the scene's account, formatted as by `printf`.
    [[gnu::format(printf, 2, 3)]] void say(const char* format, ...);

private:
    double exactTime() const { return static_cast<double>(ticks_) / hz_; }
    bool keepsDrawingOf(Actor actor) const;
    bool hasState(Actor actor) const;
    void report(std::span<const wits::WatchdogFinding> findings);

    wits::Recorder& recorder_;
    std::uint64_t seed_;
    int hz_;
    const wits::NavMesh* userMesh_;
    std::size_t ticks_ = 0;
    bool isInFrame_ = false;
    bool isInspected_ = false;
    wits::Watchdog watchdog_;
    std::map<std::uint64_t, Actor> actorOfAgent_;
    std::vector<bool> hasState_; // by actor
};

/// A scene of the demo.
struct Script {
    const char* name = "";  ///< for --scene
    const char* title = ""; ///< one line on what to watch for
    int order = 0;          ///< lower plays earlier
    void (*play)(Stage&) = nullptr;
    bool needsUserMesh = false;
};

/// Each file in scenes/ adds its own: `const bool added = demo::addScript({...});`
bool addScript(const Script& script);

/// Every scene, in order.
std::span<const Script> scripts();

} // namespace demo
