#include "vtkManifoldDeformation.h"

#include <vtkObjectFactory.h>

#include "core/api/deform.h"
#include "solve/solution.h"

vtkStandardNewMacro(vtkManifoldDeformation);

vtkManifoldDeformation::vtkManifoldDeformation() {
  const manifold::StepwiseOptions defaults;
  this->RepulsionWeight = defaults.repulsion_weight;
  this->ElasticWeight = defaults.elastic_weight;
  this->StepSize = defaults.step_size;
  this->Period = defaults.period;
  this->Threshold = defaults.threshold;
  this->StepsPerIteration = defaults.steps_per_iteration;
}

void vtkManifoldDeformation::PrintSelf(ostream& os, vtkIndent indent) {
  this->Superclass::PrintSelf(os, indent);
  os << indent << "TurnVectors: " << this->TurnVectors << "\n"
     << indent << "Solver: " << this->Solver << "\n"
     << indent << "RepulsionWeight: " << this->RepulsionWeight << "\n"
     << indent << "ElasticWeight: " << this->ElasticWeight << "\n"
     << indent << "StepSize: " << this->StepSize << "\n"
     << indent << "Period: " << this->Period << "\n"
     << indent << "Threshold: " << this->Threshold << "\n"
     << indent << "StepsPerIteration: " << this->StepsPerIteration << "\n";
}

manifold::Outcome vtkManifoldDeformation::Solve(manifold::support::Problem& problem) {
  manifold::DeformationOptions options{problem.options, {}, {}, {}};
  this->Configure(options);
  problem.input.seam_guide = std::move(problem.marks);
  return manifold::deform(problem.input, options, problem.progress);
}

void vtkManifoldDeformation::Configure(manifold::DeformationOptions& options) const {
  options.solver = static_cast<manifold::Solver>(this->Solver);
  options.stepwise.repulsion_weight = this->RepulsionWeight;
  options.stepwise.elastic_weight = this->ElasticWeight;
  options.stepwise.step_size = this->StepSize;
  options.stepwise.period = this->Period;
  options.stepwise.threshold = this->Threshold;
  options.stepwise.steps_per_iteration = this->StepsPerIteration;
}
