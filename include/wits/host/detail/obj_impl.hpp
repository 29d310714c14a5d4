#pragma once

#include <wits/host/detail/ear_clipper.hpp>
#include <wits/host/detail/obj_text.hpp>
#include <wits/host/obj.hpp>

namespace wits::inline WITS_AXES {

namespace detail::obj {

class Reader {
public:
    Reader(std::string_view text, const ObjLimits& limits) : words_(text), limits_(limits) {}

    Result<ObjMesh> read() {
        for (; !words_.atEnd(); words_.skipStatement()) {
            if (!readStatement(words_.next())) return error_;
        }
        if (faces_.empty()) {
            return Error{mesh_.vertices.empty()
                             ? "no vertices and no faces: this is not the text of an OBJ file"
                             : "the OBJ has vertices but no faces"};
        }
        if (!cutFaces()) return error_;
        return std::move(mesh_);
    }

private:
    struct Face {
        std::size_t corners = 0;
        std::size_t line = 0;
    };

    bool fail(const std::string& cause) { return failAt(words_.line(), cause); }

    bool failAt(std::size_t line, const std::string& cause) {
        error_.message = "line " + std::to_string(line) + ": " + cause;
        return false;
    }

    /// Other statements say nothing about shape. But to skip a mangled vertex would shift every
    /// later index without a word.
    bool readStatement(std::string_view keyword) {
        const auto letter = [&](std::size_t i) { return keyword[i] | 0x20; };
        if (keyword.empty() || (letter(0) != 'v' && letter(0) != 'f')) return true;
        if (keyword.size() == 1) return letter(0) == 'v' ? readVertex() : readFace();
        // `fo`, "face outline", is the format's older spelling of `f`.
        if (keyword.size() == 2 && letter(0) == 'f' && letter(1) == 'o') return readFace();
        if (letter(1) >= 'a' && letter(1) <= 'z') return true;
        return fail(shown(keyword) + " needs a space after its first letter");
    }

    /// A weight or a colour may follow the position.
    bool readVertex() {
        if (mesh_.vertices.size() == limits_.vertices) {
            return fail("more than the limit of " + std::to_string(limits_.vertices) + " vertices");
        }
        glm::vec3 vertex{0.f};
        int count = 0;
        for (std::string_view word = words_.next(); !word.empty(); word = words_.next(), ++count) {
            const std::optional<Decimal> number = decimalIn(word);
            if (!number) return fail(shown(word) + " is not a finite number" + commaHint(word));
            if (count >= 3) continue;
            if (std::abs(number->value) > 3.4e38) return fail(shown(word) + " is too large");
            if (!agreesOnMark(number->mark)) {
                return fail(shown(word) + " mixes decimal commas with decimal points in one file");
            }
            vertex[count] = static_cast<float>(number->value);
        }
        if (count < 3) return fail("a vertex needs 3 coordinates, not " + std::to_string(count));
        mesh_.vertices.push_back(vertex);
        return true;
    }

    static const char* commaHint(std::string_view word) {
        return word.find(',') == std::string_view::npos
                   ? ""
                   : " (a comma may only be a decimal comma; put spaces between numbers)";
    }

    /// Beside decimal points, a comma more likely groups thousands.
    bool agreesOnMark(char mark) {
        if (decimalMark_ == 0) decimalMark_ = mark;
        return mark == 0 || mark == decimalMark_;
    }

    bool readFace() {
        Face face{.line = words_.line()};
        for (std::string_view word = words_.next(); !word.empty(); word = words_.next()) {
            if (!readCorner(word)) return false;
            if (++face.corners >= 3 && ++triangles_ > limits_.triangles) {
                return fail("more than the limit of " + std::to_string(limits_.triangles) +
                            " triangles");
            }
        }
        if (face.corners < 3) {
            return fail("a face needs at least 3 corners, not " + std::to_string(face.corners));
        }
        faces_.push_back(face);
        return true;
    }

    bool readCorner(std::string_view word) {
        const std::optional<std::int64_t> number = integerIn(word.substr(0, word.find('/')));
        if (!number) return fail(shown(word) + " is not a vertex index");
        if (*number == 0) return fail("vertex index 0: an OBJ counts its vertices from 1");
        const std::int64_t index =
            *number > 0 ? *number - 1 : static_cast<std::int64_t>(mesh_.vertices.size()) + *number;
        if (index < 0 || index > 0xffffffff) {
            return fail("vertex index " + shown(word) + " is out of range");
        }
        corners_.push_back(static_cast<std::uint32_t>(index));
        return true;
    }

    /// Done last, because a face may come before its vertices.
    bool cutFaces() {
        EarClipper clipper{limits_.cuttingSteps};
        mesh_.indices.reserve(3 * triangles_);
        std::span<const std::uint32_t> rest = corners_;
        for (const Face& face : faces_) {
            for (const std::uint64_t index : rest.first(face.corners)) {
                if (index < mesh_.vertices.size()) continue;
                return failAt(face.line, "vertex index " + std::to_string(index + 1) +
                                             " is out of range: the file has " +
                                             std::to_string(mesh_.vertices.size()) + " vertices");
            }
            if (!clipper.cut(mesh_.vertices, rest.first(face.corners), mesh_.indices)) {
                return failAt(face.line, "over the limit for cutting up many-cornered faces; "
                                         "triangulate when exporting");
            }
            rest = rest.subspan(face.corners);
        }
        return true;
    }

    Words words_;
    ObjLimits limits_;
    ObjMesh mesh_;
    std::vector<std::uint32_t> corners_;
    std::vector<Face> faces_;
    std::size_t triangles_ = 0;
    char decimalMark_ = 0;
    Error error_;
};

} // namespace detail::obj

WITS_DETAIL_ONCE Result<ObjMesh> parseObj(std::string_view text, const ObjLimits& limits) {
    if (text.size() > limits.bytes) {
        return Error{"the OBJ is larger than the limit of " + std::to_string(limits.bytes) +
                     " bytes"};
    }
    const std::optional<std::string> narrow = detail::obj::narrowed(text);
    return detail::obj::Reader{narrow ? *narrow : text, limits}.read();
}

WITS_DETAIL_ONCE Result<> toHostSpace(std::span<glm::vec3> vertices, const FileSpace& file) {
    if (!isFinite(file.scale) || file.scale <= 0.f)
        return Error{"scale must be finite and above 0"};
    for (std::size_t i = 0; i < vertices.size(); ++i) {
        if (isFinite(vertices[i] * file.scale)) continue;
        return Error{"vertex " + std::to_string(i) + " is not finite at this scale"};
    }
    for (glm::vec3& v : vertices) {
        if (file.up == UpAxis::z && detail::isYUp) v = {v.x, v.z, -v.y};
        if (file.up == UpAxis::y && !detail::isYUp) v = {v.x, -v.z, v.y};
        v *= file.scale;
    }
    return {};
}

} // namespace wits::inline WITS_AXES
