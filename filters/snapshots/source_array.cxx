#include "snapshots/source_array.h"

#include <vtkDataSetAttributes.h>

#include <unordered_set>

#include "core/base/errors.h"
#include "parallel/ranks.h"

namespace manifold::snapshots {
namespace {

using namespace support;
using Place = SourceArray::Place;

/// In the order of Place.
constexpr std::array<int, 3> attribute_types{vtkDataObject::POINT, vtkDataObject::CELL,
                                             vtkDataObject::ROW};

vtkDataSetAttributes* attributes_at(const Leaf& leaf, Place place) {
  return leaf.data->GetAttributes(attribute_types.at(static_cast<std::size_t>(place)));
}

/// How well an array serves, best first.
enum class Merit { asked_for, active_scalars, active_vectors, real, whole, coordinates, none };

Merit default_merit(vtkDataSetAttributes* attributes, vtkDataArray* array) {
  // These describe the mesh, whose coordinates say more.
  if (is_bookkeeping(attributes, array) || array == attributes->GetNormals() ||
      array == attributes->GetTCoords()) {
    return Merit::none;
  }
  if (array == attributes->GetScalars()) {
    return Merit::active_scalars;
  }
  if (array == attributes->GetVectors()) {
    return Merit::active_vectors;
  }
  // Whole numbers are mostly ids and materials.
  return is_real(array) ? Merit::real : Merit::whole;
}

struct Candidate {
  Merit merit = Merit::none;
  Place place = Place::coordinates;
};

/// Calls visit(attributes, array, place) for each named array of numbers.
template <class Visit>
void visit_arrays(const Leaf& leaf, const Visit& visit) {
  for (const Place place : {Place::points, Place::cells, Place::rows}) {
    vtkDataSetAttributes* attributes = attributes_at(leaf, place);
    for (int index = 0; attributes && index < attributes->GetNumberOfArrays(); ++index) {
      if (vtkDataArray* array = attributes->GetArray(index); array && array->GetName()) {
        visit(attributes, array, place);
      }
    }
  }
}

/// The best array of this rank, and its name.
std::pair<Candidate, std::string> best_local(const std::vector<Leaf>& leaves,
                                             const std::string& name, int association) {
  std::pair<Candidate, std::string> best;
  const auto offer = [&](Merit merit, Place place, const std::string& offered) {
    if (merit < best.first.merit) {
      best = {{merit, place}, offered};
    }
  };
  for (const Leaf& leaf : leaves) {
    visit_arrays(leaf, [&](vtkDataSetAttributes* attributes, vtkDataArray* array, Place place) {
      const bool is_asked = attribute_types.at(static_cast<std::size_t>(place)) == association;
      if (name.empty()) {
        offer(default_merit(attributes, array), place, array->GetName());
      } else if (name == array->GetName()) {
        offer(is_asked ? Merit::asked_for : Merit::real, place, name);
      }
    });
    if (leaf.data_set() && name.empty()) {
      offer(Merit::coordinates, Place::coordinates, SourceArray().name);
    }
  }
  return best;
}

}  // namespace

bool is_real(vtkDataArray* array) {
  return array->GetDataType() == VTK_FLOAT || array->GetDataType() == VTK_DOUBLE;
}

const char* SourceArray::place_name() const {
  constexpr std::array<const char*, 4> names{"Points", "Cells", "Rows", "Coordinates"};
  return names.at(static_cast<std::size_t>(place));
}

Array SourceArray::find(const Leaf& leaf) const {
  if (place == Place::coordinates) {
    return leaf.data_set() ? contiguous(coordinates_of(leaf.data_set())) : nullptr;
  }
  vtkDataSetAttributes* attributes = attributes_at(leaf, place);
  return attributes ? contiguous(attributes->GetArray(name.c_str())) : nullptr;
}

SourceArray choose_source(vtkDataObject* input, const std::string& name, int association) {
  const auto local = best_local(checked_leaves(input), name, association);
  const std::vector<Candidate> candidates = ranks::concatenate(std::vector{local.first});
  const Names names = ranks::concatenate(Names{local.second});
  const auto best = std::min_element(candidates.begin(), candidates.end(),
                                     [](Candidate a, Candidate b) { return a.merit < b.merit; });
  if (best->merit == Merit::none) {
    throw InputError("The input has no numeric array" +
                     (name.empty() ? "" : " " + in_quotes(name)) + ".");
  }
  return {best->place, names[best - candidates.begin()]};
}

Sources default_sources(vtkDataObject* input) {
  Sources sources{{choose_source(input, "", vtkDataObject::POINT)}, true};
  Names names;
  std::vector<Place> places;
  for (const Leaf& leaf : checked_leaves(input)) {
    visit_arrays(leaf, [&](vtkDataSetAttributes* attributes, vtkDataArray* array, Place place) {
      if (is_real(array) && default_merit(attributes, array) != Merit::none) {
        names.emplace_back(array->GetName());
        places.push_back(place);
      }
    });
  }
  names = ranks::concatenate(names);
  places = ranks::concatenate(places);
  std::unordered_set<std::string> taken{sources.arrays.front().name};
  for (std::size_t index = 0; index < names.size(); ++index) {
    if (taken.insert(names[index]).second) {
      sources.arrays.push_back({places[index], names[index]});
    }
  }
  return sources;
}

}  // namespace manifold::snapshots
