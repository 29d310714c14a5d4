#include "canvas.hpp"

namespace play {
namespace {

constexpr float foreshortening = 0.6f; // of heights

ImU32 colourOf(wits::Mark mark, float opacity) {
    const auto colour = [&](int red, int green, int blue) {
        return ImColor(red, green, blue, static_cast<int>(255 * opacity));
    };
    switch (mark) {
    case wits::Mark::path: return colour(111, 220, 140);
    case wits::Mark::sight: return colour(255, 224, 102);
    case wits::Mark::target: return colour(255, 159, 69);
    case wits::Mark::steering: return colour(92, 225, 230);
    case wits::Mark::boundary: return colour(157, 180, 214);
    default: return colour(255, 107, 107);
    }
}

} // namespace

Canvas::Canvas(const glm::vec2& levelSize, const glm::vec2& pixels) : levelSize_(levelSize) {
    const glm::vec2 fit = pixels / (levelSize + glm::vec2(1, 4)); // with room for the hints
    scale_ = std::floor(wits::lesser(fit.x, fit.y)); // whole pixels leave no seams between walls
    origin_ = (pixels - levelSize * scale_) / 2.f;
}

void Canvas::line(const glm::vec3& from, const glm::vec3& to, wits::Mark mark) {
    // On the floor, a sight cone covers the places that it can see.
    list_.PushClipRect(project({0, 0, 0}), project(wits::fromGround(levelSize_)));
    list_.AddLine(project(wits::flattened(from)), project(wits::flattened(to)),
                  colourOf(mark, opacity));
    list_.PopClipRect();
}

void Canvas::label(const glm::vec3& position, std::string_view words, wits::Mark mark) {
    if (opacity == 1.f) text(position, words, colourOf(mark, opacity));
}

void Canvas::stroke(const glm::vec3& from, const glm::vec3& to, float thickness, ImU32 colour) {
    list_.AddLine(project(from), project(to), colour, thickness * scale_);
}

void Canvas::disc(const glm::vec3& centre, float radius, ImU32 colour) {
    list_.AddCircleFilled(project(centre), radius * scale_, colour, 20);
}

void Canvas::rectangle(const glm::vec3& corner, const glm::vec3& opposite, ImU32 colour) {
    list_.AddRectFilled(project(corner), project(opposite), colour);
}

void Canvas::text(const glm::vec3& position, std::string_view words, ImU32 colour) {
    const char* const end = words.data() + words.size();
    const ImVec2 size = ImGui::CalcTextSize(words.data(), end);
    const ImVec2 foot = project(position);
    const ImVec2 start{std::floor(foot.x - size.x / 2), std::floor(foot.y - size.y)};
    list_.AddRectFilled({start.x - 3, start.y}, {start.x + size.x + 3, start.y + size.y + 1},
                        IM_COL32(16, 21, 30, 190), 3);
    list_.AddText(start, colour, words.data(), end);
}

ImVec2 Canvas::project(const glm::vec3& point) const {
    return {origin_.x + point.x * scale_,
            origin_.y + (point.z - point.y * foreshortening) * scale_};
}

} // namespace play
