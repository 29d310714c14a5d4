#pragma once

#include <wits/nav/blocker_map.hpp>
#include <wits/nav/detail/overlay/overlay.hpp>
#include <wits/nav/detail/planner.hpp>

namespace wits::inline WITS_AXES {

WITS_DETAIL_ONCE void BlockerMap::update(const Blockers& blockers) {
    if (blockers.digest() == digest_) return;
    overlayToChange().update(*mesh_.data_, blockers);
    digest_ = blockers.digest();
}

WITS_DETAIL_ONCE Result<bool> BlockerMap::wouldCutOff(const Blocker& blocker, const glm::vec3& from,
                                                      const glm::vec3& to,
                                                      const PathOptions& options,
                                                      std::span<const DoorState> doors) {
    namespace nav = detail::nav;
    if (const char* fault = nav::faultOf(blocker))
        return Error{std::string("the blocker ") + fault};
    const nav::MeshData& mesh = *mesh_.data_;
    nav::Overlay& overlay = overlayToChange();
    const nav::Located start =
        overlay.steppedOut(mesh.surface, doors, from, nav::locate(mesh, {from}));
    const nav::Located goal = overlay.freed(mesh.surface, to, nav::locate(mesh, {to}));
    if (!start.found() || !goal.found()) return false;
    const nav::Access access(doors, options, mesh.surface.terrainAt(start.place),
                             mesh.surface.areas);
    const auto isJoined = [&] {
        nav::IndexSet reached{overlay.zones().slotCount()};
        const nav::Index zone = overlay.zoneAt(start.place);
        return zone != nav::none &&
               overlay.zones().graph().connects(zone, overlay.zoneAt(goal.place), access, reached);
    };
    bool isCutOff = false;
    if (isJoined()) overlay.supposing(mesh, blocker, [&] { isCutOff = !isJoined(); });
    return isCutOff;
}

WITS_DETAIL_ONCE detail::nav::Overlay& BlockerMap::overlayToChange() {
    if (overlay_.operator->() == nullptr)
        overlay_ = detail::Boxed{detail::nav::Overlay{*mesh_.data_}};
    return *overlay_;
}

} // namespace wits::inline WITS_AXES
