#include <wits/core/state_machine.hpp>

#include <doctest/doctest.h>

#include <string>

namespace test::state_machine {
using namespace wits;

enum class Letter : char { none, a = 'A', b, c };

TEST_CASE("a state entered again starts its clock again") {
    StateMachine<Letter> machine;
    machine.change(Letter::a);
    machine.advance(1.5f);
    CHECK(machine.timeInState() == 1.5f);
    machine.change(Letter::b);
    machine.change(Letter::a);
    CHECK(machine.timeInState() == 0.f);
}

TEST_CASE("a change asked for inside a hook waits for the one under way") {
    StateMachine<Letter> machine;
    std::string log;
    const auto exit = [&](Letter state) {
        if (state != Letter::none) log += {'-', static_cast<char>(state)};
    };
    const auto enter = [&](Letter state) {
        if (state == Letter::b) machine.change(Letter::c);
        log += {'+', static_cast<char>(state)};
    };
    machine.change(Letter::a, exit, enter);
    machine.change(Letter::b, exit, enter);
    CHECK(log == "+A-A+B-B+C");
    CHECK(machine.state() == Letter::c);
}

TEST_CASE("states that hand over to each other for ever still return") {
    StateMachine<Letter> machine;
    int entered = 0;
    machine.change(
        Letter::a, [](Letter /*state*/) {},
        [&](Letter state) {
            ++entered;
            machine.change(state == Letter::a ? Letter::b : Letter::a);
        });
    CHECK(entered == StateMachine<Letter>::longestChain);
    machine.change(Letter::c);
    CHECK(machine.is(Letter::c));
}

} // namespace test::state_machine
