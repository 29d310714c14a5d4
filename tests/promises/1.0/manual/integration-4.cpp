#include <agents/guard.hpp>

struct Overlay {
    void line(const glm::vec3& from, const glm::vec3& to, wits::Mark mark);
    void label(const glm::vec3& position, std::string_view text, wits::Mark mark);
};

void show(const example::Guard& guard, Overlay& overlay) { guard.draw(overlay); }
