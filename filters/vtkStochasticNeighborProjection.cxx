#include "vtkStochasticNeighborProjection.h"

#include <vtkObjectFactory.h>

#include "core/api/project.h"
#include "solve/solution.h"

vtkStandardNewMacro(vtkStochasticNeighborProjection);

vtkStochasticNeighborProjection::vtkStochasticNeighborProjection() {
  const manifold::ProjectionOptions defaults;
  this->SetOutputDimension(2);
  this->Method = static_cast<int>(defaults.method);
  this->Kernel = AUTOMATIC;
  this->KernelWidth = defaults.kernel_width;
  this->Degree = defaults.degree;
  this->Perplexity = defaults.perplexity;
  this->Regularization = defaults.regularization;
  this->NumberOfLandmarks = defaults.landmark_count;
}

void vtkStochasticNeighborProjection::PrintSelf(ostream& os, vtkIndent indent) {
  this->Superclass::PrintSelf(os, indent);
  os << indent << "Method: " << this->Method << "\n"
     << indent << "Kernel: " << this->Kernel << "\n"
     << indent << "KernelWidth: " << this->KernelWidth << "\n"
     << indent << "Degree: " << this->Degree << "\n"
     << indent << "Perplexity: " << this->Perplexity << "\n"
     << indent << "Regularization: " << this->Regularization << "\n"
     << indent << "NumberOfLandmarks: " << this->NumberOfLandmarks << "\n";
}

manifold::Outcome vtkStochasticNeighborProjection::Solve(manifold::support::Problem& problem) {
  manifold::ProjectionOptions options{problem.options};
  options.method = static_cast<manifold::ProjectionMethod>(this->Method);
  if (this->Kernel != AUTOMATIC) {
    options.kernel = static_cast<manifold::KernelType>(this->Kernel);
  }
  options.kernel_width = this->KernelWidth;
  options.degree = this->Degree;
  options.perplexity = this->Perplexity;
  options.regularization = this->Regularization;
  options.landmark_count = this->NumberOfLandmarks;
  return manifold::project(problem.input, problem.marks, options, problem.progress);
}
