#pragma once

#include <wits/agent/world/services.hpp>
#include <wits/core/assert.hpp>
#include <wits/host/detail/id_sorter.hpp>

namespace wits::inline WITS_AXES {

/// Takes the requests to one service from any number of threads, and gathers them in one order:
/// by agent id, then as posted.
template <SharedService Service>
class Outbox {
public:
    /// What it takes.
    using Request = typename Service::Request;

    /// Where one thread's requests go.
    class alignas(detail::threadSpacing) Writer {
    public:
        /// Grows only if it is still half full without its repeats, so that requests do not pile up
        /// in a world that is never updated.
        void post(const Request& request) {
            if (requests_.size() == requests_.capacity()) {
                detail::IdSorter<Request>{}.sort(requests_);
                dropRepeats(requests_);
                requests_.reserve(2 * requests_.size());
            }
            requests_.push_back(request);
        }

    private:
        friend Outbox;
        std::vector<Request> requests_;
    };

    /// Makes a writer for each of at least this many threads. It starts with one.
    void setThreadCount(std::size_t count) {
        if (writers_.size() < count) writers_.resize(count);
    }

    /// Makes room for this many requests a frame, from any of the threads that it has now.
    void reserve(std::size_t requestCount) {
        for (Writer& writer : writers_) writer.requests_.reserve(requestCount);
        sorter_.reserve(requestCount);
    }

    /// The writer for one thread, counted from 0.
    Writer& forThread(std::size_t thread) {
        WITS_ASSERT(thread < writers_.size(), "wits: call setThreadCount with more threads");
        return writers_[thread];
    }

    /// Once every thread is done: moves what they have posted to `unsettled`, and puts that in the
    /// order that the service's `settle` expects.
    void gatherInto(std::vector<Request>& unsettled) {
        for (Writer& writer : writers_) {
            unsettled.insert(unsettled.end(), writer.requests_.begin(), writer.requests_.end());
            writer.requests_.clear();
        }
        sorter_.sort(unsettled);
        dropRepeats(unsettled);
    }

private:
    /// Each agent's requests must stand together, in the order that it made them.
    static void dropRepeats([[maybe_unused]] std::vector<Request>& requests) {
        if constexpr (requires { Service::repeats(requests[0], requests[0]); }) {
            auto kept = requests.begin();
            for (auto request = requests.begin(); request != requests.end(); ++request) {
                auto later = request + 1;
                const auto isOwn = [&] {
                    return later != requests.end() && later->agentId == request->agentId;
                };
                while (isOwn() && !Service::repeats(*request, *later)) ++later;
                if (!isOwn()) *kept++ = *request;
            }
            requests.erase(kept, requests.end());
        }
    }

    std::vector<Writer> writers_{1};
    detail::IdSorter<Request> sorter_;
};

} // namespace wits::inline WITS_AXES
