// expect: needs exactly one function named sense, decide, steer or act
// expect: Flee
#include <wits/agent/agent.hpp>

struct Flee {
    void decid(const auto& context, const wits::Percept& percept, wits::Intent& intent);
};

wits::Agent<Flee> agent;
