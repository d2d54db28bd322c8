#include "pipeline/ports.h"

#include <vtkAlgorithm.h>
#include <vtkDataObjectTypes.h>
#include <vtkInformation.h>
#include <vtkStreamingDemandDrivenPipeline.h>

#include "output/cell_output.h"
#include "parallel/ranks.h"
#include "pipeline/time_steps.h"

namespace manifold::support {

void accept_samples(vtkInformation* port) {
  port->Remove(vtkAlgorithm::INPUT_REQUIRED_DATA_TYPE());
  for (const char* type : {"vtkDataSet", "vtkTable", "vtkCompositeDataSet"}) {
    port->Append(vtkAlgorithm::INPUT_REQUIRED_DATA_TYPE(), type);
  }
}

void request_all_samples(vtkInformation* input) {
  using Pipeline = vtkStreamingDemandDrivenPipeline;
  input->Set(Pipeline::UPDATE_PIECE_NUMBER(), ranks::own());
  input->Set(Pipeline::UPDATE_NUMBER_OF_PIECES(), ranks::count());
  input->Set(Pipeline::UPDATE_NUMBER_OF_GHOST_LEVELS(), 0);
  if (input->Has(Pipeline::WHOLE_EXTENT())) {
    input->Set(Pipeline::UPDATE_EXTENT(), input->Get(Pipeline::WHOLE_EXTENT()), 6);
  }
  if (const std::vector<double> times = times_of(input); times.empty()) {
    input->Remove(Pipeline::UPDATE_TIME_STEP());
  } else if (times.size() == 1) {
    input->Set(Pipeline::UPDATE_TIME_STEP(), times.front());
  }
}

int geometry_type(vtkDataObject* input) {
  if (input->IsA("vtkDataObjectTree")) {
    return input->GetDataObjectType();
  }
  return input->IsA("vtkCompositeDataSet") ? VTK_MULTIBLOCK_DATA_SET : deformed_type(input);
}

vtkDataObject* output_of_type(vtkInformation* output, int type) {
  vtkDataObject* data = vtkDataObject::GetData(output);
  if (!data || data->GetDataObjectType() != type) {
    output->Set(vtkDataObject::DATA_OBJECT(),
                vtk::TakeSmartPointer(vtkDataObjectTypes::NewDataObject(type)));
  }
  return vtkDataObject::GetData(output);
}

}  // namespace manifold::support
