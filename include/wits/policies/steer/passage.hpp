#pragma once

#include <wits/agent/context.hpp>
#include <wits/nav/route.hpp>

#include <span>

namespace wits::inline WITS_AXES {

/// What a NextPassage is.
enum class PassageKind : std::uint8_t {
    none, ///< there is none ahead
    door, ///< a doorway, open or not
    link, ///< a ladder, a jump or a drop
};

/// The next door or link among the corners that FollowPath holds. FollowPath publishes it.
struct NextPassage {
    PassageKind kind = PassageKind::none; ///< with `none`, the rest means nothing
    LinkKind linkKind = LinkKind::jump;   ///< if it is a link
    bool entered = false;                 ///< whether the walker is in the doorway already
    std::uint32_t id = 0;                 ///< of the door or link
    glm::vec3 from{0.f};                  ///< where the route enters it
    glm::vec3 to{0.f};                    ///< the route's next corner after that
    float distance = 0.f;                 ///< m along the route to `from`
};

/// The part of its route that FollowPath holds, which it also publishes. Valid for this tick.
struct RouteAhead {
    std::span<const Corner> corners{}; ///< the next few; none without a route
    float beyond = 0.f;                ///< m that the route goes on after the last of them
    bool fallsShort = false;           ///< it ends as near as it can to a goal that is out of reach
};

/// What a policy that works doors publishes for FollowPath, as UseDoors does. Without one, routes
/// lead only through open doors.
struct DoorUse {
    bool opensDoors = false; ///< routes may lead through shut doors, and locked ones with a key
    bool isWaiting = false;  ///< a door is on the move for it, so standing is not being stuck
    Keys keys = 0;           ///< those it holds
};

/// What a policy that crosses links publishes for FollowPath, as UseLinks does.
struct LinkUse {
    bool usesLinks = false;  ///< routes may lead over links
    bool isCrossing = false; ///< FollowPath keeps its NextPassage, and plans again afterwards
};

/// What a policy that avoids others publishes for FollowPath, as AvoidCrowd does.
enum class CrowdDelay : std::uint8_t {
    none,     ///< nobody is to blame if it gets no nearer
    queueing, ///< it waits its turn, and is stuck only after `longestWait`
    detour,   ///< the same, but it has left the route, which is planned again as it goes
    resting,  ///< it has stopped by choice, and is never stuck
};

/// Where this agent may go, from the PathOptions, DoorUse and LinkUse that its policies publish.
PathOptions pathOptionsOf(const auto& context) {
    const DoorUse doors = publishedOr(context, DoorUse{});
    PathOptions options = publishedOr(context, PathOptions{});
    options.keys = doors.keys;
    options.opensDoors = doors.opensDoors;
    options.usesLinks = publishedOr(context, LinkUse{}).usesLinks;
    return options;
}

} // namespace wits::inline WITS_AXES
