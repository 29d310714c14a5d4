// A scene whose every figure replay.mjs can work out for itself.
#include <demo/stage.hpp>

namespace test::browser_fixture {

constexpr const char* markup = "</script><img src=x onerror=\"window.ran=1\"><!-- & \\ ' é\n";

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
    }
    stage.say("%s", markup);
}

const bool added = demo::addScript({.name = markup, .title = markup, .play = play});

} // namespace test::browser_fixture
