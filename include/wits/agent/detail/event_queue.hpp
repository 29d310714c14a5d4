#pragma once

#include <wits/agent/detail/policy_traits.hpp>
#include <wits/core/assert.hpp>
#include <wits/math/scalar.hpp>

#include <cstdint>
#include <cstring>

namespace wits::inline WITS_AXES::detail {

inline constexpr std::size_t mostEventsInTick = 256;

/// Stands before each event's bytes.
struct EventHeader {
    static constexpr std::uint16_t nobody = 0xffff;

    std::uint16_t kind;     ///< the place of its type in the agent's list of events
    std::uint16_t proposer; ///< the policy whose being overruled withdraws it, or `nobody`
};

template <class List>
struct EventQueue;

/// Where policies put events. Its type does not depend on the host's handlers, so each policy is
/// compiled once however many calls of `tick` there are. Unwanted events are never stored.
template <class... Events>
struct EventQueue<TypeList<Events...>> {
    const bool* wanted; ///< by kind
    unsigned char* entries;
    std::size_t stride; ///< bytes from one entry to the next
    std::size_t size = 0;

    template <class Event>
    bool wants() const {
        return wanted[indexOf<Event, Events...>()];
    }

    template <class Event>
    void push(const Event& event, std::uint16_t proposer = EventHeader::nobody) {
        static_assert(PlainValue<Event>, "wits: an event must be a plain value");
        if (!wants<Event>()) return;
        WITS_ASSERT(size < mostEventsInTick, "wits: more than 256 events in one tick");
        if (size == mostEventsInTick) return;
        const EventHeader header{indexOf<Event, Events...>(), proposer};
        unsigned char* entry = entries + stride * size++;
        std::memcpy(entry, &header, sizeof header);
        std::memcpy(entry + sizeof header, &event, sizeof event);
    }

    EventHeader headerAt(std::size_t index) const {
        EventHeader header{};
        std::memcpy(&header, entries + stride * index, sizeof header);
        return header;
    }

    /// Drops the events that depend on a policy for which `isOverruled(index)` holds.
    void withdraw(const auto& isOverruled) {
        std::size_t kept = 0;
        for (std::size_t i = 0; i < size; ++i) {
            const std::uint16_t proposer = headerAt(i).proposer;
            if (proposer != EventHeader::nobody && isOverruled(proposer)) continue;
            if (kept != i) std::memcpy(entries + stride * kept, entries + stride * i, stride);
            ++kept;
        }
        size = kept;
    }
};

template <class List, class... Handlers>
class EventBuffer;

/// Holds one tick's events on the stack until the agent is no longer in use.
template <class... Events, class... Handlers>
class EventBuffer<TypeList<Events...>, Handlers...> {
public:
    template <class Handler>
    static constexpr bool hasEventFor = (std::is_invocable_v<Handler&, const Events&> || ...);

    EventQueue<TypeList<Events...>> queue{wanted, entries_, stride};

    void deliver(auto&&... handlers) const {
        if constexpr (stride > 0) {
            for (std::size_t i = 0; i < queue.size; ++i) {
                (void)(deliverIf<Events>(i, handlers...) || ...);
            }
        }
    }

private:
    template <class Event>
    static constexpr bool isWanted = (std::is_invocable_v<Handlers&, const Event&> || ...);

    static constexpr bool wanted[] = {isWanted<Events>...};

    static constexpr std::size_t stride = [] {
        std::size_t size = 0;
        ((size = greater(size, isWanted<Events> ? sizeof(EventHeader) + sizeof(Events) : 0)), ...);
        return size;
    }();

    template <class Event>
    bool deliverIf([[maybe_unused]] std::size_t index, [[maybe_unused]] auto&... handlers) const {
        if constexpr (isWanted<Event>) {
            if (queue.headerAt(index).kind != indexOf<Event, Events...>()) return false;
            Event event{};
            std::memcpy(static_cast<void*>(&event), entries_ + stride * index + sizeof(EventHeader),
                        sizeof event);
            (offer(event, handlers), ...);
        }
        return isWanted<Event>;
    }

    template <class Event, class Handler>
    static void offer([[maybe_unused]] const Event& event, [[maybe_unused]] Handler& handler) {
        if constexpr (std::is_invocable_v<Handler&, const Event&>) handler(event);
    }

    unsigned char entries_[stride * mostEventsInTick + 1]; // uninitialised: most ticks emit nothing
};

} // namespace wits::inline WITS_AXES::detail
