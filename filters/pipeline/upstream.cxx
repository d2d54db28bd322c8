#include "pipeline/upstream.h"

#include <vtkAlgorithm.h>
#include <vtkDataObject.h>
#include <vtkInformation.h>
#include <vtkInformationExecutivePortKey.h>
#include <vtkStreamingDemandDrivenPipeline.h>

#include "parallel/ranks.h"

namespace manifold::support {

using Pipeline = vtkStreamingDemandDrivenPipeline;

int fail_together(vtkAlgorithm* filter, vtkInformation* request, int when) {
  if (when != vtkExecutive::BeforeForward || !request->Has(Pipeline::REQUEST_DATA())) {
    return 1;
  }
  bool has_failed = false;
  for (int port = 0; port < filter->GetNumberOfInputPorts(); ++port) {
    if (filter->GetNumberOfInputConnections(port) > 0) {
      const int output = Pipeline::PRODUCER()->GetPort(filter->GetInputInformation(port, 0));
      auto* producer = Pipeline::SafeDownCast(filter->GetInputExecutive(port, 0));
      has_failed = (producer && !producer->UpdateData(output)) || has_failed;
    }
  }
  return ranks::any(has_failed) ? 0 : 1;
}

vtkDataObject* input_at(vtkInformation* input, double time) {
  input->Set(Pipeline::UPDATE_TIME_STEP(), time);
  vtkExecutive* producer = Pipeline::PRODUCER()->GetExecutive(input);
  const bool has_failed = !producer->Update(Pipeline::PRODUCER()->GetPort(input));
  return ranks::any(has_failed) ? nullptr : vtkDataObject::GetData(input);
}

}  // namespace manifold::support
