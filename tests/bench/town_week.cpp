// 200 townspeople live a week on a Dragon Age map, at 10 Hz and three minutes to the hour.
// Usage: town_week [DAYS [SEED]]

#include <nav/maps.hpp>
#include <support/township.hpp>

#include <cstdio>
#include <cstdlib>
#include <fstream>

int main(int argc, char** argv) {
    const char* folder = std::getenv("WITS_DATA_DIR");
    const std::ifstream file(std::string(folder != nullptr ? folder : ".") + "/grids/den312d.map");
    if (!file) {
        std::puts("| A town's week | skipped: no grids/den312d.map under WITS_DATA_DIR |");
        return 0;
    }
    std::ostringstream text;
    text << file.rdbuf();
    const long days = argc > 1 ? std::strtol(argv[1], nullptr, 10) : 7;
    const std::uint64_t seed = argc > 2 ? std::strtoull(argv[2], nullptr, 10) : 1;

    test::Township town{test::maps::rowsOfTiles(text.str()), 200, seed};
    town.secondsPerHour = 180;
    const test::Township::Tally& tally = town.tally;
    for (long hour = 0; hour < 24 * days; ++hour) town.liveAnHour(10);
    for (const std::string& line : tally.astray) std::puts(line.c_str());
    std::printf("| 200 townspeople, %ld days | %zu of %d hours not where the day says; %d seats "
                "shared; %d trips given up |\n",
                days, tally.astray.size(), tally.hoursChecked, tally.seatsShared, tally.giveUps);
    std::printf("| A Townsperson | %zu bytes, %zu of them its Brain |\n",
                sizeof(example::Townsperson), sizeof(wits::Brain));
    return 0;
}
