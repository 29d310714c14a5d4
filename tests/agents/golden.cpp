#include <support/replay.hpp>

#include <doctest/doctest.h>

#include <fstream>

namespace test::golden {

TEST_CASE("the replay ends in the golden hash") {
    if (const wits::Result<> verdict = wits::qualifiesForLockstep(); !verdict) {
        MESSAGE("test skipped: ", verdict.error().message);
        return;
    }
    std::uint64_t golden = 0;
    std::ifstream(WITS_SOURCE_DIR "/tests/portability/golden.txt") >> std::hex >> golden;
    CHECK_MESSAGE(Replay{}.finalHash() == golden,
                  "after a deliberate change of behaviour, run `tests/portability/run golden`");
}

} // namespace test::golden
