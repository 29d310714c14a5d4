// Plays drawn trials and reports the promises that were broken. See docs/trials.md.

#include "log.hpp"
#include "replay.hpp"

#include <atomic>
#include <charconv>
#include <iostream>
#include <map>
#include <mutex>
#include <thread>

namespace trials {
namespace {

constexpr std::string_view usage = R"(usage: trials [--threads N] [--with TEXT] SEEDS...
       trials --log SEED
       trials --record FILE SEED
SEEDS are numbers, or ranges such as 0-999. --with plays only trials whose summary has TEXT.
)";

struct Options {
    std::vector<std::uint64_t> seeds{};
    std::uint64_t threads = std::max(std::thread::hardware_concurrency(), 1U);
    std::string_view wanted{};
    bool logs = false;
    std::optional<std::string> replayPath{};
};

std::optional<std::uint64_t> numberIn(std::string_view text) {
    std::uint64_t number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
    return number;
}

bool addSeeds(std::string_view text, std::vector<std::uint64_t>& seeds) {
    constexpr std::uint64_t most = 10'000'000;
    const std::size_t dash = text.find('-');
    const auto first = numberIn(text.substr(0, dash));
    const auto last = dash == std::string_view::npos ? first : numberIn(text.substr(dash + 1));
    if (!first || !last || *last < *first || *last - *first >= most) return false;
    for (std::uint64_t i = 0; i <= *last - *first; ++i) seeds.push_back(*first + i);
    return true;
}

wits::Result<Options> parse(const std::vector<std::string_view>& words) {
    Options options;
    for (std::size_t i = 0; i < words.size(); ++i) {
        const std::string_view value = i + 1 < words.size() ? words[i + 1] : "";
        if (words[i] == "--log") {
            options.logs = true;
        } else if (words[i] == "--record") {
            options.replayPath = value;
            ++i;
        } else if (words[i] == "--with") {
            options.wanted = value;
            ++i;
        } else if (words[i] == "--threads") {
            options.threads = numberIn(value).value_or(0);
            if (options.threads - 1 >= 1024) return wits::Error{"--threads takes 1 to 1024"};
            ++i;
        } else if (!addSeeds(words[i], options.seeds)) {
            return wits::Error{"'" + std::string(words[i]) +
                               "' is no option, seed or range of up to 10 million seeds"};
        }
    }
    if (options.seeds.empty()) return wits::Error{"no seeds were given"};
    if (options.logs && options.replayPath) return wits::Error{"give --log or --record, not both"};
    if ((options.logs || options.replayPath) && options.seeds.size() > 1) {
        return wits::Error{"give one seed to look at"};
    }
    return options;
}

/// Prints each breach as it comes in, from any thread, and counts them.
class Tally {
public:
    void add(std::uint64_t seed, const Trial& trial) {
        const std::lock_guard lock{mutex_};
        ++played_;
        broken_ += trial.breaches().empty() ? 0 : 1;
        for (const Breach& breach : trial.breaches()) {
            ++counts_[breach.lapse.promise][breach.kind];
            std::cout << "seed " << seed << ": " << textOf(breach) << " [" << trial.summary() << ']'
                      << std::endl;
        }
    }

    void print() const {
        for (const auto& [promise, kinds] : counts_) {
            std::cout << promise << ':';
            for (const auto& [kind, count] : kinds) std::cout << ' ' << count << ' ' << kind;
            std::cout << '\n';
        }
        std::cout << broken_ << " of " << played_ << " trials broke a promise\n";
    }

    bool isClean() const { return broken_ == 0; }

private:
    std::mutex mutex_;
    std::map<std::string_view, std::map<std::string_view, int>> counts_;
    int played_ = 0;
    int broken_ = 0;
};

void playAll(const Options& options, Tally& tally) {
    std::atomic<std::size_t> next = 0;
    const auto work = [&] {
        for (std::size_t i = next++; i < options.seeds.size(); i = next++) {
            Trial trial{options.seeds[i]};
            if (trial.summary().find(options.wanted) == std::string::npos) continue;
            while (trial.step()) continue;
            tally.add(options.seeds[i], trial);
        }
    };
    std::vector<std::thread> threads;
    while (threads.size() < options.threads) threads.emplace_back(work);
    for (std::thread& thread : threads) thread.join();
}

wits::Result<> play(const Options& options, Tally& tally) {
    if (!options.logs && !options.replayPath) {
        playAll(options, tally);
        return {};
    }
    Trial trial{options.seeds.front()};
    wits::Result<> result;
    if (options.replayPath) result = recordReplay(trial, *options.replayPath);
    else printLog(trial);
    tally.add(options.seeds.front(), trial);
    return result;
}

} // namespace
} // namespace trials

int main(int count, char** words) {
    const wits::Result<trials::Options> options = trials::parse({words + 1, words + count});
    if (!options) {
        std::cerr << "trials: " << options.error().message << '\n' << trials::usage;
        return 2;
    }
    if (std::getenv("WITS_DATA_DIR") == nullptr) {
        std::cerr << "WITS_DATA_DIR is not set, so halls stand in for the real maps\n";
    }
    trials::Tally tally;
    const wits::Result<> played = trials::play(*options, tally);
    tally.print();
    if (!played) {
        std::cerr << "trials: " << played.error().message << '\n';
        return 2;
    }
    return tally.isClean() ? 0 : 1;
}
