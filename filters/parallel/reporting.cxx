#include "parallel/reporting.h"

#include <tbb/task_arena.h>
#include <vtkAlgorithm.h>

#include <cstdlib>
#include <new>

#include "parallel/ranks.h"

namespace manifold::support {
namespace {

int thread_count(int ranks_on_cores) {
  const int share = std::max(1, tbb::this_task_arena::max_concurrency() / ranks_on_cores);
  const char* setting = std::getenv("VTK_SMP_MAX_THREADS");
  const int limit = setting ? std::atoi(setting) : 0;
  return limit > 0 ? std::min(share, limit) : share;
}

}  // namespace

Names texts_of(const std::vector<Warning>& warnings) {
  Names texts;
  for (const Warning& warning : warnings) {
    texts.push_back(warning.text());
  }
  return texts;
}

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

int run_request(vtkAlgorithm* filter, Team team, const std::function<void()>& work) {
  int status = 1;
  try {
    tbb::task_arena(thread_count(team == Team::all_ranks ? ranks::on_cores() : 1)).execute(work);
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
