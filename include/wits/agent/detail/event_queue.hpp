#pragma once

#include <wits/agent/detail/policy_traits.hpp>
#include <wits/core/assert.hpp>
#include <wits/math/scalar.hpp>

#include <cstring>

namespace wits::inline WITS_AXES::detail {

template <class List, class... Handlers>
class EventQueue;

/// Holds one tick's events on the stack until the agent is no longer in use. An event that no
/// handler accepts is never stored.
template <class... Events, class... Handlers>
class EventQueue<EventList<Events...>, Handlers...> {
public:
    template <class Handler>
    static constexpr bool hasEventFor = (std::is_invocable_v<Handler&, const Events&> || ...);

    template <class Event>
    static constexpr bool isWanted = (std::is_invocable_v<Handlers&, const Event&> || ...);

    template <class Event>
    void push([[maybe_unused]] const Event& event) {
        static_assert(std::is_trivially_copyable_v<Event>, "wits: an event must be a plain value");
        if constexpr (isWanted<Event>) {
            WITS_ASSERT(size_ < capacity, "wits: more than 256 events in one tick");
            if (size_ == capacity) return;
            entries_[size_].kind = indexOf<Event, Events...>();
            std::memcpy(entries_[size_++].bytes, &event, sizeof event);
        }
    }

    void deliver(auto&&... handlers) const {
        for (std::size_t i = 0; i < size_; ++i) {
            (void)(deliverIf<Events>(entries_[i], handlers...) || ...);
        }
    }

private:
    static constexpr std::size_t capacity = sizeof...(Handlers) > 0 ? 256 : 1;

    static constexpr std::size_t largestEvent() {
        std::size_t size = 1;
        ((size = greater(size, isWanted<Events> ? sizeof(Events) : 0)), ...);
        return size;
    }

    struct Entry {
        std::size_t kind;
        unsigned char bytes[largestEvent()];
    };

    template <class Event>
    static bool deliverIf(const Entry& entry, [[maybe_unused]] auto&... handlers) {
        if (entry.kind != indexOf<Event, Events...>()) return false;
        if constexpr (isWanted<Event>) {
            Event event{};
            std::memcpy(static_cast<void*>(&event), entry.bytes, sizeof event);
            (offer(event, handlers), ...);
        }
        return true;
    }

    template <class Event, class Handler>
    static void offer([[maybe_unused]] const Event& event, [[maybe_unused]] Handler& handler) {
        if constexpr (std::is_invocable_v<Handler&, const Event&>) handler(event);
    }

    Entry entries_[capacity]; // left uninitialised: most ticks emit nothing
    std::size_t size_ = 0;
};

} // namespace wits::inline WITS_AXES::detail
