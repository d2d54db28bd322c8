/**
 * @class vtkManifoldMap
 * @brief Places new samples in an existing embedding, or maps places in it back to features.
 *
 * The inputs are:
 *
 * 0. Input: the points of a data set or the rows of a table, in one block or many.
 * 1. Model: the Embedding table of a vtkEmbeddingFilter, also after it was saved as .vtt.
 * 2. Reference, optional and not for FORWARD: the image or mesh on which one sample's features are
 * shown.
 *
 * The output is the input with PC1, PC2 and so on, or with the features, and with the arrays
 * OffManifoldDistance and OffManifold. docs/maps.md has the details. The model is searched anew
 * only when its arrays change.
 */

#ifndef vtkManifoldMap_h
#define vtkManifoldMap_h

#include <vtkDataObjectAlgorithm.h>

#include <memory>

#include "vtkManifoldLearningFiltersModule.h"

// VTK's wrapper does not parse a nested name here.
namespace manifold {  // NOLINT(modernize-concat-nested-namespaces)
namespace model {
class Mapping;
}  // namespace model
}  // namespace manifold

class VTKMANIFOLDLEARNINGFILTERS_EXPORT vtkManifoldMap : public vtkDataObjectAlgorithm {
 public:
  static vtkManifoldMap* New();
  vtkTypeMacro(vtkManifoldMap, vtkDataObjectAlgorithm);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  vtkManifoldMap(const vtkManifoldMap&) = delete;
  void operator=(const vtkManifoldMap&) = delete;

  enum Ports { INPUT_PORT, MODEL_PORT, REFERENCE_PORT, NUMBER_OF_PORTS };
  enum Directions { FORWARD, INVERSE, FROM_PARAMETERS };

  void SetModelConnection(vtkAlgorithmOutput* model) {
    this->SetInputConnection(MODEL_PORT, model);
  }
  void SetReferenceConnection(vtkAlgorithmOutput* reference) {
    this->SetInputConnection(REFERENCE_PORT, reference);
  }

  ///@{
  /**
   * FORWARD, the default, from features to the embedding; INVERSE; or FROM_PARAMETERS, from labels
   * of the model's rows to features.
   */
  vtkSetClampMacro(Direction, int, FORWARD, FROM_PARAMETERS);
  vtkGetMacro(Direction, int);
  ///@}

  ///@{
  /** FORWARD: whether the points of a data set move onto the flat geometry. Off by default. */
  vtkSetMacro(MovePoints, bool);
  vtkGetMacro(MovePoints, bool);
  vtkBooleanMacro(MovePoints, bool);
  ///@}

  ///@{
  /** The point or row of the input that is shown on the reference. */
  vtkSetMacro(Sample, int);
  vtkGetMacro(Sample, int);
  ///@}

  /** Makes a failure upstream on one rank a failure on all. */
  int ModifyRequest(vtkInformation* request, int when) override;

 protected:
  vtkManifoldMap();
  ~vtkManifoldMap() override;

  int FillInputPortInformation(int port, vtkInformation* info) override;
  int RequestDataObject(vtkInformation* request, vtkInformationVector** inputVector,
                        vtkInformationVector* outputVector) override;
  int RequestInformation(vtkInformation* request, vtkInformationVector** inputVector,
                         vtkInformationVector* outputVector) override;
  int RequestUpdateExtent(vtkInformation* request, vtkInformationVector** inputVector,
                          vtkInformationVector* outputVector) override;
  int RequestData(vtkInformation* request, vtkInformationVector** inputVector,
                  vtkInformationVector* outputVector) override;

 private:
  /** Null unless the output is the reference. */
  vtkInformation* ShownReference(vtkInformationVector** inputVector) const;

  int Direction = FORWARD;
  bool MovePoints = false;
  int Sample = 0;

  std::unique_ptr<manifold::model::Mapping> Prepared;
};

#endif
