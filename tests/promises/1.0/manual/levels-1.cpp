#include <wits/adapters/recast.hpp>
#include <wits/host/obj.hpp>

wits::Result<wits::NavMesh> loadLevel(std::string_view text) {
    const auto level = wits::parseObj(text);
    if (!level) return level.error();
    return wits::bakeNavMesh(level->vertices, level->indices, {.agentRadius = 0.4f});
}
