#pragma once

#include <wits/core/namespace.hpp>

#include <cstdint>
#include <string_view>

// The names in these events are the tree's own text, and last as long as it does.

namespace wits::inline WITS_AXES {

/// Event: a tree asks the host to do something, and waits for a TaskDone.
struct TaskStarted {
    std::string_view task{};  ///< one of the vocabulary's
    std::uint32_t ticket = 0; ///< tells it from this agent's other tasks
};

/// Message: the host's answer to a TaskStarted. One for a task that is over is ignored.
struct TaskDone {
    std::uint32_t ticket = 0; ///< of that TaskStarted
    bool succeeded = true;    ///< what the leaf is to answer
};

/// Event: the tree no longer waits for a task, so the host should stop it.
struct TaskHalted {
    std::uint32_t ticket = 0; ///< of its TaskStarted
};

/// Event: the tree, the agent and the host do not fit together. It comes at most once in 5 s.
struct BrainFault {
    std::string_view reason{};  ///< for people to read
    std::string_view subject{}; ///< the name that it is about, if the tree has it
};

} // namespace wits::inline WITS_AXES
