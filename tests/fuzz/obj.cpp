#include <wits/host/obj.hpp>

#include <cstdlib>

// Any bytes give either an error with a message or a mesh that is safe to index.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const auto require = [](bool condition) {
        if (!condition) std::abort();
    };
    const auto mesh = wits::parseObj({reinterpret_cast<const char*>(data), size});
    if (!mesh) {
        require(!mesh.error().message.empty());
        for (const char c : mesh.error().message) require(c >= ' ' && c <= '~');
        return 0;
    }
    require(!mesh->indices.empty() && mesh->indices.size() % 3 == 0);
    for (const std::uint32_t index : mesh->indices) require(index < mesh->vertices.size());
    for (const glm::vec3& vertex : mesh->vertices) require(wits::isFinite(vertex));
    return 0;
}
