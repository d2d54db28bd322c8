#include "vtkEmbeddingFilter.h"

#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkStreamingDemandDrivenPipeline.h>

#include <utility>

#include "parallel/ranks.h"
#include "parallel/reporting.h"
#include "pipeline/ports.h"
#include "pipeline/result_cache.h"
#include "pipeline/time_steps.h"
#include "pipeline/upstream.h"

namespace support = manifold::support;

namespace {

using Pipeline = vtkStreamingDemandDrivenPipeline;

/// Keeps the list of time steps small; the solve refuses a count outside these limits.
int WithinLimit(int iterations) { return std::clamp(iterations, 0, manifold::iteration_limit); }

}  // namespace

vtkEmbeddingFilter::vtkEmbeddingFilter()
    : MaximumIterations(manifold::EmbeddingOptions().maximum_iterations) {
  this->SetNumberOfOutputPorts(NUMBER_OF_PORTS);
}

vtkEmbeddingFilter::~vtkEmbeddingFilter() = default;

void vtkEmbeddingFilter::PrintSelf(ostream& os, vtkIndent indent) {
  this->Superclass::PrintSelf(os, indent);
  for (const std::string& name : this->Columns) {
    os << indent << "Column: " << name << "\n";
  }
  for (const std::string& name : this->PointArrays) {
    os << indent << "PointArray: " << name << "\n";
  }
  for (const std::string& name : this->CellArrays) {
    os << indent << "CellArray: " << name << "\n";
  }
  os << indent << "MarkArray: " << this->MarkArray << "\n"
     << indent << "UseCoordinates: " << this->UseCoordinates << "\n"
     << indent << "Metric: " << this->Metric << "\n"
     << indent << "Standardize: " << this->Standardize << "\n"
     << indent << "OutputDimension: " << this->OutputDimension << "\n"
     << indent << "NumberOfNeighbors: " << this->NumberOfNeighbors << "\n"
     << indent << "MaximumIterations: " << this->MaximumIterations << "\n"
     << indent << "Iteration: " << this->Iteration << "\n"
     << indent << "ShowNeighborGraph: " << this->ShowNeighborGraph << "\n"
     << indent << "ShowOnInput: " << this->ShowOnInput << "\n";
}

void vtkEmbeddingFilter::AddColumn(const char* name) {
  this->Columns.emplace_back(name ? name : "");
  this->Modified();
}

void vtkEmbeddingFilter::ClearColumns() {
  this->Columns.clear();
  this->Modified();
}

void vtkEmbeddingFilter::AddPointArray(const char* name) {
  this->PointArrays.emplace_back(name ? name : "");
  this->Modified();
}

void vtkEmbeddingFilter::ClearPointArrays() {
  this->PointArrays.clear();
  this->Modified();
}

void vtkEmbeddingFilter::AddCellArray(const char* name) {
  this->CellArrays.emplace_back(name ? name : "");
  this->Modified();
}

void vtkEmbeddingFilter::ClearCellArrays() {
  this->CellArrays.clear();
  this->Modified();
}

void vtkEmbeddingFilter::SetMarkArray(const char* name) {
  const std::string chosen = name && std::string(name) != "None" ? name : "";
  if (std::exchange(this->MarkArray, chosen) != chosen) {
    this->Modified();
  }
}

void vtkEmbeddingFilter::SetIteration(int iteration) {
  if (std::exchange(this->Iteration, iteration) != iteration) {
    this->Superclass::Modified();
  }
}

void vtkEmbeddingFilter::SetShowNeighborGraph(bool show) {
  if (std::exchange(this->ShowNeighborGraph, show) != show) {
    this->Superclass::Modified();
  }
}

void vtkEmbeddingFilter::SetShowOnInput(bool show) {
  if (std::exchange(this->ShowOnInput, show) != show) {
    this->Superclass::Modified();
  }
}

void vtkEmbeddingFilter::Modified() {
  this->SettingsTime.Modified();
  this->Superclass::Modified();
}

int vtkEmbeddingFilter::ModifyRequest(vtkInformation* request, int when) {
  return support::fail_together(this, request, when);
}

int vtkEmbeddingFilter::FillInputPortInformation(int /*port*/, vtkInformation* info) {
  support::accept_samples(info);
  return 1;
}

int vtkEmbeddingFilter::FillOutputPortInformation(int port, vtkInformation* info) {
  info->Set(vtkDataObject::DATA_TYPE_NAME(), port == GEOMETRY_PORT ? "vtkDataObject" : "vtkTable");
  return 1;
}

int vtkEmbeddingFilter::RequestDataObject(vtkInformation* /*request*/,
                                          vtkInformationVector** inputVector,
                                          vtkInformationVector* outputVector) {
  vtkDataObject* input = vtkDataObject::GetData(inputVector[0]);
  if (!input) {
    return 0;
  }
  support::output_of_type(outputVector->GetInformationObject(GEOMETRY_PORT),
                          this->GeometryType(input));
  return 1;
}

bool vtkEmbeddingFilter::ShowsInput(vtkDataObject* input) const {
  return this->ShowOnInput && !this->ShowNeighborGraph && !input->IsA("vtkTable");
}

int vtkEmbeddingFilter::GeometryType(vtkDataObject* input) const {
  const bool isDataSet = input->IsA("vtkDataSet");
  if (isDataSet && this->ShowsInput(input)) {
    return input->GetDataObjectType();
  }
  if (this->ShowNeighborGraph || (isDataSet && !this->CellArrays.empty())) {
    return VTK_POLY_DATA;
  }
  const int type = support::geometry_type(input);
  // Later filters choose their own type by this one, before any cut is known.
  return type == VTK_STRUCTURED_GRID && this->CutsCells() ? VTK_UNSTRUCTURED_GRID : type;
}

int vtkEmbeddingFilter::RequestInformation(vtkInformation* /*request*/,
                                           vtkInformationVector** inputVector,
                                           vtkInformationVector* outputVector) {
  if (vtkDataObject::GetData(outputVector, GEOMETRY_PORT)->GetExtentType() != VTK_3D_EXTENT) {
    outputVector->GetInformationObject(GEOMETRY_PORT)->Remove(Pipeline::WHOLE_EXTENT());
  }
  if (!support::varies_in_time(inputVector[0]->GetInformationObject(0))) {
    vtkInformation* geometry = outputVector->GetInformationObject(GEOMETRY_PORT);
    if (this->ShowsInput(vtkDataObject::GetData(inputVector[0]))) {
      support::remove_times(geometry);
    } else {
      support::offer_iterations(geometry, WithinLimit(this->MaximumIterations));
    }
    support::remove_times(outputVector->GetInformationObject(EMBEDDING_PORT));
    support::remove_times(outputVector->GetInformationObject(HISTORY_PORT));
  }
  return 1;
}

int vtkEmbeddingFilter::RequestUpdateExtent(vtkInformation* /*request*/,
                                            vtkInformationVector** inputVector,
                                            vtkInformationVector* /*outputVector*/) {
  // The result must not depend on how much of it a later filter asks for.
  support::request_all_samples(inputVector[0]->GetInformationObject(0));
  return 1;
}

int vtkEmbeddingFilter::RequestData(vtkInformation* request, vtkInformationVector** inputVector,
                                    vtkInformationVector* outputVector) {
  vtkInformation* inInfo = inputVector[0]->GetInformationObject(0);
  return support::run_request(this, support::Team::all_ranks, [&] {
    if (this->DiscardStaleResults() && support::varies_in_time(inInfo)) {
      this->SolveAnchor(inInfo);
    }
    vtkDataObject* input = vtkDataObject::GetData(inInfo);
    this->Results->update(input);
    // The executive labels every output with the piece and time of the port that asked.
    vtkInformation* asking =
        outputVector->GetInformationObject(std::max(0, request->Get(Pipeline::FROM_OUTPUT_PORT())));
    // A serial run that streams gets everything in the first piece.
    if (support::ranks::count() > 1 || asking->Get(Pipeline::UPDATE_PIECE_NUMBER()) <= 0) {
      this->FillOutputs(input, this->RequestedTime(inInfo, asking), outputVector);
    }
  });
}

/// Returns whether the results were discarded. A change of time upstream does not count, as it
/// leaves the pipeline's MTime as it is.
bool vtkEmbeddingFilter::DiscardStaleResults() {
  auto* upstream = vtkDemandDrivenPipeline::SafeDownCast(this->GetInputExecutive(0, 0));
  const vtkMTimeType changed =
      std::max(this->SettingsTime.GetMTime(), upstream->GetPipelineMTime());
  if (!support::ranks::any(!this->Results || changed > this->ResultsTime)) {
    return false;
  }
  support::Settings settings;
  settings.choice = {this->Columns, this->PointArrays, this->UseCoordinates, {}};
  settings.options = {
      {static_cast<manifold::Metric>(this->Metric), this->Standardize == SCALE_EACH},
      this->OutputDimension,
      this->NumberOfNeighbors,
      this->MaximumIterations};
  settings.cell_arrays = this->CellArrays;
  settings.scales_by_units = this->Standardize == SCALE_BY_UNITS;
  settings.marks = this->MarkArray;
  settings.cuts_cells = this->CutsCells();
  settings.turns_directions = this->TurnsDirections();
  this->Results = std::make_unique<support::ResultCache>(
      this, settings, [this](support::Problem& problem) { return this->Solve(problem); });
  this->ResultsTime.Modified();
  return true;
}

/// Solves the first sound step of a series before any other, so that the order of visits cannot
/// matter.
void vtkEmbeddingFilter::SolveAnchor(vtkInformation* inInfo) {
  // Without a request, the time is that of ParaView's clock at its start.
  const double now =
      inInfo->Has(Pipeline::UPDATE_TIME_STEP()) ? inInfo->Get(Pipeline::UPDATE_TIME_STEP()) : 0;
  // Should the solve be aborted, the next update starts afresh.
  auto results = std::move(this->Results);
  for (const double time : support::times_of(inInfo)) {
    if (vtkDataObject* step = support::input_at(inInfo, time); step && results->set_anchor(step)) {
      break;
    }
  }
  this->Results = std::move(results);
  if (!support::input_at(inInfo, now)) {
    throw manifold::InputError("The input failed at this time step.");
  }
}

/// From 0 for the input's shape to 1 for the result.
double vtkEmbeddingFilter::RequestedTime(vtkInformation* inInfo, vtkInformation* outInfo) const {
  const double latest = this->Iteration < 0 ? 1 : this->Results->time_of(this->Iteration);
  if (support::varies_in_time(inInfo) || !outInfo->Has(Pipeline::UPDATE_TIME_STEP())) {
    return latest;
  }
  return std::min(latest, support::share_played(outInfo->Get(Pipeline::UPDATE_TIME_STEP()),
                                                WithinLimit(this->MaximumIterations)));
}

void vtkEmbeddingFilter::FillOutputs(vtkDataObject* input, double time,
                                     vtkInformationVector* outputVector) {
  using Drawing = support::ResultCache::Drawing;
  const Drawing moving = this->ShowNeighborGraph ? Drawing::graph : Drawing::cells;
  const std::vector<support::DataObject> parts =
      this->Results->geometry(this->ShowsInput(input) ? Drawing::input : moving, time);
  vtkInformation* outInfo = outputVector->GetInformationObject(GEOMETRY_PORT);
  vtkDataObject* output = vtkDataObject::GetData(outInfo);
  if (output->IsA("vtkCompositeDataSet")) {
    support::fill_composite(input, this->Results->leaves(), parts, output);
  } else if (!parts.empty()) {
    output->ShallowCopy(parts.front());
  }
  this->Results->describe(time, output->GetFieldData());
  vtkTable::GetData(outputVector, EMBEDDING_PORT)->ShallowCopy(this->Results->embedding());
  vtkTable::GetData(outputVector, HISTORY_PORT)->ShallowCopy(this->Results->history());
}
