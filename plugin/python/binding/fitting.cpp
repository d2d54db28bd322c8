#include "fitting.h"

#include <pybind11/eigen.h>
#include <pybind11/stl.h>

#include "core/api/feature_notes.h"
#include "core/api/table.h"
#include "core/base/subset.h"
#include "running.h"
#include "stored_model.h"
#include "views.h"

namespace manifold::binding {
namespace {

namespace py = pybind11;
using namespace pybind11::literals;

template <class Value>
py::array to_array(const std::vector<Value>& values) {
  return py::array_t<Value>(size_of(values), values.data());
}

py::dict attributes_of(Outcome outcome) {
  const Verdict& verdict = outcome.verdict;
  py::dict attributes(
      "embedding_"_a = std::move(outcome.coordinates), "dimension_"_a = outcome.dimension.estimate,
      "local_dimension_"_a = outcome.dimension.local,
      "has_low_dimension_"_a = outcome.dimension.is_low,
      "verdict_"_a = py::make_tuple(outcome.converged && verdict.fault() <= 1, verdict.overlap,
                                    verdict.tears, verdict.strain),
      "trustworthiness_"_a = outcome.quality.trustworthiness,
      "continuity_"_a = outcome.quality.continuity, "edge_strain_"_a = outcome.quality.strain,
      "explained_variance_ratio_"_a = std::move(outcome.variance_ratios),
      "n_neighbors_"_a = outcome.neighbor_count, "n_iter_"_a = size_of(outcome.history) - 1,
      "component_labels_"_a = to_array(outcome.components),
      "outliers_"_a = to_array(outcome.outliers).attr("astype")("bool"));
  if (outcome.projection) {
    attributes["cluster_labels_"] = to_array(outcome.clusters);
    attributes["recognition_rate_"] =
        outcome.recognition ? std::optional(outcome.recognition->rate) : std::nullopt;
  }
  return attributes;
}

}  // namespace

py::tuple fit(const Request& request, const DistanceOptions& distance, const Method& method) {
  const Features table = view_of(request.table);
  if (size_of(request.names) != table.width()) {
    throw InputError("Each column needs one name.");
  }
  const DefaultColumns columns = default_columns(table, request.names, distance.metric);
  Input input;
  input.features = view_of(request.table, columns.used);
  std::vector<NamedArray> arrays;
  Scaling scaling;
  Outcome outcome;
  run_released(request.threads, [&](const Progress& progress) {
    DistanceOptions chosen = distance;
    if (request.scales_by_units && distance.metric == Metric::euclidean) {
      for (const Id column : columns.used) {
        arrays.push_back({request.names[column]});
      }
      scaling = scale_by_units(input.features, all_ids(table.rows()), arrays, nullptr, chosen);
    }
    outcome = method(input, chosen, progress);
  });

  Names warnings = columns.warnings;
  for (const Warning& warning : outcome.warnings) {
    warnings.push_back(warning.text());
  }
  for (const std::string& warning : scaling_warnings(scaling, arrays)) {
    warnings.push_back(warning);
  }
  const py::dict model =
      store_model(request.table, columns.used, outcome,
                  {distance, request.scales_by_units, size_of(arrays), scaling.factors});
  const std::string summary =
      outcome.summary() + feature_notes(scaling, arrays, columns.identifiers);
  py::dict attributes = attributes_of(std::move(outcome));
  attributes["summary_"] = summary;
  attributes["used_features_"] = to_array(columns.used);
  return py::make_tuple(model, attributes, warnings);
}

}  // namespace manifold::binding
