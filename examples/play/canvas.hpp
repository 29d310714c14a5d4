#pragma once

#include <wits/agent/debug_draw.hpp>

#include <imgui.h>

namespace play {

/// Draws the world from above and a little to the south, behind Dear ImGui's windows.
class Canvas {
public:
    /// Fits a level of this size into the left of the window.
    Canvas(const glm::vec2& levelSize, const glm::vec2& pixels);

    float opacity = 1.f; ///< of debug drawing

    // These two make it a wits::DebugDraw.
    void line(const glm::vec3& from, const glm::vec3& to, wits::Mark mark);
    void label(const glm::vec3& position, std::string_view words, wits::Mark mark);

    void stroke(const glm::vec3& from, const glm::vec3& to, float thickness, ImU32 colour);
    void disc(const glm::vec3& centre, float radius, ImU32 colour);
    void rectangle(const glm::vec3& corner, const glm::vec3& opposite, ImU32 colour);
    void text(const glm::vec3& position, std::string_view words, ImU32 colour);

private:
    ImVec2 project(const glm::vec3& point) const;

    ImDrawList& list_ = *ImGui::GetBackgroundDrawList();
    glm::vec2 levelSize_;
    float scale_ = 1.f; // pixels to the metre
    glm::vec2 origin_{0.f};
};

static_assert(wits::DebugDraw<Canvas>);

} // namespace play
