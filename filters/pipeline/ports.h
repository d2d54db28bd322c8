#pragma once

class vtkDataObject;
class vtkInformation;

// What the filters' pipeline requests have in common.
namespace manifold::support {

/// Lets an input port take data sets, tables and composites of them.
void accept_samples(vtkInformation* port);

/// Asks for this rank's share of the whole input, and for no time that the input does not have.
void request_all_samples(vtkInformation* input);

/// The class that holds `input` once its points have moved.
int geometry_type(vtkDataObject* input);

/// The output, made anew if it is of another type.
vtkDataObject* output_of_type(vtkInformation* output, int type);

}  // namespace manifold::support
