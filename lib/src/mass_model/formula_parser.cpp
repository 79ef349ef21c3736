#include <inertia/density_field.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cctype>
#include <map>
#include <numbers>
#include <string>
#include <tuple>
#include <utility>

#include <fmt/core.h>
#include <muParser.h>

#include <inertia/error.hpp>

#include "core/suggest.hpp"
#include "mass_model/formula.hpp"

// muparser reads the text. Its own evaluator serves one thread and takes only points, so its
// bytecode is turned into a Formula.

namespace inertia {
namespace {

struct FormulaFunction {
  const char* name;
  Operation operation;
  /// 0 means one or more.
  int arguments = 1;
};

// clang-format off
constexpr auto formula_functions = std::to_array<FormulaFunction>({
    {"abs", Operation::abs}, {"sign", Operation::sign}, {"rint", Operation::rint},
    {"floor", Operation::floor}, {"ceil", Operation::ceil}, {"sqrt", Operation::sqrt},
    {"exp", Operation::exp}, {"ln", Operation::ln}, {"log", Operation::ln},
    {"log2", Operation::log2}, {"log10", Operation::log10},
    {"sin", Operation::sin}, {"cos", Operation::cos}, {"tan", Operation::tan},
    {"asin", Operation::asin}, {"acos", Operation::acos}, {"atan", Operation::atan},
    {"sinh", Operation::sinh}, {"cosh", Operation::cosh}, {"tanh", Operation::tanh},
    {"asinh", Operation::asinh}, {"acosh", Operation::acosh}, {"atanh", Operation::atanh},
    {"atan2", Operation::atan2, 2}, {"pow", Operation::power, 2},
    {"min", Operation::min, 0}, {"max", Operation::max, 0},
    {"sum", Operation::add, 0}, {"avg", Operation::add, 0}});
// clang-format on

[[noreturn]] void refuse_formula(const std::string& text, std::size_t position,
                                 const std::string& fault) {
  constexpr std::size_t context = 50;
  position = std::min(position, text.size());
  const std::size_t first = position - std::min(position, context);
  const std::string lead = first > 0 ? "..." : "";
  std::string shown = text.substr(first, 2 * context);
  std::ranges::replace_if(
      shown, [](char c) { return c < ' ' || c > '~'; }, '?');
  throw Error(ErrorCode::invalid_argument,
              fmt::format("bad density formula at position {}: {}\n  {}{}{}\n  {}^", position + 1,
                          fault, lead, shown, first + shown.size() < text.size() ? "..." : "",
                          std::string(lead.size() + position - first, ' ')));
}

/// Refuses what muparser takes but a density has no use for, and what it reports without a place.
void check_formula_characters(const std::string& text) {
  std::vector<std::size_t> open;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (c < ' ' || c > '~' || c == '"') refuse_formula(text, i, "unexpected character");
    if (c == '(') open.push_back(i);
    if (c == ')') {
      if (open.empty()) refuse_formula(text, i, "this ')' closes nothing");
      open.pop_back();
    }
    if (c == ',' && open.empty()) refuse_formula(text, i, "unexpected ','; decimals take a point");
    if (c == '=' && text[i + 1] != '=')
      refuse_formula(text, i, "unexpected '='; to compare, write '=='");
    if (std::string_view("<>!=").find(c) != std::string_view::npos && text[i + 1] == '=') ++i;
    if (text.compare(i, 2, "**") == 0) refuse_formula(text, i, "for a power, write '^'");
  }
  if (!open.empty()) refuse_formula(text, open.back(), "this '(' is not closed");
  if (text.find_first_not_of(' ') == std::string::npos) refuse_formula(text, 0, "it is empty");
}

/// Where a '?' or ':' lacks its partner; else the end.
std::size_t unpaired_choice(const std::string& text) {
  std::vector<std::size_t> open;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '(' || text[i] == '?') open.push_back(i);
    if (text[i] != ')' && text[i] != ':') continue;
    if (open.empty() || (text[i] == ':' && text[open.back()] == '(')) return i;
    if (text[i] == ')' && text[open.back()] == '?') break;
    open.pop_back();
  }
  return open.empty() ? text.size() : open.back();
}

[[noreturn]] void refuse_as_muparser_did(const std::string& text, const mu::ParserError& error) {
  const std::string token = error.GetToken().substr(0, error.GetToken().find(' '));
  std::size_t position = std::min(static_cast<std::size_t>(error.GetPos()), text.size());
  // It reports either end of a token.
  if (!token.empty()) position = std::min(position, text.rfind(token, position));
  switch (error.GetCode()) {
    case mu::ecUNEXPECTED_EOF:
      refuse_formula(text, text.size(), "it ends too early");
    case mu::ecMISSING_ELSE_CLAUSE:
    case mu::ecMISPLACED_COLON:
      refuse_formula(text, unpaired_choice(text), "a choice is written CONDITION ? A : B");
    case mu::ecTOO_MANY_PARAMS:
      refuse_formula(text, position, fmt::format("too many arguments for {}", token));
    case mu::ecTOO_FEW_PARAMS:
      refuse_formula(text, position, fmt::format("too few arguments for {}", token));
    case mu::ecUNASSIGNABLE_TOKEN:
      if (!token.empty() && std::isalpha(static_cast<unsigned char>(token[0])) != 0) {
        std::vector<std::string> names;
        names.reserve(formula_functions.size());
        for (const FormulaFunction& function : formula_functions) names.emplace_back(function.name);
        if (std::ranges::find(names, token) != names.end()) {
          refuse_formula(text, position, fmt::format("'(' has to follow {} directly", token));
        }
        refuse_formula(text, position,
                       fmt::format("unknown name '{}'{}", token,
                                   text.compare(position, token.size() + 1, token + '(') == 0
                                       ? did_you_mean(token, names)
                                       : "; the variables are x, y and z"));
      }
      [[fallthrough]];
    default:
      refuse_formula(
          text, position,
          token.empty() ? "unexpected text" : fmt::format("unexpected '{}'", token.substr(0, 20)));
  }
}

/// A stack machine that leaves steps behind. It works out constants, and keeps equal steps once.
class FormulaBuilder {
 public:
  void push(const FormulaStep& step) {
    const auto [found, is_new] = known_.try_emplace(
        {step.operation, step.a, step.b, step.c, std::bit_cast<std::uint64_t>(step.constant)},
        steps_.size());
    if (is_new) steps_.push_back(step);
    stack_.push_back(found->second);
  }

  void push_constant(double value) { push({.operation = Operation::constant, .constant = value}); }

  void swap() { std::swap(stack_.back(), stack_[stack_.size() - 2]); }

  void apply(Operation operation, std::size_t operands) {
    const std::size_t first = stack_.size() - operands;
    FormulaStep step{operation, stack_.at(first), stack_[first + operands / 2], stack_.back()};
    stack_.resize(first);
    const auto is_constant = [&](std::size_t i) {
      return steps_[i].operation == Operation::constant;
    };
    if (is_constant(step.a) && is_constant(step.b) && is_constant(step.c)) {
      return push_constant(apply_operation(operation, steps_[step.a].constant,
                                           steps_[step.b].constant, steps_[step.c].constant));
    }
    // The range of a square is narrower than that of a product.
    if ((operation == Operation::multiply && step.a == step.b) ||
        (operation == Operation::power && is_constant(step.b) && steps_[step.b].constant == 2)) {
      step = {Operation::square, step.a, step.a, step.a};
    }
    push(step);
  }

  Formula finish() && {
    steps_.resize(stack_.back() + 1);
    return {std::move(steps_)};
  }

 private:
  std::vector<FormulaStep> steps_;
  std::vector<std::size_t> stack_;
  std::map<std::tuple<Operation, std::size_t, std::size_t, std::size_t, std::uint64_t>, std::size_t>
      known_;
};

void translate_call(const mu::generic_callable_type& callback, int count, FormulaBuilder& builder) {
  const auto* function = static_cast<const FormulaFunction*>(callback._pUserData);
  if (function == nullptr) {  // One of the two signs.
    if (callback.call_fun<1>(1.0) < 0) builder.apply(Operation::negate, 1);
    return;
  }
  if (function->arguments > 0) return builder.apply(function->operation, function->arguments);
  for (int i = 1; i < count; ++i) builder.apply(function->operation, 2);
  if (function->name == std::string_view("avg")) {
    builder.push_constant(count);
    builder.apply(Operation::divide, 2);
  }
}

// NOLINTBEGIN(*-union-access): muparser's tokens are unions.
Formula translate_bytecode(const mu::ParserByteCode& code, const double* variables) {
  const std::map<mu::ECmdCode, Operation> binary{
      {mu::cmADD, Operation::add},          {mu::cmSUB, Operation::subtract},
      {mu::cmMUL, Operation::multiply},     {mu::cmDIV, Operation::divide},
      {mu::cmPOW, Operation::power},        {mu::cmLT, Operation::less},
      {mu::cmGT, Operation::less},          {mu::cmLE, Operation::less_or_equal},
      {mu::cmGE, Operation::less_or_equal}, {mu::cmEQ, Operation::equal},
      {mu::cmNEQ, Operation::unequal},      {mu::cmLAND, Operation::both},
      {mu::cmLOR, Operation::either}};
  constexpr std::array axes{Operation::x, Operation::y, Operation::z};
  FormulaBuilder builder;
  for (const mu::SToken* token = code.GetBase(); token->Cmd != mu::cmEND; ++token) {
    if (token->Cmd == mu::cmVAL) {
      builder.push_constant(token->Val.data2);
    } else if (token->Cmd == mu::cmVAR) {
      builder.push({axes.at(token->Val.ptr - variables)});
    } else if (token->Cmd == mu::cmFUNC) {
      translate_call(token->Fun.cb, std::abs(token->Fun.argc), builder);
    } else if (token->Cmd == mu::cmENDIF) {
      builder.apply(Operation::choose, 3);
    } else if (token->Cmd != mu::cmIF && token->Cmd != mu::cmELSE) {
      if (token->Cmd == mu::cmGT || token->Cmd == mu::cmGE) builder.swap();
      builder.apply(binary.at(token->Cmd), 2);
    }
  }
  return std::move(builder).finish();
}
// NOLINTEND(*-union-access)

}  // namespace

DensityField parse_density_field(std::string_view formula) {
  if (formula.size() > longest_density_formula) {
    throw Error(ErrorCode::invalid_argument,
                fmt::format("the density formula is too long: the limit is {} characters",
                            longest_density_formula));
  }
  std::string text(formula);
  std::ranges::replace_if(
      text, [](char c) { return c == '\t' || c == '\n' || c == '\r'; }, ' ');
  check_formula_characters(text);

  std::array<double, 3> variables{};
  auto functions = formula_functions;
  try {
    mu::Parser parser;
    parser.EnableOptimizer(false);
    parser.ClearFun();
    // The bytecode then points at the table's entry. The callbacks' values are not used.
    for (FormulaFunction& f : functions) {
      if (f.arguments == 1) {
        parser.DefineFunUserData(
            f.name, +[](void*, double) { return 0.0; }, &f);
      } else if (f.arguments == 2) {
        parser.DefineFunUserData(
            f.name, +[](void*, double, double) { return 0.0; }, &f);
      } else {
        parser.DefineFunUserData(
            f.name, +[](void*, const double*, int) { return 0.0; }, &f);
      }
    }
    // muparser's own _pi has only 13 digits.
    for (const char* name : {"pi", "_pi"}) parser.DefineConst(name, std::numbers::pi);
    for (int i = 0; i < 3; ++i) parser.DefineVar(std::string(1, "xyz"[i]), &variables.at(i));
    parser.SetExpr(text);
    parser.Eval();
    return translate_bytecode(parser.GetByteCode(), variables.data());
  } catch (const mu::ParserError& error) {
    refuse_as_muparser_did(text, error);
  }
}

}  // namespace inertia
