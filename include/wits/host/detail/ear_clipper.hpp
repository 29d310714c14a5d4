#pragma once

#include <wits/math/vector.hpp>

#include <cstdint>
#include <span>
#include <vector>

namespace wits::inline WITS_AXES::detail {

/// Cuts faces into triangles that cover exactly the face and keep its winding. A face may be
/// concave, and may reach round a hole along a doubled edge.
class EarClipper {
public:
    /// `budget` caps the corners looked at over all faces, since one concave face costs its square.
    explicit EarClipper(std::int64_t budget) : budget_(budget) {}

    /// Appends `face.size() - 2` triangles. False once the budget is spent.
    bool cut(std::span<const glm::vec3> vertices, std::span<const std::uint32_t> face,
             std::vector<std::uint32_t>& indices) {
        if (face.size() == 3) {
            indices.insert(indices.end(), face.begin(), face.end());
            return true;
        }
        project(vertices, face);
        std::size_t tip = 1;
        for (std::size_t left = face.size(); left >= 3; --left) {
            if (left > 3) tip = findEar(tip, left);
            if (budget_ < 0) return false;
            const Corner& ear = ring_[tip];
            indices.insert(indices.end(), {face[ear.previous], face[tip], face[ear.next]});
            ring_[ear.previous].next = ear.next;
            ring_[ear.next].previous = ear.previous;
            tip = ear.next;
        }
        return true;
    }

private:
    struct Corner {
        glm::dvec2 point{0.0};
        std::size_t previous = 0;
        std::size_t next = 0;
    };

    static double turn(const glm::dvec2& a, const glm::dvec2& b, const glm::dvec2& c) {
        return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
    }

    double turnAt(std::size_t at) const {
        return turn(ring_[ring_[at].previous].point, ring_[at].point, ring_[ring_[at].next].point);
    }

    /// Drops the axis that the face looks along, so that it winds anticlockwise in the other two.
    void project(std::span<const glm::vec3> vertices, std::span<const std::uint32_t> face) {
        const std::size_t size = face.size();
        const auto offset = [&](std::size_t i) {
            return glm::dvec3(vertices[face[i]]) - glm::dvec3(vertices[face[0]]);
        };
        glm::dvec3 normal{0.0};
        for (std::size_t i = 2; i < size; ++i) normal += cross(offset(i - 1), offset(i));
        int axis = std::abs(normal.y) > std::abs(normal.x) ? 1 : 0;
        if (std::abs(normal.z) > std::abs(normal[axis])) axis = 2;
        const int first = (axis + (normal[axis] < 0 ? 2 : 1)) % 3;

        ring_.clear();
        for (std::size_t i = 0; i < size; ++i) {
            const glm::dvec2 point{offset(i)[first], offset(i)[3 - axis - first]};
            ring_.push_back({point, (i + size - 1) % size, (i + 1) % size});
        }
        dents_.clear();
        for (std::size_t i = 0; i < size; ++i) {
            if (turnAt(i) <= 0) dents_.push_back(i);
        }
    }

    /// A face that has no area, or crosses itself, may have no ear; then any corner will do.
    std::size_t findEar(std::size_t start, std::size_t left) {
        std::size_t at = start;
        for (std::size_t tried = 0; tried < left && budget_ >= 0; ++tried, at = ring_[at].next) {
            --budget_;
            if (isSpike(at) || (turnAt(at) > 0 && isEmpty(at))) return at;
        }
        for (std::size_t tried = 0; tried < left; ++tried, at = ring_[at].next) {
            if (turnAt(at) == 0) return at;
        }
        return start;
    }

    /// The outline stands still here, or doubles back on itself.
    bool isSpike(std::size_t at) const {
        const glm::dvec2 back = ring_[ring_[at].previous].point - ring_[at].point;
        const glm::dvec2 ahead = ring_[ring_[at].next].point - ring_[at].point;
        return turnAt(at) == 0 && back.x * ahead.x + back.y * ahead.y >= 0;
    }

    bool isEmpty(std::size_t tip) {
        const glm::dvec2& a = ring_[ring_[tip].previous].point;
        const glm::dvec2& b = ring_[tip].point;
        const glm::dvec2& c = ring_[ring_[tip].next].point;
        for (const std::size_t dent : dents_) {
            --budget_;
            const glm::dvec2& p = ring_[dent].point;
            if (turn(a, b, p) < 0 || turn(b, c, p) < 0 || turn(c, a, p) < 0) continue;
            const bool isCutOff = ring_[ring_[dent].previous].next != dent;
            if (!isCutOff && p != a && p != b && p != c) return false;
        }
        return true;
    }

    std::vector<Corner> ring_;
    std::vector<std::size_t> dents_; // only a corner that is not convex can spoil an ear
    std::int64_t budget_ = 0;
};

} // namespace wits::inline WITS_AXES::detail
