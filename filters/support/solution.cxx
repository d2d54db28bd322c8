#include "support/solution.h"

#include "core/map.h"
#include "support/exchange.h"
#include "support/ranks.h"

namespace manifold::support {
namespace {

/// The rows that the ranks share of a large input: many times the solver's own coarse level, so
/// that they resolve the same detail, yet little memory beside a rank's own rows.
constexpr Index shared_rows = 50000;

/// Below this many rows, sharing all of them costs about as much as sharing a part.
constexpr Index largest_input_shared_whole = 2 * shared_rows;

/// The rows that this rank adds to the fit.
struct Contribution {
  std::vector<Block> blocks;
  std::vector<double> marks;
  std::vector<vtkIdType> ids;
};

Contribution all_rows(const RankInput& samples) {
  return {
      samples.features.blocks, {samples.marks.begin(), samples.marks.end()}, samples.numbering.ids};
}

Contribution coarse_rows(const RankInput& samples, const std::vector<vtkIdType>& rows) {
  Contribution coarse{pick_rows(samples.features.blocks, rows), {}, {}};
  for (const vtkIdType row : rows) {
    coarse.ids.push_back(samples.numbering.ids[row]);
    if (samples.marks.size() > 0) {
      coarse.marks.push_back(samples.marks[row]);
    }
  }
  return coarse;
}

bool shares_coarse_level(const RankInput& samples, const EmbeddingOptions& options) {
  return ranks::count() > 1 && samples.total_rows > largest_input_shared_whole &&
         options.distance.metric != Metric::precomputed && !ranks::any(!samples.mesh.cells.empty());
}

}  // namespace

Solution solve(const RankInput& samples, const EmbeddingOptions& options, const Method& method,
               const Series& series, const Progress& progress) {
  Solution solution;
  const bool is_coarse = solution.is_coarse = shares_coarse_level(samples, options);
  Problem problem{{}, {}, options, progress};
  std::vector<Block> blocks;
  {
    Contribution own;
    const std::vector<vtkIdType> shared =
        is_coarse ? choose_by_value(samples.features.blocks, shared_rows)
                  : std::vector<vtkIdType>();
    ranks::agree_on_failure(
        [&] { own = is_coarse ? coarse_rows(samples, shared) : all_rows(samples); });
    blocks = gather_blocks(own.blocks);
    problem.marks = as_column(ranks::concatenate(own.marks));
    solution.fitted_ids = ranks::concatenate(own.ids);
  }
  if (!is_coarse) {
    solution.first_row = ranks::share(row_count(samples.leaves)).before;
    solution.first_corner = ranks::share(size_of(samples.mesh.cells.polygons.items)).before;
    problem.input.cells = gather_cells(samples.mesh.cells, solution.first_row);
  }
  ranks::agree_on_failure([&] {
    const Features& features = problem.input.features = view_of(blocks);
    if (series.anchor && series.anchor->fitted_features.cols() == features.width()) {
      problem.input.reference =
          reference_from(Features(series.anchor->fitted_features),
                         series.anchor->fitted->coordinates, features, options.distance);
    }
    solution.fitted = solution.placed = std::make_shared<Embedding>(method(problem));
    if (series.is_anchor) {
      solution.fitted_features = features.read_all();
    }
    if (is_coarse && !samples.leaves.empty()) {
      solution.placed = std::make_shared<Embedding>(
          extend(*solution.fitted, features, view_of(samples.features.blocks), options.distance));
    }
  });
  return solution;
}

}  // namespace manifold::support
