#pragma once

#include <wits/nav/detail/costs/course.hpp>

namespace wits::inline WITS_AXES {
namespace detail::nav {

/// Slides each knot of a way along its edge to where the whole costs least, so that the way is taut
/// on even ground and refracts at borders. In each round every knot may step back, stay or step on,
/// and the Viterbi algorithm picks the best of all combinations; the step halves when none gains.
class KnotSlider {
public:
    explicit KnotSlider(std::size_t knotLimit = 0) : stages_(knotLimit) {}

    void slide(const CostQuery& query, std::span<Knot> knots) {
        constexpr int roundLimit = 32;
        double size = 0.0;
        for (std::size_t i = 1; i < knots.size(); ++i)
            size += distance(knots[i - 1].place.at, knots[i].place.at);
        double step = size / 32.0;
        double best = endless;
        for (int round = 0; round < roundLimit && step > size * 2e-5; ++round) {
            const double cost = stepAll(query, knots, step);
            if (cost > best * (1.0 - 1e-4)) step /= 2.0;
            best = cost;
        }
    }

private:
    /// One place for a knot, and the best way to it.
    struct Choice {
        Point at{};
        double share = 0.0;
        double cost = endless;
        std::size_t before = 0;
    };

    /// The first choice is to stay.
    struct Stage {
        std::array<Choice, 3> choices{};
        std::size_t count = 1;
    };

    static Stage stageOf(const CostQuery& query, const Knot& knot, double step) {
        Stage stage{{{{knot.place.at, knot.share}}}};
        if (knot.edge == none) return stage;
        const Surface& surface = query.mesh.surface;
        const double stride = step / distance(surface.startOf(knot.edge), surface.endOf(knot.edge));
        for (const double share :
             {greater(knot.share - stride, 0.0), lesser(knot.share + stride, 1.0)}) {
            if (share != knot.share)
                stage.choices[stage.count++] = {query.along(knot.edge, share), share};
        }
        return stage;
    }

    /// Finds the best way to each choice of a stage, over a leg in this polygon.
    static void join(const CostQuery& query, const Stage& from, Index polygon, Stage& to) {
        const double rate = query.rateIn(polygon);
        for (std::size_t j = 0; j < to.count; ++j) {
            Choice& choice = to.choices[j];
            for (std::size_t i = 0; i < from.count; ++i) {
                const Choice& before = from.choices[i];
                const double cost = before.cost + rate * distance(before.at, choice.at);
                if (cost >= choice.cost) continue;
                if (i + j != 0 && query.isBlocked({before.at, polygon}, choice.at)) continue;
                choice.cost = cost;
                choice.before = i;
            }
        }
    }

    /// Returns the cost afterwards. A link's ends stay put, so it may count as any other leg.
    double stepAll(const CostQuery& query, std::span<Knot> knots, double step) {
        stages_[0] = stageOf(query, knots[0], step);
        stages_[0].choices[0].cost = 0.0;
        for (std::size_t i = 1; i < knots.size(); ++i) {
            stages_[i] = stageOf(query, knots[i], step);
            join(query, stages_[i - 1], knots[i - 1].place.polygon, stages_[i]);
        }
        std::size_t chosen = 0;
        for (std::size_t i = knots.size(); i-- > 0;) {
            const Choice& choice = stages_[i].choices[chosen];
            knots[i].place.at = choice.at;
            knots[i].share = choice.share;
            chosen = choice.before;
        }
        return stages_[knots.size() - 1].choices[0].cost;
    }

    std::vector<Stage> stages_;
};

} // namespace detail::nav
} // namespace wits::inline WITS_AXES
