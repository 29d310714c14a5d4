#pragma once

#include <wits/adapters/detail/tile_grid.hpp>

namespace wits::inline WITS_AXES::detail {

/// The floors of a level, for putting points that came from voxels back on them. A voxel stands for
/// the highest ground in its cell, so on a slope it is too high by up to a cell's rise.
class TrueGround {
public:
    explicit TrueGround(std::vector<Triangle> floors) : floors_(std::move(floors)) {
        std::vector<nav::Box> boxes(floors_.size());
        for (std::size_t i = 0; i < floors_.size(); ++i) addCorners(boxes[i], floors_[i]);
        tree_ = nav::BoxTree(boxes);
    }

    /// The nearest floor straight above or below a point, or the point if none is within `reach`.
    glm::vec3 settle(const glm::vec3& point, float reach) const {
        const nav::Vertex v = nav::vertexAt(point);
        const nav::Box column = nav::Box{v, v}.grown(0.f, reach);
        double best = v.level();
        auto gap = static_cast<double>(reach);
        tree_.forEach([&](const nav::Box& box) { return box.overlaps(column); },
                      [&](nav::Index floor) {
                          const std::optional<double> height = heightOn(floors_[floor], v.at());
                          if (!height || std::abs(*height - v.level()) >= gap) return;
                          best = *height;
                          gap = std::abs(best - v.level());
                      });
        return withHeight(point, static_cast<float>(best));
    }

private:
    /// By barycentric coordinates; nothing outside the triangle.
    static std::optional<double> heightOn(const Triangle& floor, nav::Point at) {
        const auto corner = [&](std::size_t i) { return nav::pointOf(floor[i % 3]); };
        const double whole = nav::sideOf(corner(0), corner(1), corner(2));
        if (whole == 0.0) return std::nullopt;
        double height = 0.0;
        for (std::size_t i = 0; i < 3; ++i) {
            const double share = nav::sideOf(corner(i + 1), corner(i + 2), at) / whole;
            if (share < 0.0) return std::nullopt;
            height += share * nav::levelOf(floor[i]);
        }
        return height;
    }

    std::vector<Triangle> floors_;
    nav::BoxTree tree_;
};

} // namespace wits::inline WITS_AXES::detail
