#pragma once

#include <array>
#include <functional>
#include <vector>

#include "core/interval.h"

namespace brazier {

/// A piecewise cubic that holds its end values outside its pieces. Lines, Hermite and Bézier
/// pieces are exact, and so is a jump, which a table of samples would blur.
class Curve {
public:
    struct Piece {
        double start = 0, end = 0;
        std::array<double, 4> coefficients{};  ///< Of 1, u, u^2 and u^3, as u goes from 0 to 1.

        bool operator==(const Piece&) const = default;
    };

    // Pieces must be added in order. One of no width is a jump.
    void add_line(double start, double end, double from, double to);
    void add_bezier(double start, double end, const std::array<double, 4>& heights);
    void add_hermite(double start, double end, double from, double to, double slope_out, double slope_in);
    /// Fits cubics to `shape`, a function of u, splitting until they are within `tolerance`.
    void add_fitted(double start, double end, const std::function<double(double)>& shape, double tolerance);
    /// Moves each jump earlier, by a share of its place and by `distance`, so that an x which is rounded a little short
    /// of it has still passed it.
    void advance_jumps(double share, double distance);

    [[nodiscard]] double operator()(double x) const;
    /// Every value that the curve takes for an x in `domain`.
    [[nodiscard]] Interval range(Interval domain) const;
    [[nodiscard]] const std::vector<Piece>& pieces() const { return pieces_; }

private:
    std::vector<Piece> pieces_;
};

}  // namespace brazier
