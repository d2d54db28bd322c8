#pragma once

#include <exception>
#include <functional>
#include <string>

#include "arrays/names.h"
#include "core/base/progress.h"
#include "core/result/warning.h"

class vtkAlgorithm;

namespace manifold::support {

Names texts_of(const std::vector<Warning>& warnings);

/// The text that the user is shown for a failure.
std::string message_of(const std::exception& failure);

/// Shows the core's phases in the filter's progress bar, and passes an abort on.
Progress progress_of(vtkAlgorithm* filter);

/// Shows those warnings of all ranks that are not yet in `shown`, and adds them. Collective.
void report_warnings(vtkAlgorithm* filter, const Names& warnings, Names& shown);

enum class Team { all_ranks, one_rank };

/// Runs the body of a RequestData on this rank's share of the threads, and returns its status. An
/// exception, which the whole team must throw alike, becomes one error. An abort is no error.
int run_request(vtkAlgorithm* filter, Team team, const std::function<void()>& work);

}  // namespace manifold::support
