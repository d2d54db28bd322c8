#include "core/map.h"

#include "core/base/subset.h"
#include "core/interpolation/interpolation.h"
#include "core/output/points.h"
#include "core/samples/normalization.h"

namespace manifold {

Embedding extend(const Embedding& embedding, const Features& fitted, const Features& rows,
                 const DistanceOptions& distance) {
  const std::vector<Id> finite = finite_rows(fitted);
  const Normalization normalization = fit_normalization(fitted, finite, distance);
  const NormalizedRows known(fitted, normalization, finite);
  const NormalizedRows fresh(rows, normalization, finite_rows(rows));
  const Embedding usable = select_points(embedding, known.rows(), size_of(known.rows()));
  std::vector<Id> place_of_row(rows.rows(), no_id);
  for (Id place = 0; place < size_of(fresh.rows()); ++place) {
    place_of_row[fresh.rows()[place]] = place;
  }
  Embedding result = select_points(
      interpolated(usable, interpolate(known.read_all(), usable.coordinates / normalization.unit,
                                       fresh.read_all())),
      std::move(place_of_row), rows.rows());
  result.edges = [] { return std::vector<NeighborEdge>(); };
  return result;
}

Matrix reference_from(const Features& earlier, const Matrix& earlier_coordinates,
                      const Features& rows, const DistanceOptions& /*distance*/) {
  return earlier.rows() == rows.rows() ? earlier_coordinates : Matrix();
}

}  // namespace manifold
