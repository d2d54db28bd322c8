#include "support/reporting.h"

#include <vtkAlgorithm.h>

#include <new>

#include "support/ranks.h"

namespace manifold::support {

std::string message_of(const std::exception& failure) {
  const bool out_of_memory = dynamic_cast<const std::bad_alloc*>(&failure) != nullptr;
  return out_of_memory ? "There is not enough memory. Use fewer samples or features."
                       : failure.what();
}

Progress progress_of(vtkAlgorithm* filter) {
  return Progress([filter](const char* phase, double fraction) {
    filter->SetProgressText(phase);
    filter->UpdateProgress(fraction);
    return !filter->CheckAbort();
  });
}

void report_warnings(vtkAlgorithm* filter, const Names& warnings, Names& shown) {
  for (const std::string& warning : ranks::concatenate(warnings)) {
    if (ranks::own() == 0 && !contains(shown, warning)) {
      vtkWarningWithObjectMacro(filter, << warning);
      shown.push_back(warning);
    }
  }
}

int report_failure(vtkAlgorithm* filter, const std::function<void()>& work) {
  int status = 1;
  try {
    work();
  } catch (const Aborted&) {
    // The outputs stay empty.
  } catch (const std::exception& failure) {
    if (ranks::own() == 0) {
      vtkErrorWithObjectMacro(filter, << message_of(failure));
    }
    status = 0;
  }
  filter->SetProgressText(nullptr);
  return status;
}

}  // namespace manifold::support
