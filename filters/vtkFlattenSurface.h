/**
 * @class vtkFlattenSurface
 * @brief Lays a surface, a scan or a thick sheet flat, at true scale and in one layer.
 *
 * This is the surface path of vtkManifoldDeformation, which it takes from the start. It cuts until
 * the strain is low, and squares the map up. vtkEmbeddingFilter describes the three outputs.
 */

#ifndef vtkFlattenSurface_h
#define vtkFlattenSurface_h

#include "vtkManifoldDeformation.h"

class VTKMANIFOLDLEARNINGFILTERS_EXPORT vtkFlattenSurface : public vtkManifoldDeformation {
 public:
  static vtkFlattenSurface* New();
  vtkTypeMacro(vtkFlattenSurface, vtkManifoldDeformation);
  void PrintSelf(ostream& os, vtkIndent indent) override;
  vtkFlattenSurface(const vtkFlattenSurface&) = delete;
  void operator=(const vtkFlattenSurface&) = delete;

  enum Sides { OUTSIDE, INSIDE };

  ///@{
  /** Cuts are added until the RMS relative change of the edge lengths is below this. */
  vtkSetMacro(MaximumStrain, double);
  vtkGetMacro(MaximumStrain, double);
  ///@}

  ///@{
  /** Whether z is the signed height above the flat surface; else it is 0. On by default. */
  vtkSetMacro(KeepHeight, bool);
  vtkGetMacro(KeepHeight, bool);
  vtkBooleanMacro(KeepHeight, bool);
  ///@}

  ///@{
  /** In a scan, relief narrower than this is height, not surface. 0 takes out only the noise. */
  vtkSetMacro(SmoothingLength, double);
  vtkGetMacro(SmoothingLength, double);
  ///@}

  ///@{
  /** The side that faces up: OUTSIDE, the default, or INSIDE. */
  vtkSetClampMacro(Side, int, OUTSIDE, INSIDE);
  vtkGetMacro(Side, int);
  ///@}

  ///@{
  /** The direction in the input that x follows. Zero, the default, squares the map up. */
  vtkSetVector3Macro(XDirection, double);
  vtkGetVector3Macro(XDirection, double);
  ///@}

  ///@{
  /** Whether the point nearest to Origin goes to the origin; else the map is centred. */
  vtkSetMacro(UseOrigin, bool);
  vtkGetMacro(UseOrigin, bool);
  vtkBooleanMacro(UseOrigin, bool);
  vtkSetVector3Macro(Origin, double);
  vtkGetVector3Macro(Origin, double);
  ///@}

 protected:
  vtkFlattenSurface() = default;
  ~vtkFlattenSurface() override = default;

  void Configure(manifold::DeformationOptions& options) const override;
  bool CutsCells() const override { return true; }

 private:
  double MaximumStrain = 0.1;
  bool KeepHeight = true;
  double SmoothingLength = 0;
  int Side = OUTSIDE;
  double XDirection[3] = {};
  bool UseOrigin = false;
  double Origin[3] = {};
};

#endif
