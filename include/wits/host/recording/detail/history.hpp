#pragma once

#include <wits/agent/body.hpp>
#include <wits/host/recording/level.hpp>
#include <wits/host/recording/role.hpp>

#include <deque>
#include <map>
#include <memory>
#include <optional>

// What a Recorder holds: the latest frames as they were shown. Packing waits until it is saved.

namespace wits::inline WITS_AXES::detail::tape {

/// Doors and blockers have ids of their own, which may equal an agent's.
enum class Family : std::uint8_t { host, door, blocker };

struct ActorKey {
    std::uint64_t id = 0;
    Family family = Family::host;
    std::uint32_t twin = 0; ///< tells apart agents that were given one id by mistake

    bool operator<(const ActorKey& other) const {
        if (id != other.id) return id < other.id;
        return family != other.family ? family < other.family : twin < other.twin;
    }
};

/// A state that was entered, or with an empty `state`, any other event.
struct Entry {
    ActorKey actor{};
    std::string state{};
    std::string text{};
};

/// An actor's behaviour tree in one frame.
struct TreeSample {
    /// A line for each node, after a tab for each node above it. Frames share it while it lasts.
    std::shared_ptr<const std::string> outline{};
    std::vector<std::uint32_t> nodes{}; ///< as docs/recording-format.md gives them
};

struct Sample {
    ActorKey actor{};
    std::optional<Body> body{}; ///< empty if the actor was only drawn for
    recording::Pose pose{};
    recording::Drawing drawing{};
    TreeSample tree{};
};

struct Burst {
    glm::vec3 position{0.f};
    float radius = 0.f; ///< m
};

/// One frame of the game. Only a few in each second keep their samples.
struct Frame {
    double time = 0.0; ///< s, at its end
    bool isSampled = true;
    std::vector<Sample> samples{};
    std::vector<Entry> entries{};
    std::vector<Burst> bursts{};
    std::shared_ptr<const recording::Level> level{}; ///< set if the level changed
    std::size_t bytes = 0; ///< that dropping it frees, with the level that its own replaced
};

struct Actor {
    /// What it has done in one frame.
    struct Turn {
        std::uint64_t frame = 0;             ///< counted from the first
        std::uint32_t agentsShown = 0;       ///< under its id
        std::optional<std::size_t> sample{}; ///< a place in the frame's samples
    };

    std::optional<recording::Role> role{};
    std::optional<std::string> earlyName{}; ///< given before it had a role
    std::uint64_t rank = 0;   ///< actors are listed in the order of their first mention
    double lastMention = 0.0; ///< s, at the start of that frame
    Turn turn{};
    glm::quat heading = identityRotation(); ///< of a Target, which has none when it stands still
    std::string state{};
    std::weak_ptr<const std::string> outline{}; ///< of its tree, when that was last shown
    Entry opening{}; ///< the last state that it entered in the frames that were dropped
};

struct Finding {
    double time = 0.0; ///< s
    std::optional<std::uint64_t> agentId{};
    std::string text{};
};

struct History {
    double start = 0.0; ///< s, the end of the last frame that was dropped
    double end = 0.0;   ///< s, the end of the last frame
    std::shared_ptr<const recording::Level> openingLevel{};
    std::deque<Frame> frames{};
    std::size_t frameBytes = 0; ///< of all those
    std::map<ActorKey, Actor> actors{};
    std::deque<Finding> findings{};
};

} // namespace wits::inline WITS_AXES::detail::tape
