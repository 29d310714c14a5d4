#pragma once

#include <wits/agent/context.hpp>
#include <wits/agent/world/doors.hpp>
#include <wits/policies/steer/passage.hpp>

namespace wits::inline WITS_AXES {

/// What an agent does at a door, in the order of one visit.
enum class DoorAction : std::uint8_t {
    unlock, ///< it turns the key
    open,   ///< it pushes the door
    wait,   ///< it stands while the door swings
    pass,   ///< it walks through
    close,  ///< it pulls the door to
    lock,   ///< it turns the key back
};

/// Event: this agent begins an action at a door. Of several who share the door, one unlocks and
/// opens it, all wait and pass, and the last closes and locks it.
struct DoorUsed {
    std::uint32_t door = 0;               ///< its id
    DoorAction action = DoorAction::pass; ///< what to animate
};

/// Works the doors on FollowPath's route, and leaves each as it found it. With no target in mind it
/// stops to close a door behind it; with one, it lets the door swing to. List it after FollowPath.
class UseDoors {
public:
    struct Config {
        Keys keys = 1;      ///< those it holds, one to a bit
        float reach = 0.8f; ///< m from the doorway at which it stands to work a door

        void fields(auto&& field) {
            field("keys", keys);
            field("reach", reach, Unit::metres, aboveZero);
        }
    } config;

    using Events = EventList<DoorUsed>;
    using Follows = TypeList<NextPassage>;

    DoorUse publish() const { return {true, isWaiting_, config.keys}; }

    bool needsEveryTick() const { return stage_ != Stage::none; }

    void steer(const auto& context, const Percept& percept, Intent& intent) {
        if (detail::isHelpless(intent)) stage_ = Stage::none; // thrown or dead, it lets go
        const NextPassage next = published<NextPassage>(context);
        // The extra reach keeps hold of a door while a crowd jostles it.
        const bool isSameDoor = stage_ != Stage::none && next.id == door_;
        const float reach = config.reach * (isSameDoor && stage_ != Stage::closing ? 2.f : 1.f);
        const bool isAtDoor = next.kind == PassageKind::door && next.distance <= reach;
        isWaiting_ = isOpeningAhead(context, next);
        if (stage_ != Stage::none && !(isAtDoor && isSameDoor)) {
            leave(context, !percept.target && !isAtDoor, intent);
        }
        if (isAtDoor) approach(context, next, intent);
    }

    void fields(auto&& field) {
        field("lastPlace", lastPlace_, Unit::point);
        field("door", door_);
        field("stage", stage_);
        field("isWaiting", isWaiting_);
        field("furthest", furthest_);
    }

private:
    enum class Stage : std::uint8_t { none, asking, waiting, passing, closing };

    static constexpr float unseen = -2.f; // less than any door's openness less its bolt

    /// Only a door that gets further excuses a wait, for itself and for a queue before it. One that
    /// never moves, or is slammed again and again, leaves the walker stuck.
    bool isOpeningAhead(const auto& context, const NextPassage& next) {
        const float before = furthest_;
        furthest_ = unseen;
        if (next.kind != PassageKind::door || next.distance > 10 * config.reach) return false;
        const Door door = doorOf(context.world, next.id);
        if (door.phase == DoorPhase::open) return false;
        furthest_ = door.openness - door.bolt;
        const bool isShutting =
            door.phase == DoorPhase::closing || door.phase == DoorPhase::locking;
        if (!isShutting) furthest_ = greater(furthest_, before);
        return furthest_ > before;
    }

    void approach(const auto& context, const NextPassage& next, Intent& intent) {
        const Door door = doorOf(context.world, next.id);
        const bool isOpen = door.phase == DoorPhase::open;
        if (!door.admits(config.keys)) return;
        requestDoor(context.world, {context.id, next.id, config.keys});
        report(context, next.id, door);
        if (!isOpen) standFacing(next.to - context.body.position, intent);

        const bool isStillInLastDoor = next.id != door_ && stage_ == Stage::passing;
        if (isStillInLastDoor && !next.entered) return;
        if (next.id != door_ || stage_ == Stage::none || stage_ == Stage::closing) {
            stage_ = Stage::asking;
        }
        door_ = next.id;
        lastPlace_ = context.body.position;
        if (isOpen) begin(context, Stage::passing, DoorAction::pass);
        if (door.phase == DoorPhase::opening) begin(context, Stage::waiting, DoorAction::wait);
    }

    /// The door is no longer ahead: it holds it until well clear, then sees it shut.
    void leave(const auto& context, bool hasTime, Intent& intent) {
        const Door door = doorOf(context.world, door_);
        const glm::vec3 back = lastPlace_ - context.body.position;
        if (stage_ == Stage::passing && door.phase == DoorPhase::open &&
            isShorterThan(back, config.reach)) {
            return requestDoor(context.world, {context.id, door_, config.keys});
        }
        if (stage_ != Stage::closing) {
            stage_ = Stage::closing;
            return;
        }
        report(context, door_, door);
        const bool isShutting =
            door.phase == DoorPhase::closing || door.phase == DoorPhase::locking;
        if (!isShutting || door.userId != context.id) stage_ = Stage::none;
        else if (hasTime && intent.destination && isShorterThan(back, 3 * config.reach)) {
            isWaiting_ = !intent.forced;
            standFacing(back, intent);
        }
    }

    void begin(const auto& context, Stage stage, DoorAction action) {
        if (stage_ != stage) context.emit(DoorUsed{door_, action});
        stage_ = stage;
    }

    static void report(const auto& context, std::uint32_t id, const Door& door) {
        if (door.userId != context.id) return;
        if (door.hasBegun(DoorPhase::unlocking)) context.emit(DoorUsed{id, DoorAction::unlock});
        if (door.hasBegun(DoorPhase::opening)) context.emit(DoorUsed{id, DoorAction::open});
        if (door.hasBegun(DoorPhase::closing)) context.emit(DoorUsed{id, DoorAction::close});
        if (door.hasBegun(DoorPhase::locking)) context.emit(DoorUsed{id, DoorAction::lock});
    }

    static void standFacing(const glm::vec3& direction, Intent& intent) {
        if (intent.forced) return;
        intent.velocity = glm::vec3(0);
        intent.facing = direction;
        if (intent.progress == Progress::underWay) intent.progress = Progress::waiting;
    }

    glm::vec3 lastPlace_{0.f}; // where it stood when the door was last on its route
    std::uint32_t door_ = 0;
    Stage stage_ = Stage::none;
    bool isWaiting_ = false;
    float furthest_ = unseen; // the most that the door ahead has opened: -1 locked, 1 open
};

} // namespace wits::inline WITS_AXES
