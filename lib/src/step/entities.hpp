#pragma once

#include <Interface_EntityIterator.hxx>
#include <Interface_Graph.hxx>
#include <StepRepr_RepresentationContext.hxx>
#include <TCollection_HAsciiString.hxx>
#include <string>
#include <vector>

namespace inertia::step {

/// Those of this type or of one below it.
template <class Entity>
std::vector<Handle(Entity)> among(const Interface_EntityIterator& entities) {
  std::vector<Handle(Entity)> found;
  for (entities.Start(); entities.More(); entities.Next()) {
    if (auto entity = Handle(Entity)::DownCast(entities.Value())) found.push_back(entity);
  }
  return found;
}

/// Without the blanks around it.
inline std::string text_of(const Handle(TCollection_HAsciiString) & given) {
  std::string text = given.IsNull() ? "" : given->ToCString();
  text.erase(text.find_last_not_of(' ') + 1);
  return text.erase(0, text.find_first_not_of(' '));
}

}  // namespace inertia::step
