#include "vtkSnapshotsToTable.h"

#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkObjectFactory.h>
#include <vtkStreamingDemandDrivenPipeline.h>
#include <vtkTable.h>

#include "parallel/ranks.h"
#include "parallel/reporting.h"
#include "pipeline/time_steps.h"
#include "pipeline/upstream.h"
#include "snapshots/tabulate.h"

vtkStandardNewMacro(vtkSnapshotsToTable);

namespace {

using namespace manifold;
using namespace manifold::snapshots;
using namespace manifold::support;
using Pipeline = vtkStreamingDemandDrivenPipeline;

int KindOf(vtkInformation* inInfo) {
  vtkDataObject* input = vtkDataObject::GetData(inInfo);
  if (varies_in_time(inInfo)) {
    return vtkSnapshotsToTable::TIME_STEPS;
  }
  return input->GetExtentType() == VTK_3D_EXTENT ? vtkSnapshotsToTable::SLICES
                                                 : vtkSnapshotsToTable::BLOCKS;
}

bool IsEmpty(vtkDataObject* input) { return !ranks::any(!checked_leaves(input).empty()); }

Sources SourcesOf(vtkSnapshotsToTable* filter, Names names, vtkDataObject* input) {
  if (IsEmpty(input)) {
    return {{SourceArray()}};
  }
  Sources sources;
  vtkInformation* single = filter->GetInputArrayInformation(0);
  const char* singleName = single->Get(vtkDataObject::FIELD_NAME());
  if (filter->GetUseCoordinates()) {
    sources.arrays.emplace_back();
  } else if (singleName && *singleName != '\0' && std::string(singleName) != "Automatic") {
    sources.arrays.push_back(
        choose_source(input, singleName, single->Get(vtkDataObject::FIELD_ASSOCIATION())));
    names.erase(std::remove(names.begin(), names.end(), singleName), names.end());
  }
  for (const std::string& name : names) {
    sources.arrays.push_back(choose_source(input, name, vtkDataObject::POINT));
  }
  return sources.arrays.empty() ? default_sources(input) : sources;
}

}  // namespace

void vtkSnapshotsToTable::PrintSelf(ostream& os, vtkIndent indent) {
  this->Superclass::PrintSelf(os, indent);
  os << indent << "Snapshots: " << this->Snapshots << "\n";
  os << indent << "UseCoordinates: " << this->UseCoordinates << "\n";
  for (const std::string& name : this->Arrays) {
    os << indent << "Array: " << name << "\n";
  }
}

void vtkSnapshotsToTable::AddArray(const char* name) {
  if (name && *name != '\0' && !contains(this->Arrays, name)) {
    this->Arrays.emplace_back(name);
    this->Modified();
  }
}

void vtkSnapshotsToTable::ClearArrays() {
  this->Arrays.clear();
  this->Modified();
}

int vtkSnapshotsToTable::ModifyRequest(vtkInformation* request, int when) {
  return support::fail_together(this, request, when);
}

int vtkSnapshotsToTable::FillInputPortInformation(int /*port*/, vtkInformation* info) {
  info->Set(INPUT_REQUIRED_DATA_TYPE(), "vtkDataSet");
  info->Append(INPUT_REQUIRED_DATA_TYPE(), "vtkTable");
  info->Append(INPUT_REQUIRED_DATA_TYPE(), "vtkCompositeDataSet");
  return 1;
}

int vtkSnapshotsToTable::RequestInformation(vtkInformation*, vtkInformationVector** inputVector,
                                            vtkInformationVector* outputVector) {
  vtkInformation* outInfo = outputVector->GetInformationObject(0);
  outInfo->Remove(Pipeline::WHOLE_EXTENT());
  const bool usesUpTime =
      this->Snapshots == TIME_STEPS ||
      (this->Snapshots == AUTOMATIC && varies_in_time(inputVector[0]->GetInformationObject(0)));
  if (usesUpTime) {
    remove_times(outInfo);
  }
  return 1;
}

int vtkSnapshotsToTable::RequestUpdateExtent(vtkInformation*, vtkInformationVector** inputVector,
                                             vtkInformationVector*) {
  vtkInformation* inInfo = inputVector[0]->GetInformationObject(0);
  // Some temporal filters fail when they are asked for no time.
  if (!inInfo->Has(Pipeline::UPDATE_TIME_STEP()) && !times_of(inInfo).empty()) {
    inInfo->Set(Pipeline::UPDATE_TIME_STEP(), times_of(inInfo).front());
  }
  return 1;
}

int vtkSnapshotsToTable::RequestData(vtkInformation*, vtkInformationVector** inputVector,
                                     vtkInformationVector* outputVector) {
  vtkInformation* inInfo = inputVector[0]->GetInformationObject(0);
  vtkTable* output = vtkTable::GetData(outputVector);
  return run_request(this, Team::all_ranks, [&] {
    vtkDataObject* input = vtkDataObject::GetData(inInfo);
    const auto choose = [this](vtkDataObject* data) { return SourcesOf(this, this->Arrays, data); };
    const int kind = this->Snapshots == AUTOMATIC ? KindOf(inInfo) : this->Snapshots;
    Names warnings;
    if (kind == TIME_STEPS) {
      if (inInfo->Length(Pipeline::TIME_STEPS()) == 0) {
        throw InputError("The input has no time steps.");
      }
      const double now = inInfo->Get(Pipeline::UPDATE_TIME_STEP());
      const auto inputAt = [inInfo](double time) { return input_at(inInfo, time); };
      warnings = tabulate_time_steps(times_of(inInfo), inputAt, choose, progress_of(this), output);
      inputAt(now);  // Others that use the input find it as it was.
    } else if (!IsEmpty(input)) {
      const auto tabulate = kind == SLICES ? tabulate_slices : tabulate_blocks;
      warnings = tabulate(input, choose(input), output);
    }
    Names shown;
    report_warnings(this, warnings, shown);
  });
}
