#include <wits/core/random.hpp>
#include <wits/host/obj.hpp>

#include <support/data.hpp>

#include <array>
#include <bit>
#include <cstdio>

namespace test::obj_reader {
using namespace wits;
using Outline = std::vector<glm::ivec2>;

const std::string triangle = "v 0 0 0\nv 1.5 0 0\nv 0 -0.25 20\nf 1 2 3\n";

void checkIsTriangle(const std::string& text) {
    CAPTURE(text);
    const auto mesh = parseObj(text);
    REQUIRE_MESSAGE(mesh, mesh.error().message);
    CHECK(mesh->vertices == std::vector<glm::vec3>{{0, 0, 0}, {1.5f, 0, 0}, {0, -0.25f, 20}});
    CHECK(mesh->indices == std::vector<std::uint32_t>{0, 1, 2});
}

void checkRefused(const std::string& text, const std::string& cause, const ObjLimits& limits = {}) {
    const std::string message = parseObj(text, limits).error().message;
    CHECK_MESSAGE(message.find(cause) != std::string::npos, cause, " not in: ", message);
}

TEST_CASE("an OBJ reads the same however a tool spells it") {
    for (const std::string& text : std::vector<std::string>{
             triangle,
             "\xEF\xBB\xBF" + triangle,
             triangle + std::string("\x1A\0\0", 3),
             "v 0 0 0\r\nv 1.5 0 0\r\nv 0 -0.25 20\r\nf 1 2 3",
             "v 0 0 0\rv 1.5 0 0\rv 0 -0.25 20\rf 1 2 3\r",
             "  v\t0  0\t0 \n\nv +1.5 0. .0 # east\nV 0 -.25 20#north\nf 1 2 3 # floor\n",
             "# C:\\maps\\\nv 0 0 0\ng a\\\nv 1.5 0 0\nv 0 \\\n -0.25 20\nf 1\\ \r\n2 \\\n3",
             "v 0 0 0\nv 1.5 0 0\nv 0 -0.25 20\nfo 1 2 3\n",
             "g a \\\n v \\ \r\n f\nusemtl \\\nv2\ng b # c \\\n" + triangle,
             "v 0 0 0 1\nv 15E-1 0e999 1e-999 1 0.5 0\nv 0 -2.5e-001 2e+1 1 1 1 1\nf -3 -2 -1",
             "v 0,0 0 0\nv 1,5 0,000 0\nv 0 -0,25 20\nf 1 2 3",
             "mtllib a.mtl\no \xC3\xA9\nv 0 0 0\nv 1.5 0 0\nv 0 -0.25 20\nvt 0 0\nvn nan 0 0\n" +
                 std::string("usemtl v\ns off\nl 1 2\np 1\nf 1/1/1 2//1 3/1\n"),
             "f 1 2 3\nv 0 0 0\nv 1.50000000000000000000000001 0 0\nv 0 -0.25 0020\n",
         }) {
        checkIsTriangle(text);
    }
}

TEST_CASE("a file's axes and units become the host's") {
    std::vector<glm::vec3> vertices{{100, 200, 300}};
    CHECK(toHostSpace(vertices, {}));
    CHECK(vertices[0] == glm::vec3(100, 200, 300));
    CHECK(toHostSpace(vertices, {.up = UpAxis::z, .scale = 0.5f}));
    CHECK(vertices[0] == glm::vec3(50, 150, -100));
    CHECK(toHostSpace(vertices, {.scale = 0}).error().message ==
          "scale must be finite and above 0");
    CHECK(toHostSpace(vertices, {.scale = 1e38f}).error().message ==
          "vertex 0 is not finite at this scale");
    CHECK(vertices[0] == glm::vec3(50, 150, -100));
}

TEST_CASE("an OBJ may be UTF-16 or UTF-32 in either byte order") {
    const std::u32string marked = U"\uFEFF# \u010A v 9 9 9\n";
    for (const std::u32string& head : {marked, std::u32string()}) {
        for (const int width : {2, 4}) {
            for (const bool bigEndian : {false, true}) {
                std::string text;
                for (const char32_t code :
                     head + std::u32string(triangle.begin(), triangle.end())) {
                    for (int i = 0; i < width; ++i) {
                        text += static_cast<char>(code >> (8 * (bigEndian ? width - 1 - i : i)));
                    }
                }
                checkIsTriangle(text);
            }
        }
    }
}

TEST_CASE("a float printed with nine digits comes back from an OBJ bit for bit") {
    Random random{1};
    std::vector<glm::vec3> written;
    std::string text = "f 1 2 3\n";
    while (written.size() < 5000) {
        const float x = std::bit_cast<float>(static_cast<std::uint32_t>(random.next()));
        const float y = random.between(-2e4f, 2e4f);
        if (!isFinite(x * 2)) continue;
        std::array<char, 96> line{};
        std::snprintf(line.data(), line.size(), "v %.9g %.9g %.20f\n", double{x}, double{y},
                      double{y});
        text += line.data();
        written.emplace_back(x, y, y);
    }
    CHECK(parseObj(text)->vertices == written);
}

TEST_CASE("a bad OBJ is refused with the line and the cause") {
    checkRefused("", "not the text of an OBJ");
    checkRefused("maps/level.obj", "not the text of an OBJ");
    checkRefused("v 0 0 0", "no faces");
    checkRefused("v 0 0 0\r\n\r\nv 1 2", "line 3: a vertex needs 3 coordinates");
    checkRefused("v 0 \\\n nan 0", "line 2: 'nan' is not a finite number");
    checkRefused("v 0 0 -1.#IND", "is not a finite number");
    checkRefused("v 0 0 1e39", "'1e39' is too large");
    checkRefused("v 0 0 1e", "'1e'");
    checkRefused("v 0 0 0 v 1 1 1", "'v'");
    checkRefused("v 1, 2, 3", "decimal comma");
    checkRefused("v 1,234.5 0 0", "decimal comma");
    checkRefused("v 0.5 0 0\nv 1,234 0 0", "line 2: '1,234' mixes decimal commas");
    checkRefused("v1 2 3", "line 1: 'v1' needs a space");
    checkRefused(triangle + "f 1 2", "line 5: a face needs at least 3 corners");
    checkRefused(triangle + "f 0 1 2", "line 5: vertex index 0");
    checkRefused(triangle + "f 1 2 4\n\n", "line 5: vertex index 4 is out of range");
    checkRefused(triangle + "f 1 2 -4", "line 5: vertex index '-4'");
    checkRefused(triangle + "f 1 2 4294967297", "out of range");
    checkRefused(triangle + "f 1 2 3.0", "'3.0' is not a vertex index");
}

std::string objOf(const Outline& outline) {
    std::string text;
    std::string face = "f";
    for (std::size_t i = 0; i < outline.size(); ++i) {
        text += "v " + std::to_string(outline[i].x) + " 7 " + std::to_string(outline[i].y) + "\n";
        face += " " + std::to_string(i + 1);
    }
    return text + face;
}

Outline comb(int teeth) {
    Outline outline{{2 * teeth, -1}, {0, -1}};
    for (int x = 0; x < 2 * teeth; x += 2) {
        outline.insert(outline.end(), {{x, 5}, {x + 1, 5}, {x + 1, 0}, {x + 2, 0}});
    }
    return outline;
}

TEST_CASE("an OBJ beyond a limit is refused") {
    checkRefused(triangle, "limit of 10 bytes", {.bytes = 10});
    checkRefused(triangle, "line 3: more than the limit of 2 vertices", {.vertices = 2});
    checkRefused(triangle + "f 1 2 3 1", "line 5: more than the limit of 2", {.triangles = 2});
    checkRefused(objOf(comb(100)), "triangulate when exporting", {.cuttingSteps = 1000});
}

/// Triangles that all wind one way and add up to the outline's area cover it exactly once.
void checkCovered(const Outline& outline, bool allowsSlivers) {
    CAPTURE(objOf(outline));
    int area = 0;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const glm::ivec2 next = outline[(i + 1) % outline.size()];
        area += outline[i].x * next.y - outline[i].y * next.x;
    }
    const ObjMesh mesh = *parseObj(objOf(outline));
    REQUIRE(mesh.indices.size() == 3 * (outline.size() - 2));
    int covered = 0;
    int slivers = 0;
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
        const glm::ivec2 a = outline[mesh.indices[i + 1]] - outline[mesh.indices[i]];
        const glm::ivec2 b = outline[mesh.indices[i + 2]] - outline[mesh.indices[i]];
        covered += std::abs(a.x * b.y - a.y * b.x);
        slivers += static_cast<int>(a.x * b.y == a.y * b.x);
    }
    CHECK(covered == std::abs(area));
    CHECK((allowsSlivers || slivers == 0));
}

void checkCoveredFromEveryStart(const Outline& outline, bool allowsSlivers = false) {
    for (std::size_t start = 0; start < outline.size(); ++start) {
        Outline turned;
        for (std::size_t i = 0; i < outline.size(); ++i) {
            turned.push_back(outline[(start + i) % outline.size()]);
        }
        checkCovered(turned, allowsSlivers);
        checkCovered({turned.rbegin(), turned.rend()}, allowsSlivers);
    }
}

TEST_CASE("concave faces and faces with holes are covered exactly") {
    checkCoveredFromEveryStart({{0, 0}, {4, 2}, {0, 4}, {1, 2}});
    checkCoveredFromEveryStart({{0, 0}, {1, 0}, {2, 0}, {3, 0}, {3, 3}, {2, 2}, {1, 1}});
    checkCoveredFromEveryStart(comb(6));
    checkCoveredFromEveryStart(
        {{0, 0}, {9, 0}, {9, 9}, {0, 9}, {0, 0}, {3, 3}, {3, 6}, {6, 6}, {6, 3}, {3, 3}}, true);
    checkCoveredFromEveryStart({{0, 0}, {4, 0}, {4, 0}, {4, 4}, {2, 1}, {2, 1}, {0, 4}}, true);
    checkCoveredFromEveryStart({{0, 0}, {1, 1}, {2, 2}, {3, 3}}, true);

    Random random{2};
    const Outline rays{{1, 0},  {2, 1},   {1, 1},   {1, 2},  {0, 1},  {-1, 1},
                       {-1, 0}, {-2, -1}, {-1, -1}, {0, -1}, {1, -2}, {1, -1}};
    for (int round = 0; round < 40; ++round) {
        Outline star;
        for (const glm::ivec2& ray : rays)
            star.push_back(ray * (1 + static_cast<int>(random.below(4))));
        checkCoveredFromEveryStart(star);
    }
}

TEST_CASE("real OBJ files give every vertex and triangle") {
    SKIP_WITHOUT_DATA();
    const ObjMesh level = *parseObj(readData("levels/nav_test.obj"));
    CHECK(level.vertices.size() == 884);
    CHECK(level.indices.size() == 3 * (8 + 776 * 2 + 2 * 4 + 4 * 6 + 2 * 10));
    CHECK(level.vertices[0] == glm::vec3(-21.847065f, -2.492895f, 19.569759f));
    CHECK(parseObj(readData("navmesh/aurora.obj"))->indices.size() == 3 * 34816);
}

} // namespace test::obj_reader
