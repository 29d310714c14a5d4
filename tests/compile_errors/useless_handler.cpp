// expect: a handler accepts none of the events
#include <wits/agent/agent.hpp>
#include <wits/policies/act/host_motor.hpp>

void tick(wits::Agent<wits::HostMotor>& agent) {
    agent.tick(0, 0.1f, [](const wits::Fired&) {});
}
