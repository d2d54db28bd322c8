/**
 * @class vtkEmbeddingFilter
 * @brief Base of the filters that embed samples in a space of few dimensions.
 *
 * A sample is a point or cell of a data set, or a row of a table; the leaves of a composite and the
 * pieces of all ranks form one manifold. The output ports are:
 *
 * 0. Geometry: the input's cells and arrays at one iteration.
 * 1. Embedding: a table with one row per sample, and the figures of the result as field data.
 * 2. History: a table with one row per iteration.
 *
 * The time steps -MaximumIterations to 0 play the iterations, paced by their motion, unless the
 * input has its own time.
 * A change of time, Iteration, ShowNeighborGraph or ShowOnInput reuses the result; any other change
 * solves again. docs/reference.md and docs/surfaces.md list the arrays.
 *
 * A subclass adds its own properties and implements Solve().
 */

#ifndef vtkEmbeddingFilter_h
#define vtkEmbeddingFilter_h

#include <vtkDataObjectAlgorithm.h>

#include <memory>
#include <string>
#include <vector>

#include "vtkManifoldLearningFiltersModule.h"

namespace manifold {
struct Outcome;
namespace support {
struct Problem;
class ResultCache;
}  // namespace support
}  // namespace manifold

class VTKMANIFOLDLEARNINGFILTERS_EXPORT vtkEmbeddingFilter : public vtkDataObjectAlgorithm {
 public:
  vtkTypeMacro(vtkEmbeddingFilter, vtkDataObjectAlgorithm);
  void PrintSelf(ostream& os, vtkIndent indent) override;
  vtkEmbeddingFilter(const vtkEmbeddingFilter&) = delete;
  void operator=(const vtkEmbeddingFilter&) = delete;

  enum Ports { GEOMETRY_PORT, EMBEDDING_PORT, HISTORY_PORT, NUMBER_OF_PORTS };
  enum Metrics { EUCLIDEAN, COSINE, PRECOMPUTED };
  enum Scalings { SCALE_NONE, SCALE_EACH, SCALE_BY_UNITS };

  ///@{
  /** The features of a table. With none, all numeric columns are used. */
  void AddColumn(const char* name);
  void ClearColumns();
  ///@}

  ///@{
  /** The point arrays of a data set that are features. */
  void AddPointArray(const char* name);
  void ClearPointArrays();
  ///@}

  ///@{
  /** The cell arrays that are features. With any, the samples are the cells, at their centres. */
  void AddCellArray(const char* name);
  void ClearCellArrays();
  ///@}

  ///@{
  /** Whether the coordinates of a data set are features. On by default. */
  vtkSetMacro(UseCoordinates, bool);
  vtkGetMacro(UseCoordinates, bool);
  vtkBooleanMacro(UseCoordinates, bool);
  ///@}

  ///@{
  /** How distance is measured. With PRECOMPUTED, the features are a square matrix of distances. */
  vtkSetClampMacro(Metric, int, EUCLIDEAN, PRECOMPUTED);
  vtkGetMacro(Metric, int);
  ///@}

  ///@{
  /**
   * SCALE_BY_UNITS, the default, scales features whose units seem to differ. On, or SCALE_EACH,
   * gives each unit variance.
   */
  vtkSetClampMacro(Standardize, int, SCALE_NONE, SCALE_BY_UNITS);
  vtkGetMacro(Standardize, int);
  vtkBooleanMacro(Standardize, int);
  ///@}

  ///@{
  /** The number of coordinates in the result. 0 uses the estimated dimension. */
  vtkSetMacro(OutputDimension, int);
  vtkGetMacro(OutputDimension, int);
  ///@}

  ///@{
  /** The neighbours of each sample. 0 chooses from the data. */
  vtkSetMacro(NumberOfNeighbors, int);
  vtkGetMacro(NumberOfNeighbors, int);
  ///@}

  ///@{
  /** The limit on the iterations, and so the length of the animation. */
  vtkSetMacro(MaximumIterations, int);
  vtkGetMacro(MaximumIterations, int);
  ///@}

  ///@{
  /** The latest iteration that the geometry shows. -1, the default, is the last. */
  void SetIteration(int iteration);
  vtkGetMacro(Iteration, int);
  ///@}

  ///@{
  /** Whether the geometry has the edges of the neighbour graph in place of the input's cells. */
  void SetShowNeighborGraph(bool show);
  vtkGetMacro(ShowNeighborGraph, bool);
  vtkBooleanMacro(ShowNeighborGraph, bool);
  ///@}

  ///@{
  /** Whether the geometry is the input data set as it came, with the results as its arrays. */
  void SetShowOnInput(bool show);
  vtkGetMacro(ShowOnInput, bool);
  vtkBooleanMacro(ShowOnInput, bool);
  ///@}

  /** Also discards the result. */
  void Modified() override;

  /** Makes a failure upstream on one rank a failure on all. */
  int ModifyRequest(vtkInformation* request, int when) override;

 protected:
  vtkEmbeddingFilter();
  ~vtkEmbeddingFilter() override;

  /** Runs the method, on every rank alike. May throw, and may take from `problem`. */
  virtual manifold::Outcome Solve(manifold::support::Problem& problem) = 0;

  ///@{
  /**
   * The array of numbers or text that Solve() gets as `problem.marks`, such as a seam or classes.
   * It is no default feature. Null, "" and "None" mean none.
   */
  void SetMarkArray(const char* name);
  const char* GetMarkArray() const { return this->MarkArray.c_str(); }
  ///@}

  /** Whether cuts are expected, so that a structured grid comes out unstructured. */
  virtual bool CutsCells() const { return false; }
  /** Whether vectors and tensors turn with a shape whose features are its plain coordinates. */
  virtual bool TurnsDirections() const { return false; }

  int FillInputPortInformation(int port, vtkInformation* info) override;
  int FillOutputPortInformation(int port, vtkInformation* info) override;
  int RequestDataObject(vtkInformation* request, vtkInformationVector** inputVector,
                        vtkInformationVector* outputVector) override;
  int RequestInformation(vtkInformation* request, vtkInformationVector** inputVector,
                         vtkInformationVector* outputVector) override;
  int RequestUpdateExtent(vtkInformation* request, vtkInformationVector** inputVector,
                          vtkInformationVector* outputVector) override;
  int RequestData(vtkInformation* request, vtkInformationVector** inputVector,
                  vtkInformationVector* outputVector) override;

 private:
  bool ShowsInput(vtkDataObject* input) const;
  int GeometryType(vtkDataObject* input) const;
  bool DiscardStaleResults();
  void SolveAnchor(vtkInformation* inInfo);
  double RequestedTime(vtkInformation* inInfo, vtkInformation* outInfo) const;
  void FillOutputs(vtkDataObject* input, double time, vtkInformationVector* outputVector);

  std::vector<std::string> Columns;
  std::vector<std::string> PointArrays;
  std::vector<std::string> CellArrays;
  std::string MarkArray;
  bool UseCoordinates = true;
  int Metric = EUCLIDEAN;
  int Standardize = SCALE_BY_UNITS;
  int OutputDimension = 0;
  int NumberOfNeighbors = 0;
  int MaximumIterations;
  int Iteration = -1;
  bool ShowNeighborGraph = false;
  bool ShowOnInput = false;

  std::unique_ptr<manifold::support::ResultCache> Results;
  vtkTimeStamp SettingsTime;
  vtkTimeStamp ResultsTime;
};

#endif
