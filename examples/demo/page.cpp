#include "page.hpp"

#include "files.hpp"

#include <sstream>

namespace demo {
namespace {

wits::Result<std::string> viewerFile(const std::string& name) {
    return readFile(WITS_VIEWER_DIR "/" + name);
}

/// The file that `line` names in its first attribute, as the content of an element.
wits::Result<std::string> inlined(const std::string& line, const std::string& element) {
    const std::size_t start = line.find('"') + 1;
    const auto content = viewerFile(line.substr(start, line.find('"', start) - start));
    if (!content) return content.error();
    return '<' + element + ">\n" + *content + "</" + element + '>';
}

wits::Result<std::string> expanded(const std::string& line, const std::string& recordingsJson) {
    if (line.starts_with("<link href=")) return inlined(line, "style");
    if (line.starts_with("<script src=")) return inlined(line, "script");
    return line == "RECORDINGS" ? recordingsJson : line;
}

} // namespace

wits::Result<std::string> replayPage(const std::string& recordingsJson) {
    const auto source = viewerFile("index.html");
    if (!source) return source.error();
    std::istringstream lines{*source};
    std::string page;
    for (std::string line; std::getline(lines, line);) {
        if (line.ends_with('\r')) line.pop_back();
        const auto part = expanded(line, recordingsJson);
        if (!part) return part.error();
        page.append(*part).append("\n");
    }
    return page;
}

} // namespace demo
