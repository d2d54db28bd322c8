#include "vtkFlattenSurface.h"

#include <vtkObjectFactory.h>

#include "core/data/options.h"

vtkStandardNewMacro(vtkFlattenSurface);

void vtkFlattenSurface::PrintSelf(ostream& os, vtkIndent indent) {
  this->Superclass::PrintSelf(os, indent);
  os << indent << "MaximumStrain: " << this->MaximumStrain << "\n"
     << indent << "KeepHeight: " << this->KeepHeight << "\n"
     << indent << "SmoothingLength: " << this->SmoothingLength << "\n"
     << indent << "Side: " << this->Side << "\n"
     << indent << "XDirection: " << this->XDirection[0] << " " << this->XDirection[1] << " "
     << this->XDirection[2] << "\n"
     << indent << "UseOrigin: " << this->UseOrigin << "\n"
     << indent << "Origin: " << this->Origin[0] << " " << this->Origin[1] << " " << this->Origin[2]
     << "\n";
}

void vtkFlattenSurface::Configure(manifold::DeformationOptions& options) const {
  manifold::SurfaceOptions& surface = options.surface;
  options.output_dimension = 2;
  surface.is_asked = true;
  surface.maximum_strain = this->MaximumStrain;
  surface.keeps_height = this->KeepHeight;
  surface.smoothing_length = this->SmoothingLength;
  surface.shows_inside = this->Side == INSIDE;
  surface.x_direction = {this->XDirection[0], this->XDirection[1], this->XDirection[2]};
  if (this->UseOrigin) {
    surface.origin = {this->Origin[0], this->Origin[1], this->Origin[2]};
  }
}
