#pragma once

#include <wits/agent/debug_draw.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace demo {

/// A wits::DebugDraw canvas that keeps what is drawn on it.
struct Drawing {
    struct Line {
        glm::vec3 from{0.f};
        glm::vec3 to{0.f};
        wits::Mark mark{};
    };
    struct Label {
        glm::vec3 position{0.f};
        std::string text{};
        wits::Mark mark{};
    };

    std::vector<Line> lines{};
    std::vector<Label> labels{};

    void line(const glm::vec3& from, const glm::vec3& to, wits::Mark mark);
    void label(const glm::vec3& position, std::string_view text, wits::Mark mark);
};

static_assert(wits::DebugDraw<Drawing>);

} // namespace demo
