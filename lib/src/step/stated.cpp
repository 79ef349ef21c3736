#include "step/stated.hpp"

#include <STEPConstruct_UnitContext.hxx>
#include <StepBasic_ConversionBasedUnit.hxx>
#include <StepBasic_DerivedUnit.hxx>
#include <StepBasic_DerivedUnitElement.hxx>
#include <StepBasic_MeasureWithUnit.hxx>
#include <StepBasic_SiUnit.hxx>
#include <StepGeom_CartesianPoint.hxx>
#include <StepRepr_MakeFromUsageOption.hxx>
#include <StepRepr_MeasureRepresentationItem.hxx>
#include <StepRepr_ProductDefinitionShape.hxx>
#include <StepRepr_PropertyDefinitionRepresentation.hxx>
#include <StepRepr_ShapeAspect.hxx>
#include <algorithm>
#include <cctype>
#include <cmath>

#include "step/entities.hpp"

namespace inertia::step {
namespace {

/// In metres or kilograms; 0 for a unit of another kind than `base`.
double size_of_unit(const Handle(StepBasic_NamedUnit) & unit, StepBasic_SiUnitName base,
                    int depth = 0) {
  if (const auto si = Handle(StepBasic_SiUnit)::DownCast(unit)) {
    if (si->Name() != base) return 0;
    return (si->HasPrefix() ? STEPConstruct_UnitContext::ConvertSiPrefix(si->Prefix()) : 1) *
           (base == StepBasic_sunGram ? 1e-3 : 1);
  }
  const auto converted = Handle(StepBasic_ConversionBasedUnit)::DownCast(unit);
  if (!converted || !converted->ConversionFactor() || depth > 8) return 0;
  const Handle(StepBasic_MeasureWithUnit) factor = converted->ConversionFactor();
  return factor->ValueComponent() *
         size_of_unit(factor->UnitComponent().NamedUnit(), base, depth + 1);
}

/// The exponents are not looked at: Inventor writes g·cm³ for a density, and Open CASCADE g³·cm².
double unit_within(const StepBasic_MeasureWithUnit& measure, StepBasic_SiUnitName base) {
  const Handle(StepBasic_DerivedUnit) unit = measure.UnitComponent().DerivedUnit();
  for (int i = 1; unit && unit->Elements() && i <= unit->NbElements(); ++i) {
    if (!unit->ElementsValue(i)) continue;
    if (const double size = size_of_unit(unit->ElementsValue(i)->Unit(), base); size > 0)
      return size;
  }
  return 0;
}

bool speaks_of(const Handle(TCollection_HAsciiString) & name, std::string_view word) {
  std::string text = text_of(name);
  for (char& c : text) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return text.find(word) != std::string::npos;
}

void take_item(const Handle(StepRepr_RepresentationItem) & item, bool is_material, double unit,
               Stated& stated) {
  constexpr double millimetre = 1e-3;
  const auto point = Handle(StepGeom_CartesianPoint)::DownCast(item);
  if (point && !is_material && speaks_of(item->Name(), "centre point") &&
      point->NbCoordinates() == 3 && unit > 0) {
    stated.has_centroid = true;
    for (int i = 0; i < 3; ++i)
      stated.centroid[i] = point->CoordinatesValue(i + 1) * unit / millimetre;
  }
  const auto measured = Handle(StepRepr_MeasureRepresentationItem)::DownCast(item);
  if (!measured || !measured->Measure()) return;
  const StepBasic_MeasureWithUnit& measure = *measured->Measure();
  const double length = unit_within(measure, StepBasic_sunMetre);
  if (is_material && speaks_of(item->Name(), "density") && length > 0) {
    stated.density =
        measure.ValueComponent() * unit_within(measure, StepBasic_sunGram) / std::pow(length, 3);
  } else if (!is_material && speaks_of(item->Name(), "volume measure")) {
    stated.volume =
        measure.ValueComponent() * std::pow((length > 0 ? length : unit) / millimetre, 3);
  }
}

/// The properties that are given to `subject` itself.
Stated properties_of(const Handle(Standard_Transient) & subject, const Interface_Graph& graph) {
  Stated stated;
  for (const auto& property : among<StepRepr_PropertyDefinition>(graph.Sharings(subject))) {
    const bool is_material = speaks_of(property->Name(), "material");
    // An "assembly validation property" has a centre too, but of notional solids.
    const bool is_geometric =
        speaks_of(property->Name(), "geometric") && speaks_of(property->Name(), "validation");
    if (!is_material && !is_geometric) continue;
    for (const auto& link :
         among<StepRepr_PropertyDefinitionRepresentation>(graph.Sharings(property))) {
      const Handle(StepRepr_Representation) values = link->UsedRepresentation();
      if (!values) continue;
      for (const auto& item : among<StepRepr_RepresentationItem>(graph.Shareds(values)))
        take_item(item, is_material, length_unit_of(values, graph), stated);
    }
  }
  return stated;
}

}  // namespace

double length_unit_of(const Handle(StepRepr_Representation) & representation,
                      const Interface_Graph& graph) {
  if (!representation->ContextOfItems()) return 0;
  for (const auto& unit :
       among<StepBasic_NamedUnit>(graph.Shareds(representation->ContextOfItems()))) {
    if (const double size = size_of_unit(unit, StepBasic_sunMetre); size > 0) return size;
  }
  return 0;
}

Stated stated_of(const Handle(StepBasic_ProductDefinition) & product,
                 const Interface_Graph& graph) {
  Stated stated = properties_of(product, graph);
  const auto take_shape = [&](const Stated& other) {
    if (stated.volume == 0 && other.volume != 0)
      stated = {stated.density, other.volume, other.has_centroid, other.centroid};
  };
  for (const auto& shape : among<StepRepr_ProductDefinitionShape>(graph.Sharings(product))) {
    take_shape(properties_of(shape, graph));
    // An aspect may be one solid of several, so it counts only if no other has a volume.
    std::vector<Stated> aspects;
    for (const auto& aspect : among<StepRepr_ShapeAspect>(graph.Sharings(shape))) {
      if (const Stated own = properties_of(aspect, graph); own.volume != 0) aspects.push_back(own);
    }
    if (aspects.size() == 1) take_shape(aspects.front());
  }
  // A material may be a product of its own.
  for (const auto& made : among<StepRepr_MakeFromUsageOption>(graph.Sharings(product))) {
    if (stated.density == 0 && made->RelatingProductDefinition() == product &&
        made->RelatedProductDefinition())
      stated.density = properties_of(made->RelatedProductDefinition(), graph).density;
  }
  if (!(std::isfinite(stated.density) && stated.density > 0)) stated.density = 0;
  if (!(std::isfinite(stated.volume) && stated.volume > 0)) stated.volume = 0;
  return stated;
}

}  // namespace inertia::step
