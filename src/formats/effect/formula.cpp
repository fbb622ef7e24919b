#include "formats/effect/formula.h"

#include <fast_float/fast_float.h>

#include <algorithm>

#include "core/hash.h"
#include "effect/records.h"

namespace brazier {
namespace {

using Arguments = std::span<const Expr>;

constexpr int kMaxDepth = 64;
constexpr double kStepsPerLetter = 4;

Expr lesser(const Expr& a, const Expr& b) { return Expr::binary(Op::Min, a, b); }
Expr greater(const Expr& a, const Expr& b) { return Expr::binary(Op::Max, a, b); }

Expr smoothstep(Arguments x, std::uint32_t /*salt*/) {
    Curve ease;
    ease.add_bezier(0, 1, {0, 0, 1, 1});
    return Expr::curve(std::move(ease), (x[2] - x[0]) / (x[1] - x[0]));
}

template <Op Operation>
Expr plain(Arguments x, std::uint32_t salt) {
    return Expr::unary(Operation, x[0], salt);
}

struct Function {
    std::string_view name;
    std::size_t arguments;
    Expr (*build)(Arguments, std::uint32_t salt);
};

constexpr auto kFunctions = std::to_array<Function>({
    {"sin", 1, [](Arguments x, std::uint32_t) { return Expr::unary(Op::Sine, x[0] / kTurn); }},
    {"cos", 1, [](Arguments x, std::uint32_t) { return Expr::unary(Op::Sine, (x[0] / kTurn) + 0.25); }},
    {"abs", 1, plain<Op::Abs>},
    {"floor", 1, plain<Op::Floor>},
    {"fract", 1, plain<Op::Fract>},
    {"sqrt", 1, plain<Op::Sqrt>},
    {"exp", 1, plain<Op::Exp>},
    {"log", 1, plain<Op::Log>},
    {"noise", 1, plain<Op::Noise>},
    {"min", 2, [](Arguments x, std::uint32_t) { return lesser(x[0], x[1]); }},
    {"max", 2, [](Arguments x, std::uint32_t) { return greater(x[0], x[1]); }},
    {"pow", 2, [](Arguments x, std::uint32_t) { return power(x[0], x[1]); }},
    {"mod", 2, [](Arguments x, std::uint32_t) { return mod(x[0], x[1]); }},
    {"step", 2, [](Arguments x, std::uint32_t) { return step(x[0], x[1]); }},
    {"range", 2, [](Arguments x, std::uint32_t salt) { return mix(x[0], x[1], Expr::input(Op::Random, salt)); }},
    {"clamp", 3, [](Arguments x, std::uint32_t) { return lesser(greater(x[0], x[1]), x[2]); }},
    {"mix", 3, [](Arguments x, std::uint32_t) { return mix(x[0], x[1], x[2]); }},
    {"smoothstep", 3, smoothstep},
});

const Names& builtin_names() {
    static const Names names = {
        {"t", Expr::input(Op::Progress)},
        {"age", Expr::input(Op::Age)},
        {"life", Expr::input(Op::Life)},
        {"index", Expr::input(Op::Index)},
        {"random", Expr::input(Op::Random, static_cast<std::uint32_t>(Salt::Shared))},
        {"playRandom", Expr::input(Op::PlayRandom, static_cast<std::uint32_t>(Salt::Shared))},
        {"count", Expr::input(Op::Count)},
        {"cycle", Expr::input(Op::Cycle)},
        {"born", Expr::input(Op::BirthCycle)},
        {"u", Expr::input(Op::U)},
        {"v", Expr::input(Op::V)},
        {"time", Expr::input(Op::Time)},
        {"bornAt", Expr::input(Op::BirthTime)},
        {"clock", Expr::input(Op::Clock)},
        {"pi", kTurn / 2},
    };
    return names;
}

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_name_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || is_digit(c); }

class Parser {
public:
    Parser(const Node& node, const Names& names)
        : node_(node), names_(names), rest_(node.text()), salt_(hash_text(node.path())) {
        node.spend(LoadBudget::Of::Steps, kStepsPerLetter * static_cast<double>(rest_.size()));
    }

    Expr whole() {
        Expr result = sum();
        if (!rest_.empty()) expected("an operator");
        return result;
    }

private:
    void skip_spaces() {
        constexpr std::string_view kNoBreakSpace = "\xc2\xa0";  // Text that is copied from a web page has them.
        while (true) {
            rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\r\n"), rest_.size()));
            if (!rest_.starts_with(kNoBreakSpace)) return;
            rest_.remove_prefix(kNoBreakSpace.size());
        }
    }

    bool take(char symbol) {
        skip_spaces();
        if (!rest_.starts_with(symbol)) return false;
        rest_.remove_prefix(1);
        return true;
    }

    [[noreturn]] void expected(std::string_view what) const {
        node_.refuse("the formula needs ", what, rest_.empty() ? " at its end" : " before " + in_quotes(rest_));
    }

    Expr sum() {
        Expr result = product();
        while (true) {
            const bool adds = take('+');
            if (!adds && !take('-')) return result;
            result = checked(node_, adds ? result + product() : result - product());
        }
    }

    Expr product() {
        Expr result = factor();
        while (true) {
            const bool multiplies = take('*');
            if (!multiplies && !take('/')) return result;
            const Expr other = factor();
            if (!multiplies && other.is(0)) node_.refuse("the formula divides by zero");
            result = checked(node_, multiplies ? result * other : result / other);
        }
    }

    Expr factor() {
        if (++depth_ > kMaxDepth) node_.refuse("the formula is nested more than ", kMaxDepth, " deep");
        Expr result = take('-') ? factor() * -1 : atom();
        if (take('^')) result = power(result, factor());
        --depth_;
        return checked(node_, result);
    }

    Expr atom() {
        if (take('(')) {
            Expr inner = sum();
            if (!take(')')) expected("\")\"");
            return inner;
        }
        if (!rest_.empty() && (is_digit(rest_[0]) || rest_[0] == '.')) {
            double number = 0;
            const auto [end, error] = fast_float::from_chars(rest_.data(), rest_.data() + rest_.size(), number);
            if (error != std::errc()) expected("a number of a usable size");
            rest_.remove_prefix(static_cast<std::size_t>(end - rest_.data()));
            return number;
        }
        const auto continues_name = [](char c) { return is_name_letter(c) || c == '.'; };  // As in "wind.x".
        const std::string_view name(rest_.begin(), std::ranges::find_if_not(rest_, continues_name));
        if (name.empty()) expected("a number, a name or \"(\"");
        rest_.remove_prefix(name.size());
        return take('(') ? call(name) : look_up(name);
    }

    [[nodiscard]] Expr look_up(std::string_view name) const {
        std::vector<std::string_view> known;
        for (const Names* names : {&names_, &builtin_names()}) {
            if (const auto found = names->find(name); found != names->end()) return found->second;
        }
        for (const Names* names : {&builtin_names(), &names_}) {
            for (const auto& entry : *names) known.emplace_back(entry.first);
        }
        node_.refuse(in_quotes(name), " is no input, numeric parameter or earlier variable; ", suggest(name, known));
    }

    Expr call(std::string_view name) {
        const auto function = std::ranges::find(kFunctions, name, &Function::name);
        if (function == kFunctions.end()) {
            std::array<std::string_view, kFunctions.size()> known;
            std::ranges::transform(kFunctions, known.begin(), &Function::name);
            node_.refuse("there is no function ", in_quotes(name), "; ", suggest(name, known));
        }
        std::vector<Expr> arguments = {sum()};
        while (take(',')) arguments.push_back(sum());
        if (!take(')')) expected("\")\"");
        if (arguments.size() != function->arguments)
            node_.refuse(name, " takes ", function->arguments, " values, not ", arguments.size());
        return function->build(arguments, derive(salt_, calls_++));
    }

    const Node& node_;
    const Names& names_;
    std::string_view rest_;
    std::uint32_t salt_;
    std::uint32_t calls_ = 0;
    int depth_ = 0;
};

}  // namespace

Expr read_formula(const Node& node, const Names& names) { return Parser(node, names).whole(); }

void check_new_name(const Node& node, std::string_view name, const Names& names) {
    if (name.empty() || is_digit(name[0]) || !std::ranges::all_of(name, is_name_letter)) {
        node.refuse("a name must be letters, digits and underscores, and cannot begin with a digit");
    }
    // A file's own names hide the other inputs, so that a new input can break no file.
    constexpr auto kReserved =
        std::to_array<std::string_view>({"t", "age", "life", "index", "random", "cycle", "born", "clock", "pi"});
    if (names.contains(name) || std::ranges::find(kReserved, name) != kReserved.end())
        node.refuse(in_quotes(name), " already has a meaning in formulas");
}

Expr checked(const Node& node, Expr expr) {
    if (expr.size() > kLargestExpr)
        node.refuse("this has more than ", kLargestExpr, " terms, counting a variable's each time that it is used");
    if (expr.pieces() > kMaxPieces)
        node.refuse("its curves have more than ", kMaxPieces,
                    " pieces, counting a variable's each time that it is used");
    if (!(std::abs(expr.value()) <= Node::kLargest))
        node.refuse("this comes to ", expr.value(), ", and no number may be larger than ", Node::kLargest);
    return expr;
}

}  // namespace brazier
