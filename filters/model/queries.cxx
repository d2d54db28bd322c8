#include "model/queries.h"

#include "parallel/ranks.h"

namespace manifold::model {
namespace {

using namespace support;

bool has_points(const std::vector<Leaf>& leaves) {
  return ranks::any(!leaves.empty() && leaves.front().data_set());
}

/// With `from_points`, the first of `names` stands for the coordinates.
std::vector<Block> read_arrays(const std::vector<Leaf>& leaves, const Names& names,
                               const std::vector<int>& widths, bool from_points) {
  const Names arrays(names.begin() + (from_points ? 1 : 0), names.end());
  if (const std::string missing = missing_arrays(leaves, arrays); !missing.empty()) {
    const bool wants_points = !arrays.empty() && arrays.front() == array_name::original_position;
    throw InputError("The Model needs " + missing + ", which the Input lacks." +
                     (wants_points ? " It was fitted on points; try Table To Points." : ""));
  }
  std::vector<Block> blocks = select_features(leaves, {arrays, arrays, from_points, {}}).blocks;
  ranks::agree_on_failure([&] {
    for (const Block& block : blocks) {
      for (std::size_t index = 0; index < block.size(); ++index) {
        if (const int width = block[index]->GetNumberOfComponents(); width != widths[index]) {
          throw InputError(in_quotes(names[index]) + " has " + std::to_string(width) +
                           " components in the Input, but " + std::to_string(widths[index]) +
                           " in the Model.");
        }
      }
    }
  });
  return blocks;
}

}  // namespace

std::vector<Block> features_to_map(const std::vector<Leaf>& leaves, const ModelTable& table) {
  return read_arrays(leaves, table.names, table.widths,
                     has_points(leaves) && table.uses_coordinates);
}

Places places_to_map(const std::vector<Leaf>& leaves, const ModelTable& table) {
  if (table.model.distance.metric == Metric::precomputed) {
    throw InputError(
        "The Model was fitted on Precomputed distances, so it has no features to map back to.");
  }
  const Index axes = table.model.coordinates.cols();
  const Names names = axis_names(axes);
  if (!has_points(leaves) || missing_arrays(leaves, names).empty()) {
    return {read_arrays(leaves, names, std::vector<int>(axes, 1), false), axes};
  }
  Places places{read_arrays(leaves, {array_name::original_position}, {3}, true),
                std::min<Index>(axes, 3)};
  for (Block& block : places.blocks) {
    const Matrix offsets = view_of({block}).read_all().rowwise() - table.origin;
    block = {to_array("", offsets.leftCols(places.axes))};
  }
  return places;
}

}  // namespace manifold::model
