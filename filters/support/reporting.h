#pragma once

#include <exception>
#include <functional>
#include <string>

#include "core/base/progress.h"
#include "support/names.h"

class vtkAlgorithm;

namespace manifold::support {

/// The text that the user is shown for a failure.
std::string message_of(const std::exception& failure);

/// Shows the core's phases in the filter's progress bar, and passes an abort on.
Progress progress_of(vtkAlgorithm* filter);

/// Shows those warnings of all ranks that are not yet in `shown`, and adds them. Collective.
void report_warnings(vtkAlgorithm* filter, const Names& warnings, Names& shown);

/// Runs the body of a RequestData and returns its status. An exception, which all ranks must
/// throw alike, becomes one error. An abort is no error.
int report_failure(vtkAlgorithm* filter, const std::function<void()>& work);

}  // namespace manifold::support
