#include "step/faults.hpp"

#include <Interface_Check.hxx>
#include <StepBasic_ProductDefinitionRelationship.hxx>
#include <StepData_StepModel.hxx>
#include <StepRepr_FunctionallyDefinedTransformation.hxx>
#include <StepRepr_ItemDefinedTransformation.hxx>
#include <StepRepr_ProductDefinitionShape.hxx>
#include <StepRepr_RepresentationRelationshipWithTransformation.hxx>
#include <StepShape_AdvancedBrepShapeRepresentation.hxx>
#include <StepShape_ContextDependentShapeRepresentation.hxx>
#include <StepShape_ManifoldSolidBrep.hxx>
#include <StepShape_ShapeRepresentation.hxx>
#include <StepShape_ShellBasedSurfaceModel.hxx>
#include <XSControl_WorkSession.hxx>
#include <algorithm>
#include <cstdlib>
#include <string>
#include <vector>

#include "io/module_program.hpp"
#include "step/entities.hpp"

namespace inertia::step {
namespace {

[[noreturn]] void refuse_damage(const std::string& what, std::uint64_t line) {
  throw wire::Refusal{wire::Outcome::malformed, "the STEP file is damaged: " + what, line};
}

/// 0 if there is none.
long number_after(const std::string& text, std::string_view label) {
  const std::size_t at = text.find(label);
  return at == std::string::npos ? 0 : std::strtol(text.c_str() + at + label.size(), nullptr, 10);
}

/// Where the entity is last defined, or 0.
std::uint64_t line_of(std::string_view content, long entity) {
  const std::string label = "#" + std::to_string(entity);
  for (std::size_t at = content.rfind(label); at != std::string::npos && at > 0;
       at = content.rfind(label, at - 1)) {
    const std::size_t next = content.find_first_not_of(" \t\r\n", at + label.size());
    if (next != std::string::npos && content[next] == '=')
      return 1 + std::count(content.begin(), content.begin() + at, '\n');
  }
  return 0;
}

/// The parser skips to the next entity that it can make out, and so may lose any.
void refuse_broken_structure(const std::string& fault, std::string_view content) {
  if (fault.find("Incorrect syntax") != std::string::npos) refuse_syntax(fault);
  if (const long twice = number_after(fault, "SEVERAL TIMES : #"))
    refuse_damage("#" + std::to_string(twice) + " is defined twice", line_of(content, twice));
}

/// Files that are sound in their solids often have faults in their names, styles and annotations.
bool is_harmless(const std::string& fault) {
  const auto has = [&](const char* text) { return fault.find(text) != std::string::npos; };
  return has("not a quoted String") || has("name)") || has("description)") || has("(dimensions)");
}

bool shapes_a_solid(const Handle(Standard_Transient) & entity) {
  const std::string_view type = entity->DynamicType()->Name();
  return type.starts_with("StepGeom_") || type.starts_with("StepShape_") ||
         type.ends_with("UsageOccurrence") ||
         type.find("Transformation") != std::string_view::npos ||
         type.find("Unit") != std::string_view::npos;
}

/// What the solids, the surfaces, their units and their placements are made of.
std::vector<bool> needed_entities(const StepData_StepModel& model, const Interface_Graph& graph) {
  std::vector<Handle(Standard_Transient)> waiting;
  for (int n = 1; n <= model.NbEntities(); ++n) {
    const Handle(Standard_Transient)& entity = model.Value(n);
    if (entity->IsKind(STANDARD_TYPE(StepShape_ContextDependentShapeRepresentation)))
      waiting.push_back(entity);
    if (!entity->IsKind(STANDARD_TYPE(StepShape_ManifoldSolidBrep)) &&
        !entity->IsKind(STANDARD_TYPE(StepShape_ShellBasedSurfaceModel)))
      continue;
    waiting.push_back(entity);
    for (const auto& holder : among<StepShape_ShapeRepresentation>(graph.Sharings(entity)))
      waiting.emplace_back(holder->ContextOfItems());
  }
  std::vector<bool> needed(model.NbEntities() + 1);
  while (!waiting.empty()) {
    const Handle(Standard_Transient) entity = waiting.back();
    waiting.pop_back();
    const int number = model.Number(entity);
    // The other items of a representation may be annotations.
    if (number == 0 || needed[number] || entity->IsKind(STANDARD_TYPE(StepRepr_Representation)))
      continue;
    needed[number] = true;
    for (auto parts = graph.Shareds(entity); parts.More(); parts.Next())
      waiting.push_back(parts.Value());
  }
  return needed;
}

}  // namespace

void refuse_syntax(const std::string& printed) {
  constexpr std::string_view label = "Incorrect syntax: ";
  const std::size_t at = printed.find(label);
  if (at == std::string::npos) refuse_damage("Open CASCADE cannot parse it", 0);
  const std::string rest = printed.substr(at + label.size());
  // The parser counts one line too many.
  refuse_damage("its syntax is wrong (" +
                    rest.substr(0, std::min(rest.find(", expecting"), rest.find("  "))) + ")",
                std::max(number_after(printed, "Line ") - 1, 0L));
}

std::size_t count_unknown_parts(const StepData_StepModel& model) {
  std::size_t count = 0;
  for (const auto& solids : among<StepShape_AdvancedBrepShapeRepresentation>(model.Entities())) {
    for (int i = 1; i <= solids->NbItems(); ++i) count += solids->ItemsValue(i).IsNull();
  }
  for (const auto& use : among<StepShape_ContextDependentShapeRepresentation>(model.Entities())) {
    const Handle(StepRepr_ProductDefinitionShape) shape = use->RepresentedProductRelation();
    const auto moved = Handle(StepRepr_RepresentationRelationshipWithTransformation)::DownCast(
        use->RepresentationRelation());
    count += !shape || !shape->Definition().ProductDefinitionRelationship() ||
             (moved && !moved->TransformationOperator().ItemDefinedTransformation() &&
              !moved->TransformationOperator().FunctionallyDefinedTransformation());
  }
  return count;
}

void refuse_faults(STEPControl_Reader& reader, std::string_view content) {
  const StepData_StepModel& model = *reader.StepModel();
  const Handle(Interface_Check)& whole = model.GlobalCheck();
  for (int i = 1; i <= whole->NbFails(); ++i) refuse_broken_structure(whole->CFail(i), content);
  for (int i = 1; i <= whole->NbFails(); ++i) {
    const std::string fault = whole->CFail(i);
    if (!fault.starts_with("Unresolved Reference")) continue;
    const long entity = number_after(fault, "Id.#");
    const long missing = number_after(fault.substr(fault.rfind("Id.#")), "Id.#");
    // Some programs write #0 for what they leave out.
    if (missing == 0) continue;
    refuse_damage("#" + std::to_string(entity) + " refers to #" + std::to_string(missing) +
                      ", which is not there",
                  line_of(content, entity));
  }
  std::vector<bool> needed;
  for (int n = 1; n <= model.NbEntities(); ++n) {
    const Handle(Interface_Check)& check = model.Check(n, true);
    for (int i = 1; i <= check->NbFails(); ++i) {
      if (is_harmless(check->CFail(i)) || !shapes_a_solid(model.Value(n))) continue;
      if (needed.empty()) needed = needed_entities(model, reader.WS()->Graph());
      if (!needed[n]) continue;
      const int entity = model.IdentLabel(model.Value(n));
      refuse_damage("in #" + std::to_string(entity) + ", Open CASCADE finds: " + check->CFail(i),
                    line_of(content, entity));
    }
  }
}

}  // namespace inertia::step
