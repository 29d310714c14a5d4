#include "field_editor.hpp"

#include <cmath>
#include <string>

namespace play {
namespace {

/// Fields without a bound of their own get this one, so that a slip of the finger stays harmless.
constexpr double largestSetting = 1e6;

const char* symbolOf(wits::Unit unit) {
    using wits::Unit;
    switch (unit) {
    case Unit::point:
    case Unit::height:
    case Unit::metres: return " m";
    case Unit::metresPerSecond: return " m/s";
    case Unit::metresPerSecondSquared: return " m/s²";
    case Unit::perMetre: return " /m";
    case Unit::seconds: return " s";
    case Unit::perSecond: return " /s";
    case Unit::hours: return " h";
    case Unit::radians: return "°";
    case Unit::radiansPerSecond: return "°/s";
    case Unit::kilograms: return " kg";
    case Unit::newtonSeconds: return " N s";
    default: return "";
    }
}

double heldWithin(wits::Range range, double value) {
    return wits::clamped(wits::clamped(value, -largestSetting, largestSetting), range.lowest,
                         range.highest);
}

} // namespace

void editNumber(const char* name, double& value, wits::Unit unit, wits::Range range, bool isWhole) {
    const bool isAngle = unit == wits::Unit::radians || unit == wits::Unit::radiansPerSecond;
    const double scale = isAngle ? 180 / wits::halfTurn<double> : 1;
    const std::string format = std::string(isWhole ? "%.0f" : "%.3f") + symbolOf(unit);
    double shown = value * scale;
    const auto perPixel = static_cast<float>(isWhole ? 0.1 : 0.002 + std::abs(shown) / 200);
    if (ImGui::DragScalar(name, ImGuiDataType_Double, &shown, perPixel, nullptr, nullptr,
                          format.c_str()) &&
        wits::isFinite(shown)) {
        value = heldWithin(range, shown / scale);
    }
}

std::size_t chooseName(const char* label, std::size_t chosen,
                       std::span<const std::string_view> names) {
    const std::string current = chosen < names.size() ? std::string(names[chosen]) : "?";
    if (!ImGui::BeginCombo(label, current.c_str())) return chosen;
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (!names[i].empty() && ImGui::Selectable(std::string(names[i]).c_str(), i == chosen))
            chosen = i;
    }
    ImGui::EndCombo();
    return chosen;
}

void FieldEditor::editVector(const char* name, glm::vec3& value, wits::Range range) {
    glm::vec3 shown = value;
    if (!ImGui::DragFloat3(name, &shown.x, 0.05f, 0, 0, "%.1f") || !wits::isFinite(shown)) return;
    for (int i = 0; i < 3; ++i) value[i] = static_cast<float>(heldWithin(range, shown[i]));
}

} // namespace play
