#pragma once

#include <wits/agent/agent_concepts.hpp>
#include <wits/agent/context.hpp>
#include <wits/agent/debug_draw.hpp>
#include <wits/agent/detail/arrival.hpp>
#include <wits/agent/detail/event_queue.hpp>
#include <wits/agent/detail/policy_list.hpp>
#include <wits/agent/detail/think_clock.hpp>
#include <wits/agent/detail/type_name.hpp>

namespace wits::inline WITS_AXES {

/// A character made of policies. Each tick runs them stage by stage (sense, decide, steer, act),
/// and within a stage in the order listed. It is a plain value: copy it to save it, assign to roll
/// back.
template <class... Policies>
class Agent {
    static_assert((detail::isValidPolicy<Policies>() && ...));

    template <class Old, class... New>
    using Spliced = decltype(detail::applied<Agent>(
        typename detail::Spliced<Old, TypeList<New...>, Policies...>::List{}));

public:
    /// Every event that `tick` can deliver.
    using Events = detail::AllEvents<Policies...>;

    /// This agent with more policies after its own.
    template <class... More>
    using With = Agent<Policies..., More...>;

    /// This agent with more policies just before one of its own, which can then overrule them.
    template <class Later, class... More>
    using WithBefore = Spliced<Later, More..., Later>;

    /// This agent with one policy left out.
    template <class Old>
    using Without = Spliced<Old>;

    /// This agent with one policy swapped for another, such as its motor for HostMotor.
    template <class Old, class New>
    using Replacing = Spliced<Old, New>;

    /// The host may read and write it between ticks. While it holds NaN, ticks do nothing.
    /// A rotation that is not of unit length is made so.
    Body body;

    Agent() : Agent(Spawn{}) {}

    explicit Agent(const Spawn& spawn)
        : body(spawn.body), id_(spawn.id), random_(Random{spawn.seed}.next() ^ spawn.id),
          team_(spawn.team), thinkClock_(spawn.id) {
        intent_.author = firstDecider();
        if (isFinite(body)) detail::mendRotation(body);
        [[maybe_unused]] const Spawn mended{spawn.id, spawn.seed, body, spawn.team};
        (start<Policies>(mended), ...);
    }

    /// Takes the body, identity and random numbers of another kind of agent, and the policies that
    /// both have. A policy takes the settings of one that it replaces, if they are of the same
    /// type, and a stand-in such as HostMotor takes the limits of the motor.
    template <class... Others>
    explicit Agent(const Agent<Others...>& other)
        : Agent(Spawn{.id = other.id_,
                      .seed = Random{other.random_}.next(),
                      .body = other.body,
                      .team = other.team_}) {
        random_ = other.random_;
        thinkClock_ = other.thinkClock_;
        (adopt<Policies>(other), ...);
    }

    /// Advances by `deltaTime` seconds, sends the events to those of its own policies that receive
    /// them, and then calls each handler with the events that it accepts.
    /// By then the agent is no longer in use, so a handler may move or delete it.
    /// A step that is zero, negative or not finite changes nothing.
    template <class World, class... Handlers>
    void tick(World&& world, float deltaTime, Handlers&&... handlers) {
        using Buffer = detail::EventBuffer<Events, Echo, Handlers...>;
        static_assert((Buffer::template hasEventFor<Handlers> && ...),
                      "wits: a handler accepts none of the events that this agent emits");
        Buffer buffer;
        advance(world, deltaTime, buffer.queue);
        if constexpr (Buffer::template hasEventFor<Echo>) buffer.deliver(Echo{*this});
        buffer.deliver(handlers...);
    }

    /// Lets a far-away agent sense, decide and steer only this often, in seconds, and act on its
    /// last Intent in the ticks between. Agents with different ids take turns. With 0 it thinks in
    /// every tick, and it never waits longer than `longestStep`. It also thinks after a message,
    /// and while a policy's `needsEveryTick()` is true.
    void setThinkInterval(float interval) { thinkClock_.setInterval(interval); }

    /// Offers a message to the policies that receive it, in order, until one consumes it.
    /// Whatever it causes happens in the next tick.
    template <class Message>
    void send(const Message& message) {
        static_assert((isReceiver<Policies, Message> || ...),
                      "wits: no policy of this agent receives this message");
        if (isFinite(body)) detail::mendRotation(body);
        (void)(isConsumedBy<Policies>(message) || ...);
        thinkClock_.wake();
    }

    /// One of the policies, to tune its `config` or to ask it something.
    template <class Policy>
    Policy& get() {
        return const_cast<Policy&>(static_cast<const Agent&>(*this).get<Policy>());
    }

    template <class Policy>
    const Policy& get() const {
        static_assert((std::is_same_v<Policy, Policies> || ...),
                      "wits: this agent has no such policy");
        return static_cast<const detail::Slot<Policy>&>(policies_).policy;
    }

    /// The state of the policy in charge, or that policy's name if it has no states.
    /// A Brain's name for the running branch comes before either.
    std::string_view stateName() const { return nameOfState(); }

    /// What the last tick sensed.
    const Percept& percept() const { return percept_; }

    /// What the last tick meant to do. A host that moves the body itself reads this.
    const Intent& intent() const { return intent_; }

    /// As given at the spawn.
    std::uint64_t id() const { return id_; }

    /// As given at the spawn, or last set.
    Team team() const { return team_; }

    /// Changes sides. In its next tick it lets go of a target that is no longer hostile.
    void setTeam(Team team) {
        team_ = team;
        thinkClock_.wake();
    }

    /// The agent as others sense and avoid it, for the world's list of targets.
    Target asTarget() const {
        Target target{id_, body.position, body.velocity, team_,
                      publishedOr(view(), MotorLimits{}).radius};
        (describe<Policies>(target), ...);
        return target;
    }

    /// The same for a list that is made before this frame's tick of `deltaTime`. A world gives
    /// targets as they stand at the frame's end, so this is where its motor will have brought it.
    Target asTarget(float deltaTime) const {
        Target target = asTarget();
        if (detail::hasMotor(policies_) && isFinite(deltaTime)) {
            target.position += body.velocity * clamped(deltaTime, 0.f, longestStep);
        }
        return target;
    }

    /// Shows what the policies see and plan.
    void draw(DebugDraw auto& canvas) const { (drawPolicy<Policies>(canvas), ...); }

    /// Calls `visit(name, policy)` for each policy in order, as an editor needs.
    void forEachPolicy(auto&& visit) {
        (visit(detail::typeName<Policies>.data(), get<Policies>()), ...);
    }

    /// The same, to read them.
    void forEachPolicy(auto&& visit) const {
        (visit(detail::typeName<Policies>.data(), get<Policies>()), ...);
    }

    /// Lists the agent's own state. Its policies' are reached through `forEachPolicy`.
    void fields(auto&& field) {
        field("body", body);
        field("id", id_);
        field("random", random_);
        field("team", team_);
        field("thinkClock", thinkClock_);
        field("percept", percept_);
        field("intent", intent_);
    }

private:
    template <class...>
    friend class Agent;

    using Slots = detail::Slots<Policies...>;

    template <class Policy>
    static constexpr auto index = static_cast<std::uint8_t>(detail::indexOf<Policy, Policies...>());

    template <class Policy, class Message>
    static constexpr bool isReceiver = detail::Receives<Policy, Message, Slots>;

    struct Echo {
        Agent& agent;

        template <class Event>
        requires(isReceiver<Policies, Event> || ...) void operator()(const Event& event) const {
            agent.send(event);
        }
    };

    using Queue = detail::EventQueue<Events>;

    template <class World>
    struct Tick {
        World& world;
        Queue& queue;
        float deltaTime;
        std::uint8_t lastAuthor;
        Progress lastProgress;
        bool wasHelpless;
        std::string_view reasons[sizeof...(Policies) + 1]{};
    };

    static constexpr std::uint8_t firstDecider() {
        std::uint8_t first = 0;
        (void)((detail::Decides<Policies> || (++first, false)) || ...);
        return first;
    }

    /// The place of the policy that chooses among those before it, such as a Brain.
    static constexpr std::uint8_t chooserPlace = [] {
        std::uint8_t first = 0;
        (void)((detail::Chooses<Policies> || (++first, false)) || ...);
        return first;
    }();

    static constexpr bool hasChooser = chooserPlace < sizeof...(Policies);
    static_assert((0 + ... + int{detail::Chooses<Policies>}) <= 1 &&
                      (!hasChooser || chooserPlace < 32),
                  "wits: an agent may have one policy that chooses, with at most 31 before it");

    template <class Policy>
    using IfChooser = std::conditional_t<detail::Chooses<Policy>, TypeList<Policy>, TypeList<>>;

    const auto& chooser() const {
        return [this]<class Policy>(TypeList<Policy> /*one*/) -> const Policy& {
            return this->template get<Policy>();
        }(detail::Joined<IfChooser<Policies>...>{});
    }

    /// All of a tick that does not depend on the host's handlers.
    template <class World>
    void advance(World& world, float deltaTime, Queue& queue) {
        if (!isFinite(deltaTime) || deltaTime <= 0.f || !isFinite(body)) return;
        detail::mendRotation(body);
        const float step = lesser(deltaTime, longestStep);
        Tick<World> now{world,
                        queue,
                        thinkClock_.advance(step),
                        intent_.author,
                        intent_.progress,
                        detail::isHelpless(intent_)};
        if (now.deltaTime > 0.f) think(now);
        else if (intent_.aim) intent_.aim->fire = false; // the aim is out of date
        now.deltaTime = step;
        (act<Policies>(now), ...);
        if (thinkClock_.skipsTicks() && !canSkipThought()) thinkClock_.wake();
    }

    /// Whether the proposal of the policy at this place is dropped when `author` is in charge.
    bool isOverruled(std::size_t policy, std::size_t author, bool isHelpless) const {
        if constexpr (hasChooser) {
            // A chosen policy that is forced up a ladder still has the chooser's consent.
            if (policy == chooserPlace && author < policy)
                return isHelpless && !chooser().heeds(author);
            if (policy < chooserPlace && author <= chooserPlace && !isHelpless)
                return !chooser().heeds(policy);
        }
        return isHelpless ? author != policy : author > policy;
    }

    WITS_DETAIL_INLINE void think(auto& now) {
        const bool reportsChanges = now.queue.template wants<StateChanged>();
        const std::string_view stateBefore =
            reportsChanges ? reportedState(now) : std::string_view{};
        percept_ = {};
        if (!asTarget().isDead) (sense<Policies>(now), ...);

        intent_ = {.author = firstDecider()};
        [[maybe_unused]] detail::Manner loose;
        if constexpr (hasChooser) choose(now, loose);
        (decide<Policies>(now, loose), ...);
        now.queue.withdraw([this](std::size_t policy) {
            return isOverruled(policy, intent_.author, detail::isHelpless(intent_));
        });
        if (reportsChanges) reportChange(now, stateBefore);
        detail::dropNonFinite(intent_);

        (steer<Policies>(now), ...);
        if constexpr ((detail::Steers<Policies> || ...)) detail::dropNonFinite(intent_);
        if (intent_.destination && intent_.progress == Progress::none) noteArrival(now.deltaTime);
    }

    /// Flyers make straight for a destination, with no path follower to say when they are there.
    void noteArrival(float deltaTime) {
        const MotorLimits limits = publishedOr(view(), MotorLimits{});
        if (detail::hasArrived(*intent_.destination, body, limits, deltaTime)) {
            intent_.progress = Progress::arrived;
        }
    }

    template <class Policy, class World>
    detail::Context<Policy, World, Slots, Queue> contextFor(Tick<World>& now) {
        const bool wasOverruled = isOverruled(index<Policy>, now.lastAuthor, now.wasHelpless);
        const bool wasInCharge = detail::Chooses<Policy> ? now.lastAuthor <= index<Policy>
                                                         : now.lastAuthor == index<Policy>;
        return {.world = now.world,
                .body = body,
                .deltaTime = now.deltaTime,
                .random = random_,
                .id = id_,
                .team = team_,
                .wasOverruled = detail::Decides<Policy> && wasOverruled,
                .progress = wasInCharge ? now.lastProgress : Progress::none,
                .policies = policies_,
                .queue = now.queue,
                .reason = now.reasons[index<Policy>]};
    }

    template <class Policy>
    WITS_DETAIL_INLINE void sense([[maybe_unused]] auto& now) {
        if constexpr (detail::Senses<Policy>) {
            const auto context = contextFor<Policy>(now);
            static_assert(detail::Writes<Policy, Percept, decltype(context)>,
                          "wits: write `sense(const auto& context, Percept&)`");
            get<Policy>().sense(context, percept_);
        }
    }

    /// Runs the `decide` policies up to the chooser, and hands it what they propose.
    void choose(auto& now, detail::Manner& loose) {
        Intent proposals[std::size_t{chooserPlace} + 1];
        (propose<Policies>(now, proposals), ...);
        for (const Intent& proposal : proposals) {
            if (detail::isHelpless(proposal)) intent_ = proposal;
        }
        if (!detail::saysHowToMove(intent_)) detail::overlayManner(loose, intent_);
    }

    template <class Policy>
    void propose([[maybe_unused]] auto& now, [[maybe_unused]] Intent* proposals) {
        if constexpr (detail::Chooses<Policy>) {
            get<Policy>().decide(contextFor<Policy>(now), percept(), intent_,
                                 {proposals, std::size_t{chooserPlace}});
        } else if constexpr (detail::Decides<Policy> && index<Policy> < chooserPlace) {
            proposals[index<Policy>].author = index<Policy>;
            decideInto<Policy>(now, proposals[index<Policy>]);
        }
    }

    template <class Policy>
    WITS_DETAIL_INLINE void decideInto(auto& now, Intent& proposal) {
        const auto context = contextFor<Policy>(now);
        static_assert(detail::Writes<Policy, Intent, decltype(context), Percept>,
                      "wits: write `decide(const auto& context, const Percept&, Intent&)`");
        get<Policy>().decide(context, percept(), proposal);
    }

    template <class Policy>
    WITS_DETAIL_INLINE void decide([[maybe_unused]] auto& now,
                                   [[maybe_unused]] detail::Manner& loose) {
        if constexpr (detail::Decides<Policy> && (!hasChooser || index < Policy >> chooserPlace)) {
            if constexpr (index<Policy> == firstDecider()) {
                decideInto<Policy>(now, intent_);
                if (!detail::saysHowToMove(intent_)) detail::overlayManner(loose, intent_);
            } else {
                Intent proposal{.author = index<Policy>};
                decideInto<Policy>(now, proposal);
                detail::merge(intent_, proposal, loose);
            }
        }
    }

    template <class Policy>
    WITS_DETAIL_INLINE void steer([[maybe_unused]] auto& now) {
        if constexpr (detail::Steers<Policy>) {
            const auto context = contextFor<Policy>(now);
            static_assert(detail::Writes<Policy, Intent, decltype(context), Percept>,
                          "wits: write `steer(const auto& context, const Percept&, Intent&)`");
            get<Policy>().steer(context, percept(), intent_);
        }
    }

    template <class Policy>
    WITS_DETAIL_INLINE void act([[maybe_unused]] auto& now) {
        if constexpr (detail::Acts<Policy>) {
            const auto context = contextFor<Policy>(now);
            static_assert(detail::Writes<Policy, Body, decltype(context), Intent>,
                          "wits: write `act(const auto& context, const Intent&, Body&)`");
            const Body before = body;
            get<Policy>().act(context, intent(), body);
            if (!isFinite(body)) body = before;
        }
    }

    /// When the lead changes hands, it is by force, or the later policy took over or let go.
    WITS_DETAIL_INLINE void reportChange(auto& now, std::string_view from) const {
        const std::string_view to = reportedState(now);
        if (to == from) return;
        const std::uint8_t later = greater(now.lastAuthor, intent_.author);
        std::string_view reason = now.reasons[detail::isHelpless(intent_) ? intent_.author : later];
        if constexpr (hasChooser) {
            const bool wasChosen = later <= chooserPlace && !detail::isHelpless(intent_);
            if (wasChosen && !now.reasons[chooserPlace].empty()) reason = now.reasons[chooserPlace];
        }
        if (reason.empty()) {
            reason = intent_.author > now.lastAuthor   ? "a later policy took over"
                     : intent_.author < now.lastAuthor ? "a later policy let go"
                                                       : "the policy gave no reason";
        }
        constexpr std::string_view names[] = {detail::typeName<Policies>..., ""};
        now.queue.push(StateChanged{from, to, reason, names[intent_.author]});
    }

    /// Given the world, a chooser answers with text that outlasts the agent.
    std::string_view nameOfState([[maybe_unused]] auto&... world) const {
        if constexpr (hasChooser) {
            const std::string_view branch = chooser().stateName(world...);
            const bool isObeyed =
                !isOverruled(chooserPlace, intent_.author, detail::isHelpless(intent_));
            if (isObeyed && !branch.empty()) return branch;
        }
        std::string_view name = "idle";
        (void)((isInCharge<Policies>() && (name = stateOf<Policies>(), true)) || ...);
        return name;
    }

    std::string_view reportedState([[maybe_unused]] auto& now) const {
        if constexpr (hasChooser) return nameOfState(now.world);
        else return stateName();
    }

    template <class Policy>
    bool isInCharge() const {
        return detail::Decides<Policy> && !detail::Chooses<Policy> &&
               intent_.author == index<Policy>;
    }

    template <class Policy>
    std::string_view stateOf() const {
        if constexpr (requires(const Policy& policy) { policy.stateName(); }) {
            return get<Policy>().stateName();
        } else {
            return detail::typeName<Policy>;
        }
    }

    template <class Policy>
    void start([[maybe_unused]] const Spawn& spawn) {
        if constexpr (requires(Policy & policy) { policy.start(spawn); })
            get<Policy>().start(spawn);
    }

    template <class Policy>
    void describe([[maybe_unused]] Target& target) const {
        if constexpr (requires(const Policy& policy) { policy.describe(view(), target); }) {
            get<Policy>().describe(view(), target);
        }
    }

    /// A forced velocity was checked against walls for one tick only.
    bool canSkipThought() const { return !intent_.forced && !(needsEveryTick<Policies>() || ...); }

    template <class Policy>
    bool needsEveryTick() const {
        if constexpr (requires(const Policy& policy) { policy.needsEveryTick(); }) {
            return get<Policy>().needsEveryTick();
        } else {
            return false;
        }
    }

    template <class Policy, class... Others>
    void adopt([[maybe_unused]] const Agent<Others...>& other) {
        if constexpr ((std::is_same_v<Policy, Others> || ...)) {
            get<Policy>() = other.template get<Policy>();
        } else if constexpr (detail::LeavesBodyToHost<Policy>) {
            get<Policy>().config = publishedOr(other.view(), get<Policy>().config);
        } else {
            (adoptSettings<Policy>(other.template get<Others>()), ...);
        }
    }

    template <class Policy, class Old>
    void adoptSettings([[maybe_unused]] const Old& old) {
        constexpr bool isKept = (std::is_same_v<Old, Policies> || ...);
        if constexpr (!isKept && detail::SharesConfig<Policy, Old>)
            get<Policy>().config = old.config;
    }

    template <class Policy, class Message>
    bool isConsumedBy([[maybe_unused]] const Message& message) {
        if constexpr (!isReceiver<Policy, Message>) {
            return false;
        } else if constexpr (std::is_void_v<decltype(get<Policy>().receive(view(), message))>) {
            get<Policy>().receive(view(), message);
            return false;
        } else {
            return get<Policy>().receive(view(), message) == Delivery::consumed;
        }
    }

    template <class Policy>
    void drawPolicy([[maybe_unused]] auto& canvas) const {
        if constexpr (requires(const Policy& policy) { policy.draw(view(), canvas); }) {
            get<Policy>().draw(view(), canvas);
        }
    }

    detail::View<Slots> view() const { return {body, percept_, intent_, id_, team_, policies_}; }

    std::uint64_t id_;
    Random random_;
    Team team_;
    detail::ThinkClock thinkClock_;
    Percept percept_;
    Intent intent_;
    Slots policies_;
};

} // namespace wits::inline WITS_AXES
