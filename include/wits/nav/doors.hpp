#pragma once

#include <wits/nav/door.hpp>

#include <span>
#include <vector>

namespace wits::inline WITS_AXES {

/// The run-time state of a level's doors, indexed like the mesh's. It is a plain value to copy,
/// save and roll back. An id that it does not have is a door that stands open for good.
class Doors {
public:
    /// What it takes.
    using Request = DoorRequest;

    Doors() = default;

    /// All of them start open.
    explicit Doors(std::size_t count) : doors_(count), states_(count) {}

    /// How many doors it keeps.
    std::size_t size() const { return doors_.size(); }

    /// One door, as it stands in this frame.
    Door operator[](std::uint32_t id) const { return id < size() ? doors_[id] : Door{}; }

    /// What a navigator needs. A door that is to be locked again counts as locked unless wide open.
    std::span<const DoorState> states() const { return states_; }

    /// Changes whenever `set` changes a door, so that walkers know to plan again.
    std::uint32_t revision() const { return revision_; }

    /// Opens, shuts or locks a door at once, whoever is in it. Agents leave it so after passing.
    /// Setting what is already set changes nothing.
    void set(std::uint32_t id, DoorStatus status, Keys keys = 1) {
        if (id >= size()) return;
        Door& door = doors_[id];
        if (door.setting.status == status && door.setting.keys == keys) return;
        door.setting = {status, keys};
        door.phase = status == DoorStatus::open ? DoorPhase::open : DoorPhase::shut;
        door.openness = status == DoorStatus::open ? 1.f : 0.f;
        door.bolt = status == DoorStatus::locked ? 1.f : 0.f;
        publish(id);
        ++revision_;
    }

    /// Sets how many seconds a door takes to swing, and its lock to turn.
    void setTimes(std::uint32_t id, float swingTime, float lockTime) {
        if (id >= size() || !isFinite(swingTime + lockTime)) return;
        doors_[id].swingTime = greater(swingTime, 0.f);
        doors_[id].lockTime = greater(lockTime, 0.f);
    }

    /// Call once a frame with the last frame's requests, in any order. A door does not start
    /// to close while `isOccupied(id)`, which is for those who make no requests, like the player.
    void settle(std::span<const DoorRequest> requests, float deltaTime, auto&& isOccupied) {
        if (!isFinite(deltaTime) || deltaTime <= 0.f) return;
        // Until `move` rewrites it, `begunPhases` marks the doors that are asked for.
        for (Door& door : doors_) door.begunPhases = 0;
        for (const DoorRequest& request : requests) noteIfUser(request);
        for (const DoorRequest& request : requests) noteIfLowest(request);
        for (std::uint32_t id = 0; id < size(); ++id) {
            Door& door = doors_[id];
            const bool isHeld = door.begunPhases != 0 || door.setting.status == DoorStatus::open ||
                                (door.phase == DoorPhase::open && isOccupied(id));
            move(door, isHeld, deltaTime);
            publish(id);
        }
    }

    /// The same, where only those who ask can be in a doorway.
    void settle(std::span<const DoorRequest> requests, float deltaTime) {
        settle(requests, deltaTime, [](std::uint32_t /*id*/) { return false; });
    }

    /// Whether an agent asks again for what it has asked already.
    static bool repeats(const DoorRequest& earlier, const DoorRequest& later) {
        return earlier.door == later.door && earlier.keys == later.keys;
    }

    /// Adds open doors until it has at least this many.
    void growTo(std::size_t count) {
        if (count <= size()) return;
        doors_.resize(count);
        states_.resize(count);
    }

    /// For `load`: doors that the level has gained since the save stay as they were.
    void reconcile(const Doors& before, const auto& options) {
        const auto saved = static_cast<std::uint32_t>(size());
        if (before.size() > saved) ++revision_;
        growTo(before.size());
        for (std::uint32_t id = 0; id < before.size(); ++id) {
            const Door& today = before.doors_[id];
            if (id >= saved) doors_[id] = today;
            if (options.keepSettings) setTimes(id, today.swingTime, today.lockTime);
            publish(id);
        }
    }

    void fields(auto&& field) {
        field("doors", doors_);
        field("states", states_);
        field("revision", revision_);
    }

private:
    static constexpr std::uint8_t keptByUser = 1;
    static constexpr std::uint8_t takenOver = 2; // by the lowest id of those who ask

    bool isHeeded(const DoorRequest& request) const {
        return request.door < size() && doors_[request.door].admits(request.keys);
    }

    void noteIfUser(const DoorRequest& request) {
        if (isHeeded(request) && doors_[request.door].userId == request.agentId) {
            doors_[request.door].begunPhases = keptByUser;
        }
    }

    void noteIfLowest(const DoorRequest& request) {
        if (!isHeeded(request)) return;
        Door& door = doors_[request.door];
        if (door.begunPhases == keptByUser) return;
        if (door.begunPhases == takenOver && door.userId < request.agentId) return;
        door.begunPhases = takenOver;
        door.userId = request.agentId;
    }

    static void move(Door& door, bool isHeld, float time) {
        door.begunPhases = 0;
        if (isHeld) {
            if (run(door, DoorPhase::unlocking, door.bolt, 0.f, door.lockTime, time) &&
                run(door, DoorPhase::opening, door.openness, 1.f, door.swingTime, time)) {
                enter(door, DoorPhase::open);
            }
        } else {
            const float bolt = door.setting.status == DoorStatus::locked ? 1.f : 0.f;
            if (run(door, DoorPhase::closing, door.openness, 0.f, door.swingTime, time) &&
                run(door, DoorPhase::locking, door.bolt, bolt, door.lockTime, time)) {
                enter(door, DoorPhase::shut);
            }
        }
    }

    /// Spends `time` on moving `share` to `goal`, and says whether it got there.
    static bool run(Door& door, DoorPhase phase, float& share, float goal, float duration,
                    float& time) {
        if (share == goal) return true;
        enter(door, phase);
        const float needed = std::abs(goal - share) * duration;
        share = needed <= time ? goal : moveTowards(share, goal, time / duration);
        time = greater(time - needed, 0.f);
        return share == goal;
    }

    static void enter(Door& door, DoorPhase phase) {
        if (door.phase == phase) return;
        door.phase = phase;
        door.begunPhases = static_cast<std::uint8_t>(door.begunPhases | Door::bitOf(phase));
    }

    void publish(std::uint32_t id) {
        states_.resize(size()); // a loaded file may hold lists of different lengths
        states_[id] = doors_[id].setting;
        if (doors_[id].phase == DoorPhase::open) states_[id].status = DoorStatus::open;
    }

    std::vector<Door> doors_;
    std::vector<DoorState> states_;
    std::uint32_t revision_ = 0;
};

} // namespace wits::inline WITS_AXES
