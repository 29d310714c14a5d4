// How long crowds take to get through, at every frame rate. The figures are in simulated seconds.

#include <policies/steer/throng.hpp>

#include <cstdio>

namespace {

bool report(const char* what, const test::Throng& start, double limit) {
    double fastest = limit;
    test::Throng::Outcome worst;
    for (const int hz : test::frameRates) {
        const test::Throng::Outcome outcome = test::Throng(start).run(hz, limit);
        fastest = std::min(fastest, outcome.time);
        worst = {.time = std::max(worst.time, outcome.time),
                 .late = worst.late + outcome.late,
                 .worstOverlap = std::max(worst.worstOverlap, outcome.worstOverlap),
                 .offMesh = worst.offMesh + outcome.offMesh};
    }
    std::printf("| %s | %.0f to %.0f s, worst overlap %.1f%%, %zu late, %d off the mesh |\n", what,
                fastest, worst.time, 100 * double(worst.worstOverlap), worst.late, worst.offMesh);
    return worst.late == 0 && worst.offMesh == 0 && worst.worstOverlap < 0.1f;
}

} // namespace

int main() {
    const bool circle =
        report("200 swap sides across a circle of radius 30 m", test::circleOf(200, 30), 120);
    const bool door = report("50 from each side pass a 2 m doorway", test::doorwayOf(50, 2), 180);
    const bool corridor = report("5 from each side pass a corridor 1 m wide and 6 m long",
                                 test::doorwayOf(5, 1, 6), 180);
    return circle && door && corridor ? 0 : 1;
}
