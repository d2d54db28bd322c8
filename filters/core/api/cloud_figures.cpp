#include "core/api/cloud_figures.h"

#include <utility>

#include "core/data/bulk.h"
#include "core/methods/springs/attempts.h"

namespace manifold {
namespace {

// The dimension that the map shows overrules the measured one, if the map is a surface, a curve or
// the level's manifold.
int local_dimension_of(const LocalGeometry& geometry, const Outcome& outcome) {
  const Dimension& mapped = outcome.dimension;
  const bool is_curve =
      geometry.dimension == 0 && outcome.neighbor_count <= floppy_count && mapped.local == 1;
  if (outcome.is_flat_surface || is_curve || geometry.local.value == 0) {
    return mapped.local;
  }
  return mapped.estimate == geometry.dimension ? geometry.dimension : geometry.local.value;
}

}  // namespace

void add_local_dimensions(const LocalGeometry& geometry, Outcome& outcome) {
  take_local_dimension(local_dimension_of(geometry, outcome), geometry.local, outcome.dimension);
  const Level& level = *geometry.level;
  const int usual = outcome.dimension.local;
  const Vector around = rows_of(dimension_around_nodes(level, usual), level.node_of_sample);
  outcome.local_dimensions = around.array().isNaN().select(usual, around);
}

void add_reconstruction(const Samples& samples, double unit, Embedding& embedding) {
  constexpr Index enough = 2000;
  std::vector<Id> some = spread_subset(samples.count(), enough);
  const auto is_outlier = [&](Id sample) { return embedding.outliers[sample] != 0; };
  some.erase(std::remove_if(some.begin(), some.end(), is_outlier), some.end());
  some = Bulk(samples).within(Bulk::far, std::move(some));
  embedding.reconstruction =
      measure_reconstruction(samples.subset(some), rows_of(embedding.coordinates, some) / unit);
}

}  // namespace manifold
