#include "vtkManifoldMap.h"

#include <vtkInformation.h>
#include <vtkInformationDoubleVectorKey.h>
#include <vtkInformationIntegerVectorKey.h>
#include <vtkInformationVector.h>
#include <vtkObjectFactory.h>
#include <vtkStreamingDemandDrivenPipeline.h>

#include "model/mapping.h"
#include "parallel/ranks.h"
#include "parallel/reporting.h"
#include "pipeline/ports.h"
#include "pipeline/time_steps.h"
#include "pipeline/upstream.h"

namespace support = manifold::support;
using manifold::model::Mapping;
using Pipeline = vtkStreamingDemandDrivenPipeline;

vtkStandardNewMacro(vtkManifoldMap);

vtkManifoldMap::vtkManifoldMap() { this->SetNumberOfInputPorts(NUMBER_OF_PORTS); }

vtkManifoldMap::~vtkManifoldMap() = default;

void vtkManifoldMap::PrintSelf(ostream& os, vtkIndent indent) {
  this->Superclass::PrintSelf(os, indent);
  os << indent << "Direction: " << this->Direction << "\n"
     << indent << "MovePoints: " << this->MovePoints << "\n"
     << indent << "Sample: " << this->Sample << "\n";
}

int vtkManifoldMap::ModifyRequest(vtkInformation* request, int when) {
  return support::fail_together(this, request, when);
}

int vtkManifoldMap::FillInputPortInformation(int port, vtkInformation* info) {
  // A wrong or missing model gets an error of our own, which says what to connect.
  support::accept_samples(info);
  info->Set(INPUT_IS_OPTIONAL(), port != INPUT_PORT);
  return 1;
}

vtkInformation* vtkManifoldMap::ShownReference(vtkInformationVector** inputVector) const {
  return this->Direction != FORWARD ? inputVector[REFERENCE_PORT]->GetInformationObject(0)
                                    : nullptr;
}

int vtkManifoldMap::RequestDataObject(vtkInformation* /*request*/,
                                      vtkInformationVector** inputVector,
                                      vtkInformationVector* outputVector) {
  vtkInformation* reference = this->ShownReference(inputVector);
  vtkDataObject* shown = reference ? vtkDataObject::GetData(reference)
                                   : vtkDataObject::GetData(inputVector[INPUT_PORT]);
  if (!shown) {
    return 0;
  }
  const bool mayMove =
      !reference && shown->IsA("vtkDataSet") && (this->Direction != FORWARD || this->MovePoints);
  support::output_of_type(outputVector->GetInformationObject(0),
                          mayMove || shown->IsA("vtkCompositeDataSet")
                              ? support::geometry_type(shown)
                              : shown->GetDataObjectType());
  return 1;
}

int vtkManifoldMap::RequestInformation(vtkInformation* /*request*/,
                                       vtkInformationVector** inputVector,
                                       vtkInformationVector* outputVector) {
  vtkInformation* outInfo = outputVector->GetInformationObject(0);
  vtkInformation* model = inputVector[MODEL_PORT]->GetInformationObject(0);
  if (model && support::varies_in_time(model) && !support::varies_in_time(outInfo)) {
    outInfo->CopyEntry(model, Pipeline::TIME_STEPS());
    outInfo->CopyEntry(model, Pipeline::TIME_RANGE());
  }
  if (vtkInformation* reference = this->ShownReference(inputVector)) {
    outInfo->CopyEntry(reference, Pipeline::WHOLE_EXTENT());
    for (auto* key :
         {vtkDataObject::ORIGIN(), vtkDataObject::SPACING(), vtkDataObject::DIRECTION()}) {
      outInfo->CopyEntry(reference, key);
    }
  }
  return 1;
}

int vtkManifoldMap::RequestUpdateExtent(vtkInformation* /*request*/,
                                        vtkInformationVector** inputVector,
                                        vtkInformationVector* /*outputVector*/) {
  for (int port = 0; port < NUMBER_OF_PORTS; ++port) {
    if (vtkInformation* inInfo = inputVector[port]->GetInformationObject(0)) {
      if (port != INPUT_PORT || this->ShownReference(inputVector)) {
        support::request_all_samples(inInfo);
      }
    }
  }
  // A snapshot lists its values in the order of the undivided data set.
  if (vtkInformation* reference = this->ShownReference(inputVector)) {
    reference->Set(Pipeline::UPDATE_PIECE_NUMBER(), 0);
    reference->Set(Pipeline::UPDATE_NUMBER_OF_PIECES(), 1);
  }
  return 1;
}

int vtkManifoldMap::RequestData(vtkInformation* /*request*/, vtkInformationVector** inputVector,
                                vtkInformationVector* outputVector) {
  return support::run_request(this, support::Team::all_ranks, [&] {
    vtkDataObject* input = vtkDataObject::GetData(inputVector[INPUT_PORT]);
    const Mapping::Job job{input, support::checked_leaves(input),
                           vtkDataObject::GetData(outputVector), support::progress_of(this)};
    if (!support::ranks::any(!job.leaves.empty())) {
      return;
    }
    vtkDataObject* model = vtkDataObject::GetData(inputVector[MODEL_PORT]);
    if (!this->Prepared || !this->Prepared->is_current(model)) {
      this->Prepared.reset();
      this->Prepared = std::make_unique<Mapping>(model);
    }
    const auto given =
        this->Direction == FROM_PARAMETERS ? Mapping::Given::parameters : Mapping::Given::places;
    support::Names warnings;
    if (vtkInformation* reference = this->ShownReference(inputVector)) {
      warnings = this->Prepared->onto_reference(job, given, vtkDataObject::GetData(reference),
                                                this->Sample);
    } else if (this->Direction != FORWARD) {
      warnings = this->Prepared->inverse(job, given);
    } else {
      warnings = this->Prepared->forward(
          job, this->MovePoints ? Mapping::Points::move : Mapping::Points::stay);
    }
    support::Names shown;
    support::report_warnings(this, warnings, shown);
  });
}
