#include <agents/guard.hpp>
#include <wits/host/lockstep.hpp>
#include <wits/host/scene.hpp>

std::uint64_t frameHash(const std::vector<example::Guard>& guards, wits::Scene& scene) {
    return wits::stateHash(guards, wits::stateHash(scene.state()));
}
