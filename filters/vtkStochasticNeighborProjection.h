/**
 * @class vtkStochasticNeighborProjection
 * @brief Learns a linear or kernel projection that keeps neighbours, and classes, together.
 *
 * Implements MSNP (Wu, Sun and Yang, Neurocomputing, 2011) and a reconstruction of its kernel
 * forms; docs/projection.md has the equations. vtkEmbeddingFilter describes the input and the three
 * outputs. The Embedding table holds the projection, which vtkManifoldMap applies to new samples.
 */

#ifndef vtkStochasticNeighborProjection_h
#define vtkStochasticNeighborProjection_h

#include "vtkEmbeddingFilter.h"

class VTKMANIFOLDLEARNINGFILTERS_EXPORT vtkStochasticNeighborProjection
    : public vtkEmbeddingFilter {
 public:
  static vtkStochasticNeighborProjection* New();
  vtkTypeMacro(vtkStochasticNeighborProjection, vtkEmbeddingFilter);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  vtkStochasticNeighborProjection(const vtkStochasticNeighborProjection&) = delete;
  void operator=(const vtkStochasticNeighborProjection&) = delete;

  enum Methods { MSNP, KMSNP1, KMSNP2 };
  enum Kernels { LINEAR, POLYNOMIAL, GAUSSIAN, LOCAL, AUTOMATIC };

  ///@{
  /** A column or point array with each sample's class. NaN and empty text mean unlabelled. */
  void SetLabels(const char* name) { this->SetMarkArray(name); }
  const char* GetLabels() { return this->GetMarkArray(); }
  ///@}

  ///@{
  /** MSNP is linear. KMSNP1 and KMSNP2, the default, are linear in the values of a kernel. */
  vtkSetClampMacro(Method, int, MSNP, KMSNP2);
  vtkGetMacro(Method, int);
  ///@}

  ///@{
  /**
   * The kernel of KMSNP1 and KMSNP2. AUTOMATIC, the default, is LOCAL unless another setting, or
   * the recognition of held-out labels, calls for GAUSSIAN.
   */
  vtkSetClampMacro(Kernel, int, LINEAR, AUTOMATIC);
  vtkGetMacro(Kernel, int);
  ///@}

  ///@{
  /** The length scale of the kernel, in the units of the metric. 0 chooses from the data. */
  vtkSetMacro(KernelWidth, double);
  vtkGetMacro(KernelWidth, double);
  ///@}

  ///@{
  /** The degree of the polynomial kernel. */
  vtkSetMacro(Degree, int);
  vtkGetMacro(Degree, int);
  ///@}

  ///@{
  /** The effective number of neighbours of each sample. 0 chooses from the data. */
  vtkSetMacro(Perplexity, double);
  vtkGetMacro(Perplexity, double);
  ///@}

  ///@{
  /** Multiplies the default penalty on the map's norm. */
  vtkSetMacro(Regularization, double);
  vtkGetMacro(Regularization, double);
  ///@}

  ///@{
  /** More samples than this are projected by a map that is learned on this many. Not LOCAL. */
  vtkSetMacro(NumberOfLandmarks, int);
  vtkGetMacro(NumberOfLandmarks, int);
  ///@}

 protected:
  vtkStochasticNeighborProjection();
  ~vtkStochasticNeighborProjection() override = default;

  manifold::Outcome Solve(manifold::support::Problem& problem) override;

 private:
  int Method;
  int Kernel;
  double KernelWidth;
  int Degree;
  double Perplexity;
  double Regularization;
  int NumberOfLandmarks;
};

#endif
