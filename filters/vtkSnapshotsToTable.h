/**
 * @class vtkSnapshotsToTable
 * @brief Makes one table row of each time step, block or image slice.
 *
 * AddArray() and input array 0, unless that is called "Automatic", choose point, cell or row
 * arrays. With none, the filter takes every floating-point field that varies. The output has:
 * - for each array, a wide column with its name and value type, holding a snapshot's values in a
 * row;
 * - "Index", "Time" for time steps or "Name" for blocks, and the small arrays of each snapshot's
 *   field data;
 * - field data "LabelColumns", which lists those, and for each wide column: "SnapshotArray", its
 *   name; "SnapshotAssociation", which is "Points", "Cells", "Rows" or "Coordinates";
 *   "SnapshotComponents", the values per point, cell or row; and for structured data
 *   "SnapshotDimensions", the points or cells of a snapshot along each axis.
 *
 * Snapshots of unequal size are an error. Under MPI the table is on rank 0.
 */

#ifndef vtkSnapshotsToTable_h
#define vtkSnapshotsToTable_h

#include <vtkTableAlgorithm.h>

#include <string>
#include <vector>

#include "vtkManifoldLearningFiltersModule.h"

class VTKMANIFOLDLEARNINGFILTERS_EXPORT vtkSnapshotsToTable : public vtkTableAlgorithm {
 public:
  static vtkSnapshotsToTable* New();
  vtkTypeMacro(vtkSnapshotsToTable, vtkTableAlgorithm);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  vtkSnapshotsToTable(const vtkSnapshotsToTable&) = delete;
  void operator=(const vtkSnapshotsToTable&) = delete;

  enum SnapshotKinds { AUTOMATIC, TIME_STEPS, BLOCKS, SLICES };

  /// What becomes a row. AUTOMATIC takes time steps if there are several, else what the input has.
  vtkSetClampMacro(Snapshots, int, AUTOMATIC, SLICES);
  vtkGetMacro(Snapshots, int);

  /// The arrays to take. Of a point and a cell array with one name, that of the points is meant.
  void AddArray(const char* name);
  void ClearArrays();

  /// Use the points' coordinates instead of input array 0 or the default arrays.
  vtkSetMacro(UseCoordinates, bool);
  vtkGetMacro(UseCoordinates, bool);
  vtkBooleanMacro(UseCoordinates, bool);

  /** Makes a failure upstream on one rank a failure on all. */
  int ModifyRequest(vtkInformation* request, int when) override;

 protected:
  vtkSnapshotsToTable() = default;
  ~vtkSnapshotsToTable() override = default;

  int FillInputPortInformation(int port, vtkInformation* info) override;
  int RequestInformation(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;
  int RequestUpdateExtent(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;
  int RequestData(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;

 private:
  int Snapshots = AUTOMATIC;
  std::vector<std::string> Arrays;
  bool UseCoordinates = false;
};

#endif
