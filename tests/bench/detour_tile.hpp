#pragma once

#include <wits/math/vector.hpp>

#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>

#include <algorithm>
#include <cstdlib>
#include <map>
#include <sstream>
#include <string>
#include <vector>

namespace bench {

/// A flat OBJ of convex polygons with at most six corners, as one Detour tile with exact vertices.
class DetourTile {
public:
    explicit DetourTile(const std::string& objText) {
        read(objText);
        connect();
        build();
    }

    /// Makes the tile anew from the polygons, which is the part of the work that is Detour's.
    void build() {
        dtNavMeshCreateParams params = describe();
        unsigned char* data = nullptr;
        if (!dtCreateNavMeshData(&params, &data, &bytes_)) std::abort();
        // Detour rounds vertices to a grid. They follow the header, whose size is a multiple of 4.
        float* stored = reinterpret_cast<float*>(data + sizeof(dtMeshHeader));
        for (const glm::vec3& vertex : vertices_) {
            for (const float value : {vertex.x, vertex.y, vertex.z}) *stored++ = value;
        }
        dtFreeNavMesh(mesh_);
        mesh_ = dtAllocNavMesh();
        if (dtStatusFailed(mesh_->init(data, bytes_, DT_TILE_FREE_DATA))) std::abort();
    }

    DetourTile(const DetourTile&) = delete;
    DetourTile& operator=(const DetourTile&) = delete;
    ~DetourTile() { dtFreeNavMesh(mesh_); }

    dtNavMesh* mesh() const { return mesh_; }
    int bytes() const { return bytes_; }

private:
    using Index = unsigned short;
    static constexpr std::size_t corners = DT_VERTS_PER_POLYGON;
    static constexpr Index none = 0xffff;

    void read(const std::string& text) {
        std::istringstream lines{text};
        for (std::string line; std::getline(lines, line);) {
            std::istringstream words{line};
            std::string kind;
            words >> kind;
            if (kind == "v") {
                glm::vec3& vertex = vertices_.emplace_back(0.f);
                words >> vertex.x >> vertex.y >> vertex.z;
            } else if (kind == "f") {
                std::vector<Index>& face = faces_.emplace_back();
                for (int index = 0; words >> index;) face.push_back(Index(index - 1));
                if (!facesUp(face)) std::reverse(face.begin(), face.end());
            }
        }
    }

    bool facesUp(const std::vector<Index>& face) const {
        const glm::vec3 first = vertices_[face[0]];
        float area = 0;
        for (std::size_t i = 2; i < face.size(); ++i) {
            area += wits::cross(vertices_[face[i - 1]] - first, vertices_[face[i]] - first).y;
        }
        return area > 0;
    }

    /// Each polygon is its corners, then the neighbour across each edge.
    void connect() {
        polygons_.assign(faces_.size() * 2 * corners, none);
        std::map<std::pair<Index, Index>, std::size_t> slots;
        for (std::size_t f = 0; f < faces_.size(); ++f) {
            for (std::size_t i = 0; i < faces_[f].size(); ++i) {
                const Index from = faces_[f][i];
                const Index to = faces_[f][(i + 1) % faces_[f].size()];
                const std::size_t slot = (2 * f + 1) * corners + i;
                polygons_[slot - corners] = from;
                slots[{from, to}] = slot;
                if (const auto twin = slots.find({to, from}); twin != slots.end()) {
                    polygons_[slot] = Index(twin->second / (2 * corners));
                    polygons_[twin->second] = Index(f);
                }
            }
        }
        flags_.assign(faces_.size(), 1);
        areas_.assign(faces_.size(), 0);
    }

    dtNavMeshCreateParams describe() {
        dtNavMeshCreateParams params{};
        for (int axis = 0; axis < 3; ++axis) {
            const auto [lowest, highest] = std::minmax_element(
                vertices_.begin(), vertices_.end(),
                [axis](const glm::vec3& a, const glm::vec3& b) { return a[axis] < b[axis]; });
            params.bmin[axis] = (*lowest)[axis] - 1;
            params.bmax[axis] = (*highest)[axis] + 1;
            params.cs = params.ch =
                std::max(params.cs, (params.bmax[axis] - params.bmin[axis]) / 65000);
        }
        cells_.clear();
        for (const glm::vec3& vertex : vertices_) {
            for (int axis = 0; axis < 3; ++axis) {
                cells_.push_back(
                    Index(std::lround((vertex[axis] - params.bmin[axis]) / params.cs)));
            }
        }
        params.verts = cells_.data();
        params.vertCount = int(vertices_.size());
        params.polys = polygons_.data();
        params.polyFlags = flags_.data();
        params.polyAreas = areas_.data();
        params.polyCount = int(faces_.size());
        params.nvp = int(corners);
        params.walkableHeight = 2;
        params.walkableClimb = 0.5f;
        params.buildBvTree = true;
        return params;
    }

    std::vector<glm::vec3> vertices_;
    std::vector<std::vector<Index>> faces_;
    std::vector<Index> cells_;
    std::vector<Index> polygons_;
    std::vector<Index> flags_;
    std::vector<unsigned char> areas_;
    dtNavMesh* mesh_ = nullptr;
    int bytes_ = 0;
};

} // namespace bench
