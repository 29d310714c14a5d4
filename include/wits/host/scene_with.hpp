#pragma once

#include <wits/agent/detail/type_name.hpp>
#include <wits/host/scene.hpp>

namespace wits::inline WITS_AXES {

namespace detail {

template <class Service>
struct ServiceSlot {
    Service service{};
    std::vector<typename Service::Request> unsettled{};

    void fields(auto&& field) {
        field("service", service);
        field("unsettled", unsettled);
    }
};

} // namespace detail

/// A Scene with services of your own, which it settles after the library's. Call `update` on this,
/// and not through a reference to the plain Scene.
template <SharedService... Services>
class SceneWith : public Scene {
    using Office = detail::PostOffice<Services...>;

public:
    /// Your services and their unsettled requests. Save, hash or copy it with the SceneState.
    class OwnState : detail::ServiceSlot<Services>... {
    public:
        /// One of the services, for the host to change between frames.
        template <class Service>
        Service& get() {
            return slot<Service>().service;
        }

        /// Calls `visit(service, unsettled)` for each.
        void forEachService(auto&& visit) {
            (visit(slot<Services>().service, slot<Services>().unsettled), ...);
        }

        void fields(auto&& field) {
            (field(detail::typeName<Services>.data(), slot<Services>()), ...);
        }

    private:
        template <class Service>
        detail::ServiceSlot<Service>& slot() {
            return *this;
        }
    };

    /// One thread's way in.
    class View : public SceneView {
    public:
        /// Yours or the library's, to read.
        template <SharedService Service>
        const Service& service() const {
            return scene_.template service<Service>();
        }

        /// Keeps a request until the next `update`.
        template <class Request>
        void post(const Request& request) {
            if constexpr (Office::template takes<Request>) scene_.office_.post(request, thread_);
            else SceneView::post(request);
        }

    private:
        friend SceneWith;

        View(SceneWith& scene, std::size_t thread)
            : SceneView(scene.Scene::forThread(thread)), scene_(scene), thread_(thread) {}

        SceneWith& scene_;
        std::size_t thread_;
    };

    using Scene::Scene;

    /// As the Scene's. A service whose `settle` takes a third argument is handed this world.
    void update(std::span<const Target> targets, float deltaTime, auto&&... runJobs) {
        Scene::update(targets, deltaTime, runJobs...);
        office_.reserve(own_, agentRoom());
        if (!isFinite(deltaTime) || deltaTime <= 0.f) return;
        const float step = lesser(deltaTime, longestStep);
        for (std::size_t i = 0; i < Office::serviceCount; ++i)
            office_.template settleApart<SceneWith>(own_, i, step);
        office_.settleInWorld(own_, step, *this);
    }

    /// Ask anew each time: the call gathers what the threads have posted.
    OwnState& ownState() {
        office_.gatherInto(own_);
        return own_;
    }

    /// Yours or the library's, to read.
    template <SharedService Service>
    const Service& service() const {
        if constexpr (Office::template takes<typename Service::Request>) {
            return detail::serviceIn<Service>(own_);
        } else {
            return Scene::service<Service>();
        }
    }

    /// Keeps a request from thread 0 until the next `update`.
    template <class Request>
    void post(const Request& request) {
        forThread(0).post(request);
    }

    /// As the Scene's.
    void setThreadCount(std::size_t count) {
        Scene::setThreadCount(count);
        office_.setThreadCount(count);
        office_.reserve(own_, agentRoom());
    }

    /// As the Scene's.
    View forThread(std::size_t thread) { return {*this, thread}; }

private:
    OwnState own_;
    Office office_;
};

} // namespace wits::inline WITS_AXES
