#include "core/curve.h"

#include <algorithm>

namespace brazier {
namespace {

constexpr double kNarrowestFit = 1.0 / 256;

double polynomial(const std::array<double, 4>& c, double u) { return c[0] + (u * (c[1] + (u * (c[2] + (u * c[3]))))); }

double progress(const Curve::Piece& piece, double x) {
    if (x >= piece.end) return 1;
    return x <= piece.start ? 0 : (x - piece.start) / (piece.end - piece.start);
}

/// The values of a cubic between two points: at its ends, and wherever it turns.
Interval cubic_range(const std::array<double, 4>& c, double from, double to) {
    Interval range = Interval::between(polynomial(c, from), polynomial(c, to));
    const auto include = [&](double u) {
        if (u > from && u < to) range = hull(range, Interval::exactly(polynomial(c, u)));
    };
    const double discriminant = (c[2] * c[2]) - (3 * c[3] * c[1]);
    if (discriminant < 0) return range;
    // This form of the roots stays accurate when the cubic term is nearly zero.
    const double q = -(c[2] + std::copysign(std::sqrt(discriminant), c[2]));
    if (q != 0) include(c[1] / q);
    if (c[3] != 0) include(q / (3 * c[3]));
    return range;
}

}  // namespace

void Curve::add_line(double start, double end, double from, double to) {
    pieces_.push_back({.start = start, .end = end, .coefficients = {from, to - from, 0, 0}});
}

void Curve::add_bezier(double start, double end, const std::array<double, 4>& heights) {
    const auto [a, b, c, d] = heights;
    pieces_.push_back(
        {.start = start, .end = end, .coefficients = {a, 3 * (b - a), 3 * (a - (2 * b) + c), d - a + (3 * (b - c))}});
}

void Curve::add_hermite(double start, double end, double from, double to, double slope_out, double slope_in) {
    const double third = (end - start) / 3;
    add_bezier(start, end, {from, from + (slope_out * third), to - (slope_in * third), to});
}

void Curve::add_fitted(double start, double end, const std::function<double(double)>& shape, double tolerance) {
    for (double from = 0, width = 1; from < 1;) {
        const auto at = [&](double u) { return shape(from + (u * width)); };
        // The cubic through four evenly spaced samples, as Bézier heights.
        const std::array y = {at(0), at(1.0 / 3), at(2.0 / 3), at(1)};
        add_bezier(std::lerp(start, end, from), std::lerp(start, end, from + width),
                   {y[0], ((-5 * y[0]) + (18 * y[1]) - (9 * y[2]) + (2 * y[3])) / 6,
                    ((2 * y[0]) - (9 * y[1]) + (18 * y[2]) - (5 * y[3])) / 6, y[3]});
        const auto fits = [&](double u) {
            return std::abs(polynomial(pieces_.back().coefficients, u) - at(u)) <= tolerance;
        };
        if (width <= kNarrowestFit || std::ranges::all_of(std::array{0.05, 0.17, 0.5, 0.83, 0.95}, fits)) {
            from += width;
            width = std::min(width * 2, 1 - from);
        } else {
            pieces_.pop_back();
            width /= 2;
        }
    }
}

void Curve::advance_jumps(double share, double distance) {
    constexpr double kSmallestJump = 1e-9;
    bool follows_jump = false;
    for (std::size_t number = 0; number < pieces_.size(); ++number) {
        Piece& piece = pieces_[number];
        Piece* before = number > 0 ? &pieces_[number - 1] : nullptr;
        const bool is_jump = piece.start == piece.end;
        const double height = piece.coefficients[0];
        const bool breaks = before != nullptr && std::abs(polynomial(before->coefficients, 1) - height) >
                                                     kSmallestJump * std::max(std::abs(height), 1.0);
        if (is_jump || follows_jump || breaks) {
            piece.start -= (share * std::abs(piece.start)) + distance;
            if (before != nullptr) before->end = piece.start = std::max(piece.start, before->start);
            if (is_jump) piece.end = piece.start;
        }
        follows_jump = is_jump;
    }
}

double Curve::operator()(double x) const {
    const auto after = std::ranges::upper_bound(pieces_.begin() + 1, pieces_.end(), x, {}, &Piece::start);
    const Piece& piece = *(after - 1);
    return polynomial(piece.coefficients, progress(piece, x));
}

Interval Curve::range(Interval domain) const {
    Interval range = Interval::between((*this)(domain.low), (*this)(domain.high));
    for (const Piece& piece : pieces_) {
        if (piece.end <= domain.low || piece.start > domain.high) continue;
        range = hull(range, cubic_range(piece.coefficients, progress(piece, domain.low), progress(piece, domain.high)));
    }
    return range;
}

}  // namespace brazier
