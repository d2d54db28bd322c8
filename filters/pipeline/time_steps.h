#pragma once

#include <vector>

class vtkInformation;

namespace manifold::support {

/// The time steps that a pipeline offers, or the ends of its continuous time.
std::vector<double> times_of(vtkInformation* info);

/// A file with a single time step does not vary.
inline bool varies_in_time(vtkInformation* info) { return times_of(info).size() > 1; }

void remove_times(vtkInformation* info);

/// Offers the times -iterations, ..., 0. ParaView's clock starts at 0, which is thus the result.
void offer_iterations(vtkInformation* info, int iterations);

/// How much of the play is over at such a time, from 0 to 1.
double share_played(double time, int iterations);

}  // namespace manifold::support
