#include <agents/guard.hpp>
#include <wits/host/save.hpp>
#include <wits/host/scene.hpp>

struct Game {
    std::vector<example::Guard> guards;
    wits::SceneState scene;

    void fields(auto&& field) {
        field("guards", guards);
        field("scene", scene);
    }
};

wits::Result<> copyThroughBytes(const Game& from, Game& to) {
    const wits::Result<std::vector<std::byte>> bytes = wits::save(from);
    if (!bytes) return bytes.error();
    return wits::load(*bytes, to);
}
