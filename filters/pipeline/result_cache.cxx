#include "pipeline/result_cache.h"

#include "core/api/feature_notes.h"
#include "output/result_arrays.h"
#include "output/table_output.h"
#include "parallel/ranks.h"
#include "parallel/reporting.h"

namespace manifold::support {

ResultCache::ResultCache(vtkAlgorithm* filter, Settings settings, Method method)
    : filter_(filter), settings_(std::move(settings)), method_(std::move(method)) {}

bool ResultCache::set_anchor(vtkDataObject* input) {
  is_series_ = true;
  try {
    const RankInput samples = read_samples(input, settings_);
    if (samples.total_rows > 0) {
      anchor_ = find_or_solve(samples, {true, nullptr});
    }
  } catch (const std::runtime_error&) {
    // The failure is reported when this step is shown; the other steps may still be sound.
  }
  return anchor_ != nullptr;
}

void ResultCache::update(vtkDataObject* input) {
  if (ranks::any(input_time_ != change_time(input))) {
    input_time_.reset();
    failure_.reset();
    try {
      rebuild(input);
    } catch (const std::runtime_error& failure) {
      failure_ = failure.what();
    }
    input_time_ = change_time(input);
  }
  if (failure_) {
    throw std::runtime_error(*failure_);
  }
}

void ResultCache::rebuild(vtkDataObject* input) {
  geometry_.reset();
  embedding_ = vtkSmartPointer<vtkTable>::New();
  history_ = vtkSmartPointer<vtkTable>::New();
  samples_ = read_samples(input, settings_);
  if (samples_.total_rows == 0) {
    return;
  }
  report_warnings(filter_, samples_.features.warnings, shown_warnings_);
  current_ = find_or_solve(samples_, {false, anchor_ ? &anchor_->solution : nullptr});
  const Solution& solution = current_->solution;
  report_warnings(filter_, texts_of(solution.warnings), shown_warnings_);
  report_warnings(filter_, scaling_warnings(solution.scaling, solution.arrays), shown_warnings_);
  embedding_ = embedding_table(samples_, solution, settings_);
  if (ranks::own() == 0) {
    history_ = history_table(solution.fitted->history);
  }
}

std::shared_ptr<const ResultCache::Solved> ResultCache::find_or_solve(const RankInput& samples,
                                                                      const Series& series) {
  // Readers make new arrays at every step, even for a mesh that stands still.
  const std::size_t print = is_series_ ? fingerprint(samples) : 0;
  for (const auto& known : {anchor_, current_}) {
    if (is_series_ && known && !ranks::any(known->fingerprint != print)) {
      return known;
    }
  }
  current_.reset();
  return std::make_shared<Solved>(
      Solved{print, solve(samples, settings_, method_, series, progress_of(filter_))});
}

double ResultCache::time_of(Index iteration) const {
  return samples_.total_rows > 0 ? current_->solution.fitted->player.time_of(iteration) : 1;
}

void ResultCache::describe(double time, vtkFieldData* fields) const {
  if (samples_.total_rows > 0) {
    fields->AddArray(embedding_->GetFieldData()->GetAbstractArray(array_name::summary));
    add_number(fields, "Iteration", current_->solution.fitted->player.iteration_at(time));
  }
}

std::vector<DataObject> ResultCache::geometry(Drawing drawing, double time) {
  std::vector<DataObject> parts;
  if (samples_.total_rows == 0) {
    return parts;
  }
  ranks::agree_on_failure([&] {
    if (drawing == Drawing::input) {
      parts = results_on_input(samples_, current_->solution);
      return;
    }
    if (!geometry_ || drawing != drawing_) {
      geometry_ = drawing == Drawing::graph
                      ? Geometry::with_graph(current_->solution, embedding_)
                      : Geometry::with_cells(samples_, current_->solution, settings_);
      drawing_ = drawing;
    }
    parts = geometry_->at(time);
  });
  return parts;
}

}  // namespace manifold::support
