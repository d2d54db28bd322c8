#include "input/samples.h"

#include <vtkDataSetAttributes.h>

#include <string_view>

#include "core/base/errors.h"
#include "input/cell_samples.h"
#include "parallel/ranks.h"

namespace manifold::support {
namespace {

vtkIdType free_global_id(const std::vector<Leaf>& leaves) {
  Index next = 0;
  for (const Leaf& leaf : leaves) {
    vtkDataArray* ids = leaf.attributes()->GetGlobalIds();
    for (Index row = 0; ids && row < leaf.rows; ++row) {
      next = std::max(next, static_cast<Index>(ids->GetComponent(row, 0)) + 1);
    }
  }
  return as_column(ranks::gather(next)).maxCoeff();
}

class Hasher {
 public:
  void add_bytes(const void* bytes, std::size_t size) {
    hashes_.push_back(std::hash<std::string_view>{}({static_cast<const char*>(bytes), size}));
  }
  template <class Values>
  void add(const Values& values) {
    add_bytes(values.data(), values.size() * sizeof(*values.data()));
  }
  std::size_t result() {
    add(hashes_);
    return hashes_.back();
  }

 private:
  std::vector<std::size_t> hashes_;
};

}  // namespace

RankInput read_samples(vtkDataObject* input, const Settings& settings) {
  RankInput samples;
  samples.leaves = checked_leaves(input);
  FeatureChoice choice = settings.choice;
  choice.are_distances = settings.options.distance.metric == Metric::precomputed;
  samples.are_cells = !settings.cell_arrays.empty() && has_data_sets(samples.leaves);
  if (samples.are_cells) {
    if (!choice.point_arrays.empty()) {
      throw InputError(
          "The samples are either points or cells: choose Point Arrays or Cell Arrays, not both. "
          "Point Data to Cell Data brings them together.");
    }
    choice.point_arrays = settings.cell_arrays;
    samples.leaves = cell_samples(samples.leaves);
    if (!has_data_sets(samples.leaves)) {
      throw InputError("Cell Arrays are chosen, but the input has no cells.");
    }
  }
  samples.total_rows = ranks::share(row_count(samples.leaves)).total;
  if (!settings.marks.empty()) {
    choice.labels.push_back(settings.marks);
  }
  samples.features = select_features(samples.leaves, choice);
  const DistanceOptions& distance = settings.options.distance;
  ranks::agree_on_failure([&] {
    samples.marks = read_marks(samples.leaves, settings.marks);
    samples.is_spatial = samples.features.has_coordinates && samples.features.names.empty() &&
                         distance.metric == Metric::euclidean && !distance.standardize;
    if (samples.is_spatial) {
      samples.mesh = read_cells(samples.leaves);
    }
  });
  samples.numbering = number_samples(samples.leaves);
  // Blanked points still have valid coordinates, so they are hidden only if arrays are features.
  if (!samples.features.names.empty()) {
    samples.hidden = blanked_rows(samples.leaves);
  }
  samples.free_global_id = free_global_id(samples.leaves);
  return samples;
}

std::size_t fingerprint(const Cells& cells) {
  Hasher hasher;
  for (const Lists<Id>* lists : {&cells.polygons, &cells.solids}) {
    hasher.add(lists->starts);
    hasher.add(lists->items);
  }
  hasher.add(cells.segments);
  return hasher.result() + (cells.is_textured ? 1 : 0);
}

std::size_t fingerprint(const RankInput& samples) {
  Hasher hasher;
  for (const Block& block : samples.features.blocks) {
    for (const Array& array : block) {
      hasher.add(std::array{array->GetDataType(), array->GetNumberOfComponents()});
      hasher.add_bytes(array->GetVoidPointer(0),
                       array->GetNumberOfValues() * array->GetDataTypeSize());
    }
  }
  hasher.add(std::array{fingerprint(samples.mesh.cells)});
  hasher.add(samples.marks);
  hasher.add(samples.hidden);
  hasher.add(samples.numbering.ids);
  return hasher.result();
}

}  // namespace manifold::support
