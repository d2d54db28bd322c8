/**
 * @class vtkManifoldDeformation
 * @brief Flattens points, a mesh or a table at true scale, and estimates its dimension.
 *
 * Distant samples repel each other while springs keep neighbours at their distance, until the
 * shape lies flat (Zhuang and Mastorakis, Symmetry 15(11):1995, 2023). The principal axes of that
 * shape are the result. vtkEmbeddingFilter describes the input and the three outputs.
 */

#ifndef vtkManifoldDeformation_h
#define vtkManifoldDeformation_h

#include "vtkEmbeddingFilter.h"

namespace manifold {
struct DeformationOptions;
}

class VTKMANIFOLDLEARNINGFILTERS_EXPORT vtkManifoldDeformation : public vtkEmbeddingFilter {
 public:
  static vtkManifoldDeformation* New();
  vtkTypeMacro(vtkManifoldDeformation, vtkEmbeddingFilter);
  void PrintSelf(ostream& os, vtkIndent indent) override;
  vtkManifoldDeformation(const vtkManifoldDeformation&) = delete;
  void operator=(const vtkManifoldDeformation&) = delete;

  enum Solvers { ACCELERATED, STEPWISE };

  ///@{
  /** ACCELERATED, the default, or STEPWISE: the paper's iteration, with all pairs in every step. */
  vtkSetClampMacro(Solver, int, ACCELERATED, STEPWISE);
  vtkGetMacro(Solver, int);
  ///@}

  ///@{
  /** A point array whose high values draw the seam, where a surface has to be cut. */
  void SetSeamArray(const char* name) { this->SetMarkArray(name); }
  const char* GetSeamArray() { return this->GetMarkArray(); }
  ///@}

  ///@{
  /** Whether vectors and tensors turn with the shape; else they stay as they came. On by default.
   */
  vtkSetMacro(TurnVectors, bool);
  vtkGetMacro(TurnVectors, bool);
  vtkBooleanMacro(TurnVectors, bool);
  ///@}

  ///@{
  /**
   * Stepwise: the peak of a1, as the mean strain at which the springs would balance it at an
   * ElasticWeight of 1. Only the ratio of the two weights matters.
   */
  vtkSetMacro(RepulsionWeight, double);
  vtkGetMacro(RepulsionWeight, double);
  ///@}

  ///@{
  /** Stepwise: a2, the weight of the springs. */
  vtkSetMacro(ElasticWeight, double);
  vtkGetMacro(ElasticWeight, double);
  ///@}

  ///@{
  /** Stepwise: scales the field into a move. At 1, the stiffest point is barely stable. */
  vtkSetMacro(StepSize, double);
  vtkGetMacro(StepSize, double);
  ///@}

  ///@{
  /** Stepwise: the steps in which a1 rises and falls once. */
  vtkSetMacro(Period, int);
  vtkGetMacro(Period, int);
  ///@}

  ///@{
  /** Stepwise: stops when the mean of |V| is below this share of the mean rest length. */
  vtkSetMacro(Threshold, double);
  vtkGetMacro(Threshold, double);
  ///@}

  ///@{
  /** Stepwise: the steps between two recorded iterations. */
  vtkSetMacro(StepsPerIteration, int);
  vtkGetMacro(StepsPerIteration, int);
  ///@}

 protected:
  vtkManifoldDeformation();
  ~vtkManifoldDeformation() override = default;

  manifold::Outcome Solve(manifold::support::Problem& problem) override;
  /** Fills in this class's own options. */
  virtual void Configure(manifold::DeformationOptions& options) const;
  bool CutsCells() const override { return *this->GetMarkArray() != 0; }
  bool TurnsDirections() const override { return this->TurnVectors; }

 private:
  bool TurnVectors = true;
  int Solver = ACCELERATED;
  double RepulsionWeight;
  double ElasticWeight;
  double StepSize;
  int Period;
  double Threshold;
  int StepsPerIteration;
};

#endif
