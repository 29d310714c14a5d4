#pragma once

#include <wits/nav/route.hpp>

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

namespace detail {

/// What UseDoors tells FollowPath.
struct DoorUse {
    bool opensDoors = false;
    bool isWaiting = false;
    Keys keys = 0;
};

/// What UseLinks tells FollowPath.
struct LinkUse {
    bool usesLinks = false;
    bool isCrossing = false;
};

} // namespace detail

} // namespace wits::inline WITS_AXES
