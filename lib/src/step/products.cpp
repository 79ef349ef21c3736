#include "step/products.hpp"

#include <BRepBndLib.hxx>
#include <BRepBuilderAPI_Copy.hxx>
#include <BRepBuilderAPI_Sewing.hxx>
#include <BRep_Builder.hxx>
#include <Bnd_Box.hxx>
#include <STEPConstruct_ExternRefs.hxx>
#include <ShapeFix_Solid.hxx>
#include <StepBasic_Product.hxx>
#include <StepBasic_ProductDefinitionFormation.hxx>
#include <StepData_StepModel.hxx>
#include <StepRepr_NextAssemblyUsageOccurrence.hxx>
#include <StepRepr_ProductDefinitionShape.hxx>
#include <StepShape_ConnectedFaceSet.hxx>
#include <StepShape_ContextDependentShapeRepresentation.hxx>
#include <StepShape_FaceSurface.hxx>
#include <StepShape_ManifoldSolidBrep.hxx>
#include <StepShape_ShapeDefinitionRepresentation.hxx>
#include <StepShape_ShapeRepresentation.hxx>
#include <TopExp_Explorer.hxx>
#include <TopTools_MapOfShape.hxx>
#include <TopoDS_Compound.hxx>
#include <TopoDS_Iterator.hxx>
#include <TopoDS_Solid.hxx>
#include <TransferBRep.hxx>
#include <Transfer_TransientProcess.hxx>
#include <XSControl_TransferReader.hxx>
#include <XSControl_WorkSession.hxx>
#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "io/module_program.hpp"
#include "step/body.hpp"
#include "step/entities.hpp"
#include "step/faults.hpp"
#include "step/stated.hpp"

namespace inertia::step {
namespace {

/// Of the size of the faces that are sewn.
constexpr double widest_seam = 1e-4;

Use use_of(std::size_t index, bool is_body, const TopLoc_Location& location) {
  if (std::abs(location.Transformation().ScaleFactor() - 1) > 1e-9) {
    throw wire::Refusal{wire::Outcome::unsupported_format,
                        "the STEP assembly scales or mirrors a part as it places it, which is not "
                        "read; export that part as one of its own"};
  }
  Use use{static_cast<std::uint32_t>(index), is_body};
  for (int i = 0; i < 12; ++i)
    use.placement[i] = location.Transformation().Value(i / 4 + 1, i % 4 + 1);
  return use;
}

void add_to_compound(TopoDS_Compound& compound, const TopoDS_Shape& shape) {
  if (compound.IsNull()) BRep_Builder().MakeCompound(compound);
  BRep_Builder().Add(compound, shape);
}

/// Loose faces, joined where they nearly meet.
struct Sewn {
  /// The closed shells, with each turned outward or made a cavity. Null if there are none.
  TopoDS_Shape solids;
  /// Null if there are none.
  TopoDS_Compound open;
};

Sewn sew(const TopoDS_Shape& faces) {
  Bnd_Box box;
  BRepBndLib::Add(faces, box, false);
  BRepBuilderAPI_Sewing sewing(box.IsVoid() ? 0 : widest_seam * std::sqrt(box.SquareExtent()));
  sewing.Add(BRepBuilderAPI_Copy(faces).Shape());
  sewing.Perform();
  Sewn sewn;
  TopoDS_Solid closed;
  BRep_Builder().MakeSolid(closed);
  for (TopExp_Explorer shells(sewing.SewedShape(), TopAbs_SHELL); shells.More(); shells.Next()) {
    if (is_closed(shells.Current())) {
      BRep_Builder().Add(closed, shells.Current());
    } else {
      add_to_compound(sewn.open, shells.Current());
    }
  }
  for (TopExp_Explorer loose(sewing.SewedShape(), TopAbs_FACE, TopAbs_SHELL); loose.More();
       loose.Next()) {
    if (!is_closed(loose.Current())) {
      add_to_compound(sewn.open, loose.Current());
      continue;
    }
    TopoDS_Shell shell;
    BRep_Builder().MakeShell(shell);
    BRep_Builder().Add(shell, loose.Current());
    BRep_Builder().Add(closed, shell);
  }
  if (closed.NbChildren() == 0) return sewn;
  ShapeFix_Solid fix(closed);
  fix.Perform();
  sewn.solids = fix.Shape();
  return sewn;
}

/// The shapes that the reader made give the geometry and the placements. The entities only give
/// those their names, so nothing that was transferred is left out.
class ProductLister {
 public:
  ProductLister(STEPControl_Reader& reader, std::optional<double> fineness)
      : reader_(reader),
        graph_(reader.WS()->Graph()),
        process_(reader.WS()->TransferReader()->TransientProcess()),
        fineness_(fineness) {}

  Answer list() && {
    note_solids();
    answer_.lost += count_unknown_parts(*reader_.StepModel());
    STEPConstruct_ExternRefs references(reader_.WS());
    references.LoadExternRefs();
    for (int i = 1; i <= references.NbExternRefs(); ++i) {
      if (const char* name = references.FileName(i)) files_[references.ProdDef(i).get()] = name;
    }
    Product whole;
    for (int i = 1; i <= reader_.NbRootsForTransfer(); ++i) {
      const Handle(Standard_Transient) root = reader_.RootForTransfer(i);
      if (const auto product = Handle(StepBasic_ProductDefinition)::DownCast(root)) {
        add_use(whole, use_of(index_of(product), false, {}));
      } else if (const TopoDS_Shape shape = shape_of(root); !shape.IsNull()) {
        add_geometry(shape, whole);
      }
    }
    answer_.products.push_back(std::move(whole));
    return std::move(answer_);
  }

 private:
  TopoDS_Shape shape_of(const Handle(Standard_Transient) & entity) const {
    return TransferBRep::ShapeResult(process_, entity);
  }

  template <class Link>
  bool has_shape_link(const Handle(Standard_Transient) & owner) const {
    return std::ranges::any_of(
        among<StepRepr_ProductDefinitionShape>(graph_.Sharings(owner)),
        [&](const auto& shape) { return !among<Link>(graph_.Sharings(shape)).empty(); });
  }

  static void add_use(Product& product, const Use& use, const std::string& name = {}) {
    product.uses.push_back(use);
    product.body_names.push_back(name);
  }

  std::size_t lost_faces(const Handle(Standard_Transient) & owner) const {
    std::size_t lost = 0;
    const Interface_EntityIterator members = graph_.Shareds(owner);
    for (const auto& face : among<StepShape_FaceSurface>(members)) lost += shape_of(face).IsNull();
    for (const auto& shell : among<StepShape_ConnectedFaceSet>(members)) lost += lost_faces(shell);
    return lost;
  }

  /// The reader makes shells of a solid that is not closed, and skips what it cannot translate.
  void note_solids() {
    const Interface_EntityIterator all = reader_.Model()->Entities();
    for (const auto& solid : among<StepShape_ManifoldSolidBrep>(all)) {
      const auto holders = among<StepShape_ShapeRepresentation>(graph_.Sharings(solid));
      if (holders.empty()) continue;
      if (answer_.unit == 0) answer_.unit = length_unit_of(holders.front(), graph_);
      const TopoDS_Shape shape = shape_of(solid);
      answer_.lost += shape.IsNull() ? 1 : lost_faces(solid);
      solid_names_.push_back(text_of(solid->Name()));
      for (TopExp_Explorer faces(shape, TopAbs_FACE); faces.More(); faces.Next())
        solid_of_face_[faces.Current().TShape().get()] = solid_names_.size() - 1;
    }
    for (const auto& shape : among<StepShape_ShapeRepresentation>(all)) {
      if (answer_.unit == 0) answer_.unit = length_unit_of(shape, graph_);
    }
  }

  static std::string name_of(const Handle(StepBasic_ProductDefinition) & definition) {
    if (!definition->Formation() || !definition->Formation()->OfProduct()) return {};
    const Handle(StepBasic_Product) product = definition->Formation()->OfProduct();
    const std::string name = text_of(product->Name());
    return name.empty() ? text_of(product->Id()) : name;
  }

  std::size_t index_of(const Handle(StepBasic_ProductDefinition) & definition) {
    if (const auto known = products_.find(definition.get()); known != products_.end())
      return known->second;
    Product product{.name = name_of(definition), .stated = stated_of(definition, graph_)};
    const TopoDS_Shape shape = shape_of(definition);
    TopTools_MapOfShape members;
    for (const auto& usage :
         among<StepRepr_NextAssemblyUsageOccurrence>(graph_.Sharings(definition))) {
      const Handle(StepBasic_ProductDefinition) part = usage->RelatedProductDefinition();
      if (usage->RelatingProductDefinition() != definition || !part) continue;
      const TopoDS_Shape placed = shape_of(usage);
      const TopoDS_Shape own = shape_of(part);
      if (placed.IsNull()) {
        // A part without a shape is listed, so that it can be told of.
        if (files_.contains(part.get()) || TopExp_Explorer(own, TopAbs_FACE).More()) {
          ++answer_.lost;
        } else {
          add_use(product, use_of(index_of(part), false, {}));
          // Its shape was placed, but is not known as this part's.
          answer_.lost += has_shape_link<StepShape_ContextDependentShapeRepresentation>(usage) &&
                          !has_shape_link<StepShape_ShapeDefinitionRepresentation>(part);
        }
      } else if (placed.IsPartner(own)) {
        members.Add(placed);
        add_use(product, use_of(index_of(part), false, placed.Location() / own.Location()));
      }
    }
    if (members.IsEmpty()) {
      if (!shape.IsNull()) add_geometry(shape, product);
    } else if (!shape.IsNull() && !members.Contains(shape)) {
      TopoDS_Compound rest;
      for (TopoDS_Iterator inner(shape); inner.More(); inner.Next()) {
        if (!members.Contains(inner.Value())) add_to_compound(rest, inner.Value());
      }
      if (!rest.IsNull()) add_geometry(rest, product);
    }
    if (product.uses.empty() && files_.contains(definition.get()))
      product.file = files_[definition.get()];
    answer_.products.push_back(std::move(product));
    return products_[definition.get()] = answer_.products.size() - 1;
  }

  std::optional<std::size_t> solid_around(const TopoDS_Shape& shape) const {
    for (TopExp_Explorer faces(shape, TopAbs_FACE); faces.More(); faces.Next()) {
      const auto found = solid_of_face_.find(faces.Current().TShape().get());
      if (found != solid_of_face_.end()) return found->second;
    }
    return std::nullopt;
  }

  std::optional<std::size_t> new_body(const TopoDS_Shape& shape, BodyKind kind) {
    std::optional<Body> body = body_of(shape, kind, fineness_);
    answer_.lost += !body && kind != BodyKind::sheets;
    if (!body) return std::nullopt;
    answer_.bodies.push_back(std::move(*body));
    return answer_.bodies.size() - 1;
  }

  std::optional<std::size_t> new_solid(const TopoDS_Shape& shape) {
    if (shape.ShapeType() == TopAbs_SOLID && is_closed(shape))
      return new_body(shape, BodyKind::solid);
    const auto [solids, open] = sew(shape);
    return solids.IsNull() || !open.IsNull() ? new_body(shape, BodyKind::broken)
                                             : new_body(solids, BodyKind::sewn);
  }

  void add_geometry(const TopoDS_Shape& shape, Product& product) {
    const auto add = [&](std::optional<std::size_t> body, const TopLoc_Location& location = {},
                         std::optional<std::size_t> solid = {}) {
      if (body) add_use(product, use_of(*body, true, location), solid ? solid_names_[*solid] : "");
    };
    bool has_solids = false;
    for (TopExp_Explorer solids(shape, TopAbs_SOLID); solids.More(); solids.Next()) {
      const TopoDS_Shape& solid = solids.Current();
      const auto [known, is_new] = bodies_.try_emplace(solid.TShape().get());
      if (is_new) known->second = new_solid(solid.Located({}));
      add(known->second, solid.Location(), solid_around(solid));
      has_solids = true;
    }
    // By the solid that they were meant as, and by its use.
    std::map<std::pair<std::size_t, std::size_t>, TopoDS_Compound> fallen_apart;
    std::map<const TopoDS_TShape*, std::size_t> uses;
    TopoDS_Compound surfaces;
    for (TopExp_Explorer faces(shape, TopAbs_FACE, TopAbs_SOLID); faces.More(); faces.Next()) {
      const std::optional<std::size_t> solid = solid_around(faces.Current());
      const std::size_t use = uses[faces.Current().TShape().get()]++;
      add_to_compound(solid ? fallen_apart[{*solid, use}] : surfaces, faces.Current());
    }
    for (const auto& [key, faces] : fallen_apart) add(new_solid(faces), {}, key.first);
    if (surfaces.IsNull()) return;
    // Beside a solid, surfaces are what it was constructed from.
    const auto [solids, open] =
        has_solids || !fallen_apart.empty() ? Sewn{.open = surfaces} : sew(surfaces);
    for (TopExp_Explorer each(solids, TopAbs_SOLID); each.More(); each.Next())
      add(new_body(each.Current(), BodyKind::sewn));
    if (!open.IsNull()) add(new_body(open, BodyKind::sheets));
  }

  STEPControl_Reader& reader_;
  const Interface_Graph& graph_;
  Handle(Transfer_TransientProcess) process_;
  std::optional<double> fineness_;
  Answer answer_;
  std::map<const Standard_Transient*, std::size_t> products_;
  std::map<const Standard_Transient*, std::string> files_;
  std::map<const TopoDS_TShape*, std::optional<std::size_t>> bodies_;
  std::map<const TopoDS_TShape*, std::size_t> solid_of_face_;
  std::vector<std::string> solid_names_;
};

}  // namespace

Answer products_of(STEPControl_Reader& reader, std::optional<double> fineness) {
  return ProductLister(reader, fineness).list();
}

}  // namespace inertia::step
