#pragma once

#include <wits/host/detail/id_sorter.hpp>
#include <wits/host/scene_state.hpp>

// A Scene keeps requests until its next `update`. If that never comes, agents repeat theirs in
// every tick. Only the last of the repeats has any effect, so the others are dropped.

namespace wits::inline WITS_AXES::detail {

inline bool asksTheSame(const DoorRequest& a, const DoorRequest& b) {
    return a.door == b.door && a.keys == b.keys;
}

inline bool asksTheSame(const PlaceRequest& a, const PlaceRequest& b) {
    return a.targetId == b.targetId;
}

inline bool asksTheSame(const SearchRequest& a, const SearchRequest& b) {
    return a.isDone == b.isDone;
}

/// The requests must be in order of agent, and each agent's in the order that it made them.
template <class Request>
void dropRepeats(std::vector<Request>& requests) {
    auto kept = requests.begin();
    for (auto request = requests.begin(); request != requests.end(); ++request) {
        bool isRepeated = false;
        for (auto later = request + 1;
             !isRepeated && later != requests.end() && later->agentId == request->agentId;
             ++later) {
            isRepeated = asksTheSame(*request, *later);
        }
        if (!isRepeated) *kept++ = *request;
    }
    requests.erase(kept, requests.end());
}

/// Adds to an outbox, which grows only if it is still half full without its repeats.
template <class Request>
void postTo(std::vector<Request>& outbox, const Request& request) {
    if (outbox.size() == outbox.capacity()) {
        IdSorter<Request>{}.sort(outbox);
        dropRepeats(outbox);
        outbox.reserve(2 * outbox.size());
    }
    outbox.push_back(request);
}

} // namespace wits::inline WITS_AXES::detail
