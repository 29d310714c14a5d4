#pragma once

#include <wits/core/detail/compiled.hpp>
#include <wits/core/result.hpp>
#include <wits/math/axes.hpp>

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace wits::inline WITS_AXES {

/// The geometry of an OBJ file, in the file's own axes and units.
struct ObjMesh {
    std::vector<glm::vec3> vertices{};    ///< in the file's order
    std::vector<std::uint32_t> indices{}; ///< three to a triangle, counted from 0
};

/// The most that `parseObj` takes on before it refuses a file.
struct ObjLimits {
    std::size_t bytes = std::size_t{1} << 30U; ///< of text
    std::size_t vertices = 16'000'000;         ///< `v` lines
    std::size_t triangles = 16'000'000;        ///< once the faces are cut up
    /// Tests spent on cutting up faces. A concave one takes up to its corners squared.
    std::int64_t cuttingSteps = 500'000'000;
};

/// Reads the vertices and faces of a Wavefront OBJ file, in any locale, and cuts the faces into
/// triangles. An error names the line and the cause.
WITS_DETAIL_ONCE Result<ObjMesh> parseObj(std::string_view text, const ObjLimits& limits = {});

/// The axis that points up in a file.
enum class UpAxis : std::uint8_t {
    y, ///< as in glTF, Maya, Unity and Godot
    z, ///< as in Blender, 3ds Max and Unreal
};

/// The axes and units that a file was saved in. By default they are the host's.
struct FileSpace {
    UpAxis up = detail::isYUp ? UpAxis::y : UpAxis::z; ///< in the file
    float scale = 1.f; ///< the host's units to one of the file's: 0.01 from centimetres to metres
};

/// Turns a file's vertices about x until its up is the host's, and scales them. Nothing is
/// mirrored, so faces keep their winding. After an error they are unchanged.
WITS_DETAIL_ONCE Result<> toHostSpace(std::span<glm::vec3> vertices, const FileSpace& file);

} // namespace wits::inline WITS_AXES

#ifndef WITS_COMPILED
#include <wits/host/detail/obj_impl.hpp>
#endif
