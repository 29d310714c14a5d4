#include "user_level.hpp"

#include "files.hpp"

#include <wits/host/obj.hpp>
#include <wits/nav/nav_mesh.hpp>
#ifdef WITS_DEMO_HAS_RECAST
#include <wits/adapters/recast.hpp>
#endif

#include <filesystem>

namespace demo {
namespace {

wits::Result<wits::NavMesh> bake([[maybe_unused]] const wits::ObjMesh& geometry) {
#ifdef WITS_DEMO_HAS_RECAST
    return wits::bakeNavMesh(geometry.vertices, geometry.indices);
#else
    return wits::Error{"--level needs Recast (Debian: librecast-dev), which CMake did not find"};
#endif
}

std::string counted(std::size_t count, const std::string& thing) {
    return std::to_string(count) + ' ' + thing + (count == 1 ? "" : "s");
}

} // namespace

wits::Result<UserLevel> loadUserLevel(const Options& options) {
    const bool isRaw = !options.level.empty();
    const std::string& path = isRaw ? options.level : options.navmesh;
    if (path.empty()) return UserLevel{};

    const auto text = readFile(path);
    if (!text) return text.error();
    auto obj = wits::parseObj(*text);
    if (!obj) return wits::Error{path + ": " + obj.error().message};
    const wits::FileSpace space{options.isZUp ? wits::UpAxis::z : wits::UpAxis::y,
                                options.metresPerUnit};
    if (const auto turned = wits::toHostSpace(obj->vertices, space); !turned) {
        return wits::Error{path + ": " + turned.error().message};
    }
    const auto mesh =
        isRaw ? bake(*obj) : wits::NavMesh::fromTriangles(obj->vertices, obj->indices);
    if (!mesh) return wits::Error{path + ": " + mesh.error().message};

    UserLevel user{.mesh = std::make_shared<wits::NavMesh>(*mesh)};
    user.level.addNavMesh(*mesh);
    if (isRaw) user.level.solid.add(obj->vertices, obj->indices);
    user.account.push_back(std::filesystem::path(path).filename().string() + ": " +
                           counted(mesh->polygonCount(), "polygon") + " in " +
                           counted(mesh->report().islands, "island") + ", from " +
                           counted(obj->indices.size() / 3, "triangle") + '.');
    for (const std::string& warning : mesh->report().warnings)
        user.account.push_back("Warning: " + warning);
    return user;
}

} // namespace demo
