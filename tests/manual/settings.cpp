#include <wits/wits.hpp>
#if __has_include(<Recast.h>)
#include <wits/adapters/detour.hpp>
#include <wits/adapters/recast.hpp>
#endif

#include <doctest/doctest.h>

#include <fstream>
#include <regex>
#include <string>
#include <vector>

namespace test::settings_tables {
using namespace wits;

struct Row {
    std::string name;
    std::string value;
    std::string unit;
};

struct Setting {
    std::string name;
    std::optional<double> number; // empty for a value that the table gives in words
    Unit unit = Unit::none;
};

std::vector<Row> rowsAfter(const std::string& page, const std::string& mark) {
    std::ifstream file(std::string(WITS_SOURCE_DIR) + "/" + page);
    std::string line;
    while (std::getline(file, line) && line != mark) {
    }
    const std::regex pattern(R"(\| `([^`]+)` \| ?([^|]*?) ?\| ?([^|]*?) ?\|.*)");
    std::vector<Row> rows;
    while (std::getline(file, line) && line.starts_with("|")) {
        std::smatch cells;
        if (std::regex_match(line, cells, pattern)) rows.push_back({cells[1], cells[2], cells[3]});
    }
    return rows;
}

void collect(auto& config, const std::string& prefix, std::vector<Setting>& settings) {
    config.fields([&]<class T>(const char* name, T& value, Unit unit = {}, Range = {}) {
        if constexpr (HasFields<T>) {
            collect(value, prefix + name + ".", settings);
        } else if constexpr (std::is_arithmetic_v<T> && !std::is_same_v<T, bool>) {
            settings.push_back({prefix + name, static_cast<double>(value), unit});
        } else {
            settings.push_back({prefix + name, {}, unit});
        }
    });
}

std::string symbolOf(Unit unit) {
    switch (unit) {
    case Unit::point:
    case Unit::height:
    case Unit::metres: return "m";
    case Unit::metresPerSecond: return "m/s";
    case Unit::metresPerSecondSquared: return "m/s²";
    case Unit::perMetre: return "1/m";
    case Unit::seconds: return "s";
    case Unit::perSecond: return "1/s";
    case Unit::hours: return "h";
    case Unit::radians: return "°";
    case Unit::radiansPerSecond: return "°/s";
    case Unit::kilograms: return "kg";
    case Unit::newtonSeconds: return "N·s";
    default: return "";
    }
}

void compareRow(const Row& row, const Setting& setting) {
    INFO("setting ", setting.name);
    CHECK(row.name == setting.name);
    if (!symbolOf(setting.unit).empty()) CHECK(row.unit == symbolOf(setting.unit));
    const bool meansNoLimit = setting.number && std::abs(*setting.number) >= 1e9;
    if (!setting.number || meansNoLimit) return;
    const double scale = row.unit.starts_with("°") ? 180 / halfTurn<double> : 1;
    const std::string digits = std::regex_replace(row.value, std::regex("−"), "-");
    char* end = nullptr;
    const double shown = std::strtod(digits.c_str(), &end);
    CHECK(end != digits.c_str());
    CHECK(shown == doctest::Approx(*setting.number * scale).epsilon(0.005).scale(1e-12));
}

template <class T>
void compareTable(const std::string& page, const std::string& mark) {
    INFO(page, " ", mark);
    T value{};
    std::vector<Setting> settings;
    if constexpr (requires { value.config; }) collect(value.config, "", settings);
    else collect(value, "", settings);
    const std::vector<Row> rows = rowsAfter(page, mark);
    CHECK(rows.size() == settings.size());
    for (std::size_t i = 0; i < lesser(rows.size(), settings.size()); ++i) {
        compareRow(rows[i], settings[i]);
    }
}

TEST_CASE("the manual's settings tables match the field lists") {
#include <settings_tables.inc>
}

} // namespace test::settings_tables
