#include "files.hpp"

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <memory>

namespace demo {
namespace {

struct Close {
    void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, Close>;

wits::Error failure(const char* action, const std::string& path, int code) {
    return {std::string("cannot ") + action + ' ' + path + ": " + std::strerror(code)};
}

} // namespace

wits::Result<std::string> readFile(const std::string& path, std::size_t mostBytes) {
    const File file{std::fopen(path.c_str(), "rb")};
    if (!file) return failure("read", path, errno);
    std::string content;
    char block[65536];
    while (const std::size_t size = std::fread(block, 1, sizeof block, file.get())) {
        if (content.size() + size > mostBytes) {
            return wits::Error{path + " is larger than the limit of " +
                               std::to_string(mostBytes >> 20U) + " MiB"};
        }
        content.append(block, size);
    }
    if (std::ferror(file.get()) != 0) return failure("read", path, errno);
    return content;
}

wits::Result<> writeFile(const std::string& path, std::string_view content) {
    const File file{std::fopen(path.c_str(), "wb")};
    if (!file || std::fwrite(content.data(), 1, content.size(), file.get()) != content.size() ||
        std::fflush(file.get()) != 0) {
        return failure("write", path, errno);
    }
    return {};
}

} // namespace demo
