#pragma once

class vtkAlgorithm;
class vtkDataObject;
class vtkInformation;

// Updates of a filter's inputs that survive a failure. Both functions are collective.
namespace manifold::support {

/// The body of a filter's ModifyRequest. VTK skips RequestData on a rank whose input failed, which
/// would leave the others waiting in theirs. This updates the inputs first, and fails on all ranks
/// if it does on one.
int fail_together(vtkAlgorithm* filter, vtkInformation* request, int when);

/// Updates an input to a time; null if that fails on any rank. VTK's own way, CONTINUE_EXECUTING,
/// cannot leave its loop once a step fails to be read.
vtkDataObject* input_at(vtkInformation* input, double time);

}  // namespace manifold::support
