#pragma once

#include <wits/core/assert.hpp>
#include <wits/host/detail/id_sorter.hpp>

#include <variant>

namespace wits::inline WITS_AXES {

namespace detail {
template <class T, class... Types>
concept OneOf = (std::is_same_v<T, Types> || ...);
} // namespace detail

/// Keeps the events of agents that tick on several threads, and delivers them afterward in one
/// order: by agent id, then as emitted. List the events that you want; others cost nothing.
template <class... Events>
class EventLog {
    struct Entry {
        std::uint64_t agentId = 0;
        std::variant<Events...> event{};
    };

public:
    /// Where one thread's events go.
    class alignas(detail::threadSpacing) Writer {
    public:
        /// A handler for one agent's `tick`.
        auto handlerFor(std::uint64_t agentId) {
            return [this, agentId](const detail::OneOf<Events...> auto& event) {
                entries_.push_back({agentId, event});
            };
        }

    private:
        friend EventLog;
        std::vector<Entry> entries_;
    };

    /// It allocates no more until a frame has over `eventsPerFrame` events.
    explicit EventLog(std::size_t threadCount, std::size_t eventsPerFrame = 1024)
        : writers_(threadCount) {
        for (Writer& writer : writers_) writer.entries_.reserve(eventsPerFrame);
        merged_.reserve(eventsPerFrame);
        sorter_.reserve(eventsPerFrame);
    }

    /// The writer for one thread, counted from 0.
    Writer& forThread(std::size_t thread) {
        WITS_ASSERT(thread < writers_.size(), "wits: this EventLog was made for fewer threads");
        return writers_[thread];
    }

    /// Once every thread is done: calls `handler(agentId, event)` for each handler that accepts
    /// the event, and empties the log.
    template <class... Handlers>
    void deliver(Handlers&&... handlers) {
        static_assert((hasEventFor<Handlers> && ...),
                      "wits: a handler must accept (std::uint64_t, an event of this log)");
        merged_.clear();
        for (Writer& writer : writers_) {
            merged_.insert(merged_.end(), writer.entries_.begin(), writer.entries_.end());
            writer.entries_.clear();
        }
        sorter_.sort(merged_);
        for (const Entry& entry : merged_) (offerTo(handlers, entry), ...);
    }

private:
    template <class Handler, class Event>
    static constexpr bool accepts = std::is_invocable_v<Handler&, std::uint64_t, const Event&>;

    template <class Handler>
    static constexpr bool hasEventFor = (accepts<Handler, Events> || ...);

    static void offerTo(auto& handler, const Entry& entry) {
        (offerIf<Events>(handler, entry), ...);
    }

    template <class Event, class Handler>
    static void offerIf([[maybe_unused]] Handler& handler, [[maybe_unused]] const Entry& entry) {
        if constexpr (accepts<Handler, Event>) {
            if (const Event* event = std::get_if<Event>(&entry.event))
                handler(entry.agentId, *event);
        }
    }

    std::vector<Writer> writers_;
    std::vector<Entry> merged_;
    detail::IdSorter<Entry> sorter_;
};

/// Ticks a range of agents as one job, with one thread's world and, if given, its event writer.
void tickRange(auto&& agents, auto&& world, float deltaTime, auto&... writer) {
    for (auto& agent : agents) agent.tick(world, deltaTime, writer.handlerFor(agent.id())...);
}

} // namespace wits::inline WITS_AXES
