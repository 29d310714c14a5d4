// A scene whose every figure replay.mjs can work out for itself.
#include <demo/stage.hpp>

namespace test::browser_fixture {

constexpr const char* markup = "</script><img src=x onerror=\"window.ran=1\"><!-- & \\ ' é\n";

/// Stands in for an agent and its Brain, and is its own world.
struct Thinker {
    struct Node {
        std::string_view text{};
        std::uint32_t depth = 0;
        bool isRunning = false;
        std::optional<float> score{};
    };

    static constexpr bool choosesAmongProposals = true;
    bool isTired = false;

    void forEachPolicy(auto&& visit) const { visit("Thinker", *this); }

    void forEachNode(const Thinker& /*world*/, auto&& visit) const {
        visit(Node{"utility", 0, true});
        visit(Node{"play", 1, !isTired, 0.5f});
        visit(Node{markup, 2, !isTired});
        visit(Node{"rest", 1, isTired, isTired ? 0.75f : 0.f});
    }
};

void play(demo::Stage& stage) {
    stage.level.addBox({-12, 0, -6}, {12, 2, -5});
    stage.level.markings.label({0, 0, 0}, markup, wits::Mark::boundary);
    const demo::Actor runner = stage.add({.name = "Runner"});
    const demo::Actor late = stage.add({.name = markup, .colour = demo::Colour::red});

    while (stage.runsUntil(10)) {
        const glm::vec3 position{2 * stage.time() - 10, 0, 0};
        stage.show(runner, {.position = position});
        stage.canvas(runner).line(position, {0, 1, 7}, wits::Mark::path);
        stage.enter(runner, stage.time() < 4 ? "jog" : "sprint", "the clock says so");
        if (stage.time() < 5) continue;
        stage.show(late, {.position = {3, 0, 5}});
        stage.enter(late, markup, markup);
        const Thinker thinker{.isTired = stage.time() > 8};
        stage.showTree(late, thinker, thinker);
    }
    stage.say("%s", markup);
}

const bool added = demo::addScript({.name = markup, .title = markup, .play = play});

} // namespace test::browser_fixture
