#include "solve/solution.h"

#include "core/api/extend.h"
#include "core/api/series.h"
#include "core/api/table.h"
#include "core/base/memory.h"
#include "core/data/gather.h"
#include "input/exchange.h"
#include "parallel/ranks.h"

namespace manifold::support {
namespace {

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

Contribution some_rows(const RankInput& samples, const std::vector<vtkIdType>& rows) {
  Contribution some{pick_rows(samples.features.blocks, rows), {}, {}};
  for (const vtkIdType row : rows) {
    some.ids.push_back(samples.numbering.ids[row]);
    if (samples.marks.size() > 0) {
      some.marks.push_back(samples.marks[row]);
    }
  }
  return some;
}

/// Every rank fits all rows, as a serial run does. Only where the ranks of some machine lack the
/// memory for that do they fit a subset, of as many rows as it holds.
Index rows_to_share(const RankInput& samples, const EmbeddingOptions& options) {
  if (ranks::count() == 1) {
    return samples.total_rows;
  }
  const Index width = as_column(ranks::gather(view_of(samples.features.blocks).width())).maxCoeff();
  const double bytes = ranks::on_machine() * embedding_bytes(samples.total_rows, width);
  if (options.distance.metric == Metric::precomputed || ranks::any(!samples.mesh.cells.empty())) {
    ranks::agree_on_failure([&] {
      require_memory(bytes, "Embedding the input on every rank",
                     "Use fewer ranks on each machine.");
    });
    return samples.total_rows;
  }
  // A subset leaves room for the rows that each rank places.
  const double share = bytes <= usable_memory() ? 1 : usable_memory() / (2 * bytes);
  const auto rows = static_cast<Index>(share * static_cast<double>(samples.total_rows));
  return std::clamp<Index>(as_column(ranks::gather(rows)).minCoeff(), 1, row_limit);
}

std::vector<Warning> subset_warnings(const RankInput& samples, const Solution& solution) {
  using Cause = Warning::Cause;
  std::vector<Warning> warnings{
      {Cause::shared_subset, size_of(solution.fitted_ids), samples.total_rows}};
  std::copy_if(solution.fitted->warnings.begin(), solution.fitted->warnings.end(),
               std::back_inserter(warnings),
               [](const Warning& warning) { return warning.cause != Cause::missing_rows; });
  const auto own = as_column(solution.placed->components).head(row_count(samples.leaves));
  const Index missing =
      ranks::share((own.array() == no_id).count() - size_of(samples.hidden)).total;
  if (missing > 0) {
    warnings.push_back({Cause::missing_rows, missing, samples.total_rows});
  }
  return warnings;
}

/// One row for each id: a point that several ranks hold must weigh as it does in a serial run.
std::vector<Id> unrepeated_rows(const std::vector<vtkIdType>& ids, Index id_count) {
  std::vector<Id> row_of_id(id_count, no_id);
  for (Id row = 0; row < size_of(ids); ++row) {
    row_of_id[ids[row]] = row;
  }
  row_of_id.erase(std::remove(row_of_id.begin(), row_of_id.end(), no_id), row_of_id.end());
  return row_of_id;
}

std::vector<NamedArray> named_arrays(const SelectedFeatures& features, const Block& block) {
  const Names names = features.all_names();
  std::vector<NamedArray> arrays;
  for (std::size_t index = 0; index < block.size(); ++index) {
    arrays.push_back({names[index], block[index]->GetNumberOfComponents(),
                      index == 0 && features.has_coordinates});
  }
  return arrays;
}

}  // namespace

Solution solve(const RankInput& samples, const Settings& settings, const Method& method,
               const Series& series, const Progress& progress) {
  Solution solution;
  const Index shared_rows = rows_to_share(samples, settings.options);
  const bool is_subset = solution.is_subset = shared_rows < samples.total_rows;
  Problem problem{{}, {}, settings.options, progress};
  std::vector<Block> blocks;
  {
    Contribution own;
    const std::vector<vtkIdType> shared =
        is_subset ? choose_by_value(view_of(samples.features.blocks, samples.hidden), shared_rows)
                  : std::vector<vtkIdType>();
    ranks::agree_on_failure(
        [&] { own = is_subset ? some_rows(samples, shared) : all_rows(samples); });
    blocks = gather_blocks(own.blocks);
    problem.marks = as_column(ranks::concatenate(own.marks));
    solution.fitted_ids = ranks::concatenate(own.ids);
  }
  std::vector<Id> hidden;
  if (!is_subset) {
    solution.first_row = ranks::share(row_count(samples.leaves)).before;
    solution.first_corner = ranks::share(size_of(samples.mesh.cells.polygons.items)).before;
    solution.first_solid_corner = ranks::share(size_of(samples.mesh.cells.solids.items)).before;
    problem.input.cells = gather_cells(samples.mesh.cells, solution.first_row);
    hidden = gather_rows(samples.hidden, solution.first_row);
  }
  ranks::agree_on_failure([&] {
    const Features& features = problem.input.features = view_of(blocks, std::move(hidden));
    if (settings.scales_by_units && problem.options.distance.metric == Metric::euclidean) {
      solution.arrays = named_arrays(samples.features, blocks.front());
      solution.scaling = scale_by_units(
          features, unrepeated_rows(solution.fitted_ids, samples.total_rows), solution.arrays,
          series.anchor ? &series.anchor->scaling : nullptr, problem.options.distance);
    }
    const DistanceOptions distance = problem.options.distance;
    if (series.anchor && series.anchor->fitted_features.cols() == features.width()) {
      problem.input.reference =
          reference_from(Features(series.anchor->fitted_features),
                         series.anchor->fitted->coordinates, features, distance);
    }
    solution.cells = series.is_anchor || series.anchor ? fingerprint(problem.input.cells) : 0;
    if (series.anchor && series.anchor->cells == solution.cells) {
      problem.input.kept_cuts = series.anchor->fitted->seam.edges;
    }
    solution.fitted = solution.placed = std::make_shared<Outcome>(method(problem));
    if (series.is_anchor) {
      solution.fitted_features = features.read_all();
    }
    if (is_subset && !samples.leaves.empty()) {
      const auto placed = std::make_shared<Outcome>(*solution.fitted);
      extend_to_rows(*placed, features, view_of(samples.features.blocks, samples.hidden), distance);
      solution.placed = placed;
    }
  });
  solution.warnings = is_subset ? subset_warnings(samples, solution) : solution.fitted->warnings;
  return solution;
}

}  // namespace manifold::support
