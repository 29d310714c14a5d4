#include <wits/adapters/detour.hpp>

struct World {
    wits::DetourNavigator detour;
    wits::DetourNavigator& navigator() { return detour; }
    // ...and the other services that your policies use
};

wits::Result<World> makeWorld(const dtNavMesh& mesh) {
    auto detour = wits::DetourNavigator::fromMesh(mesh);
    if (!detour) return detour.error();
    detour->filter.setExcludeFlags(0x10); // a dtQueryFilter
    return World{*std::move(detour)};
}
