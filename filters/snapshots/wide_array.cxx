#include "snapshots/wide_array.h"

#include <vtkDoubleArray.h>
#include <vtkFloatArray.h>
#include <vtkIntArray.h>
#include <vtkShortArray.h>
#include <vtkUnsignedCharArray.h>
#include <vtkUnsignedShortArray.h>

#include <algorithm>
#include <cmath>
#include <limits>

namespace manifold::snapshots {
namespace {

/// Keeps the class name of `Base`, so that copies, writers and Python see an ordinary array.
template <class Base>
class WideArray : public Base {
 public:
  static vtkSmartPointer<vtkDataArray> Make() {
    auto* array = new WideArray;
    array->InitializeObjectBase();
    return vtk::TakeSmartPointer(array);
  }

 protected:
  void ComputeRange(double range[2], int component) override {
    this->ComputeRange(range, component, nullptr, 0);
  }

  void ComputeFiniteRange(double range[2], int component) override {
    this->ComputeFiniteRange(range, component, nullptr, 0);
  }

  void ComputeRange(double range[2], int component, const unsigned char* ghosts,
                    unsigned char ghostsToSkip) override {
    if (component < 0) {
      Base::ComputeRange(range, component, ghosts, ghostsToSkip);
    } else {
      this->Scan(range, component, ghosts, ghostsToSkip, HUGE_VAL);
    }
  }

  void ComputeFiniteRange(double range[2], int component, const unsigned char* ghosts,
                          unsigned char ghostsToSkip) override {
    if (component < 0) {
      Base::ComputeFiniteRange(range, component, ghosts, ghostsToSkip);
    } else {
      this->Scan(range, component, ghosts, ghostsToSkip, std::numeric_limits<double>::max());
    }
  }

 private:
  /// Leaves out NaN, and values beyond `limit`.
  void Scan(double range[2], int component, const unsigned char* ghosts, unsigned char ghostsToSkip,
            double limit) {
    // VTK's way to say that there is no range.
    range[0] = VTK_DOUBLE_MAX;
    range[1] = VTK_DOUBLE_MIN;
    if (component >= std::min(ranged_components, this->NumberOfComponents)) {
      return;
    }
    for (vtkIdType row = 0; row < this->GetNumberOfTuples(); ++row) {
      const double value = this->GetTypedComponent(row, component);
      if (std::abs(value) <= limit && !(ghosts && (ghosts[row] & ghostsToSkip) != 0)) {
        range[0] = std::min(range[0], value);
        range[1] = std::max(range[1], value);
      }
    }
  }
};

}  // namespace

vtkSmartPointer<vtkDataArray> new_wide_array(int type) {
  switch (type) {
    case VTK_DOUBLE:
      return WideArray<vtkDoubleArray>::Make();
    case VTK_FLOAT:
      return WideArray<vtkFloatArray>::Make();
    case VTK_INT:
      return WideArray<vtkIntArray>::Make();
    case VTK_SHORT:
      return WideArray<vtkShortArray>::Make();
    case VTK_UNSIGNED_SHORT:
      return WideArray<vtkUnsignedShortArray>::Make();
    case VTK_UNSIGNED_CHAR:
      return WideArray<vtkUnsignedCharArray>::Make();
    default:  // Not a type of pictures or fields.
      return vtk::TakeSmartPointer(vtkDataArray::CreateDataArray(type));
  }
}

}  // namespace manifold::snapshots
