#include "pipeline/time_steps.h"

#include <vtkInformation.h>
#include <vtkStreamingDemandDrivenPipeline.h>

#include <algorithm>
#include <numeric>

namespace manifold::support {

using Pipeline = vtkStreamingDemandDrivenPipeline;

std::vector<double> times_of(vtkInformation* info) {
  auto* key = info->Has(Pipeline::TIME_STEPS()) ? Pipeline::TIME_STEPS() : Pipeline::TIME_RANGE();
  std::vector<double> times(info->Get(key), info->Get(key) + info->Length(key));
  times.erase(std::unique(times.begin(), times.end()), times.end());
  return times;
}

void remove_times(vtkInformation* info) {
  info->Remove(Pipeline::TIME_STEPS());
  info->Remove(Pipeline::TIME_RANGE());
}

void offer_iterations(vtkInformation* info, int iterations) {
  std::vector<double> times(iterations + 1);
  std::iota(times.begin(), times.end(), -iterations);
  const double range[] = {times.front(), times.back()};
  info->Set(Pipeline::TIME_STEPS(), times.data(), iterations + 1);
  info->Set(Pipeline::TIME_RANGE(), range, 2);
}

double share_played(double time, int iterations) {
  return time < 0 ? std::max(0.0, 1 + time / iterations) : 1;
}

}  // namespace manifold::support
