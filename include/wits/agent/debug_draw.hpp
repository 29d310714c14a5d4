#pragma once

#include <wits/math/axes.hpp>

#include <charconv>
#include <cstdint>
#include <string_view>

namespace wits::inline WITS_AXES {

/// What a piece of debug drawing stands for. The host picks the colours.
enum class Mark : std::uint8_t {
    path,     ///< a route or its waypoints
    sight,    ///< what a sense covers
    blocked,  ///< a sight test that failed
    target,   ///< who or what it has in mind
    aim,      ///< where a shot is meant to go
    boundary, ///< an arena or a home
    steering, ///< a course correction
    attack,   ///< a strike, or a turn to make one
};

/// Anything that can show lines and text in the world.
template <class Canvas>
concept DebugDraw = requires(Canvas& canvas, const glm::vec3& point, std::string_view text) {
    canvas.line(point, point, Mark::path);
    canvas.label(point, text, Mark::path);
};

/// A level arc of `angle` in all, centred on the direction of `radius`.
void drawArc(DebugDraw auto& canvas, const glm::vec3& centre, const glm::vec3& radius, float angle,
             Mark mark) {
    const int segments = 1 + static_cast<int>(clamped(angle, 0.f, 7.f) / fromDegrees(15));
    glm::vec3 last = centre + yawed(radius, -angle / 2);
    for (int i = 1; i <= segments; ++i) {
        const float share = static_cast<float>(i) / static_cast<float>(segments);
        const glm::vec3 next = centre + yawed(radius, angle * (share - 0.5f));
        canvas.line(last, next, mark);
        last = next;
    }
}

/// A level circle.
void drawCircle(DebugDraw auto& canvas, const glm::vec3& centre, float radius, Mark mark) {
    drawArc(canvas, centre, forwardAxis() * radius, 2 * halfTurn<>, mark);
}

/// Three short lines that cross at a point.
void drawCross(DebugDraw auto& canvas, const glm::vec3& point, float radius, Mark mark) {
    canvas.line(point - rightAxis() * radius, point + rightAxis() * radius, mark);
    canvas.line(point - upAxis() * radius, point + upAxis() * radius, mark);
    canvas.line(point - forwardAxis() * radius, point + forwardAxis() * radius, mark);
}

/// Shows each point of a PositionSearch with its score in hundredths, or with `nameOf(fault)` if it
/// was rejected. A score that the costly test has yet to confirm ends in a question mark.
void drawSearch(DebugDraw auto& canvas, const auto& search, float radius, const auto& nameOf) {
    search.forEach([&](const auto& point) {
        const bool isRejected = point.fault != decltype(point.fault){};
        const Mark mark = isRejected ? Mark::blocked : Mark::steering;
        drawCross(canvas, point.position, radius, mark);
        char text[8]{};
        char* end = std::to_chars(text, text + 4, static_cast<int>(point.score * 100)).ptr;
        if (!point.isTested) *end++ = '?';
        canvas.label(point.position, isRejected ? nameOf(point.fault) : std::string_view(text, end),
                     mark);
    });
}

} // namespace wits::inline WITS_AXES
