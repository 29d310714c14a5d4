#pragma once

#include <wits/core/detail/boxed.hpp>
#include <wits/nav/blockers.hpp>
#include <wits/nav/nav_mesh.hpp>

namespace wits::inline WITS_AXES {

namespace detail::nav {
class Overlay;
}

/// Blockers laid over one mesh, for the navigators and path finders of any number of threads to
/// read. It holds nothing that the Blockers and the mesh do not decide, so it is never saved.
/// A Scene keeps its own.
class BlockerMap {
public:
    /// It takes no memory until it has had a blocker.
    explicit BlockerMap(NavMesh mesh) : mesh_(std::move(mesh)) {}

    /// Puts these blockers in force, between frames. The work depends on how many have changed.
    void update(const Blockers& blockers);

    /// Whether one more blocker would leave no way from one point to another, where there is one
    /// now. Covering either point counts. Call it between frames; it changes nothing.
    Result<bool> wouldCutOff(const Blocker& blocker, const glm::vec3& from, const glm::vec3& to,
                             const PathOptions& options = {},
                             std::span<const DoorState> doors = {});

    /// That of the blockers in force.
    std::uint64_t digest() const { return digest_; }

    /// The mesh that they lie on.
    const NavMesh& mesh() const { return mesh_; }

private:
    friend class MeshNavigator;
    friend class PathFinder;

    /// Null if there are no blockers.
    const detail::nav::Overlay* overlay() const {
        return digest_ != 0 ? overlay_.operator->() : nullptr;
    }

    detail::nav::Overlay& overlayToChange();

    NavMesh mesh_;
    detail::Boxed<detail::nav::Overlay> overlay_;
    std::uint64_t digest_ = 0;
};

} // namespace wits::inline WITS_AXES

#ifndef WITS_COMPILED
#include <wits/nav/detail/blocker_map_impl.hpp>
#endif
