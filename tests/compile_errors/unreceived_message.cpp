// expect: no policy of this agent receives this message
// expect: Postcard
#include <wits/agent/agent.hpp>
#include <wits/policies/act/host_motor.hpp>

struct Postcard {};

void write(wits::Agent<wits::HostMotor>& agent) { agent.send(Postcard{}); }
