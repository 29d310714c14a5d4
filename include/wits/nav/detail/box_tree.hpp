#pragma once

#include <wits/nav/detail/point.hpp>

#include <algorithm>
#include <array>
#include <span>
#include <vector>

namespace wits::inline WITS_AXES {
namespace detail::nav {

/// An axis-aligned box, empty until something is added.
struct Box {
    Vertex low{3e38f, 3e38f, 3e38f};
    Vertex high{-3e38f, -3e38f, -3e38f};

    void add(const Vertex& v) {
        low = {lesser(low.x, v.x), lesser(low.y, v.y), lesser(low.height, v.height)};
        high = {greater(high.x, v.x), greater(high.y, v.y), greater(high.height, v.height)};
    }

    void add(const Box& box) {
        add(box.low);
        add(box.high);
    }

    Box grown(float side, float height) const {
        return {{low.x - side, low.y - side, low.height - height},
                {high.x + side, high.y + side, high.height + height}};
    }

    bool overlaps(const Box& box) const {
        return low.x <= box.high.x && box.low.x <= high.x && low.y <= box.high.y &&
               box.low.y <= high.y && low.height <= box.high.height &&
               box.low.height <= high.height;
    }

    /// No more than the distance to the box as seen from above, plus the distance in height.
    float gapTo(const Vertex& v) const {
        const float x = greater(low.x - v.x, v.x - high.x);
        const float y = greater(low.y - v.y, v.y - high.y);
        const float height = greater(low.height - v.height, v.height - high.height);
        return greater(greater(x, y), 0.f) + greater(height, 0.f);
    }
};

/// A bounding volume hierarchy, split at the median along the widest axis, so it is balanced.
/// Unlike a grid, its size does not depend on the shapes of the boxes.
class BoxTree {
public:
    BoxTree() = default;

    /// Holds the boxes whose indices are `chosen`, or all if that is empty.
    explicit BoxTree(std::span<const Box> boxes, std::span<const Index> chosen = {}) {
        if (boxes.empty()) return;
        std::vector<Item> items(chosen.empty() ? boxes.size() : chosen.size());
        for (Index i = 0; i < items.size(); ++i) {
            const Index index = chosen.empty() ? i : chosen[i];
            const Box& box = boxes[index];
            items[i] = {
                {box.low.x + box.high.x, box.low.y + box.high.y, box.low.height + box.high.height},
                index};
        }
        nodes_.reserve(2 * items.size() - 1);
        nodes_.emplace_back();
        fill(0, items, boxes);
    }

    /// Calls `visit(item)` for each item whose box, and every box round it, passes `test(box)`.
    void forEach(auto&& test, auto&& visit) const {
        std::array<Index, depthLimit> stack;
        std::size_t size = 0;
        if (!nodes_.empty()) stack[size++] = 0;
        while (size > 0) {
            const Node& node = nodes_[stack[--size]];
            if (!test(node.box)) continue;
            if (node.children == none) {
                visit(node.item);
            } else {
                stack[size++] = node.children + 1;
                stack[size++] = node.children;
            }
        }
    }

    /// Calls `visit(item)` for the items whose gap to `v` is under `limit`, nearer boxes first.
    /// The visitor lowers `limit` as it finds things.
    void forNearest(const Vertex& v, const double& limit, auto&& visit) const {
        struct Pending {
            Index node;
            float gap;
        };
        std::array<Pending, depthLimit> stack;
        std::size_t size = 0;
        if (!nodes_.empty()) stack[size++] = {0, 0.f};
        while (size > 0) {
            Pending next = stack[--size];
            while (static_cast<double>(next.gap) < limit) {
                const Node& node = nodes_[next.node];
                if (node.children == none) {
                    visit(node.item);
                    break;
                }
                const Pending first{node.children, nodes_[node.children].box.gapTo(v)};
                const Pending second{node.children + 1, nodes_[node.children + 1].box.gapTo(v)};
                next = second.gap < first.gap ? second : first;
                stack[size++] = second.gap < first.gap ? first : second;
            }
        }
    }

    const Box& bounds() const { return nodes_.front().box; }
    std::size_t bytes() const { return bytesOf(nodes_); }

private:
    static constexpr std::size_t depthLimit = 34;

    struct Node {
        Box box{};
        Index children = none; ///< the first of two
        Index item = none;
    };

    struct Item {
        Vertex centre{};
        Index index = 0;
    };

    static float Vertex::*widestAxis(std::span<const Item> items) {
        Box spread;
        for (const Item& item : items) spread.add(item.centre);
        const float x = spread.high.x - spread.low.x;
        const float y = spread.high.y - spread.low.y;
        if (spread.high.height - spread.low.height > greater(x, y)) return &Vertex::height;
        return x < y ? &Vertex::y : &Vertex::x;
    }

    void fill(Index node, std::span<Item> items, std::span<const Box> boxes) {
        if (items.size() == 1) {
            nodes_[node] = {boxes[items[0].index], none, items[0].index};
            return;
        }
        const std::size_t half = items.size() / 2;
        std::nth_element(items.data(), items.data() + half, items.data() + items.size(),
                         [axis = widestAxis(items)](const Item& a, const Item& b) {
                             if (a.centre.*axis != b.centre.*axis)
                                 return a.centre.*axis < b.centre.*axis;
                             return a.index < b.index;
                         });
        const Index children = sizeOf(nodes_);
        nodes_.resize(nodes_.size() + 2);
        fill(children, items.first(half), boxes);
        fill(children + 1, items.subspan(half), boxes);
        nodes_[node] = {nodes_[children].box, children, none};
        nodes_[node].box.add(nodes_[children + 1].box);
    }

    std::vector<Node> nodes_;
};

} // namespace detail::nav
} // namespace wits::inline WITS_AXES
