#pragma once

#include <pqOutputPort.h>
#include <vtkDataObject.h>
#include <vtkPVArrayInformation.h>
#include <vtkPVDataInformation.h>
#include <vtkSMSessionProxyManager.h>
#include <vtkSMSourceProxy.h>
#include <vtkSmartPointer.h>

namespace manifold::client {

enum Port { geometry_port, embedding_port, history_port };

/// Whether this is one of the filters with those three ports.
inline bool is_embedding(vtkSMProxy* proxy) {
  const QStringList names{"FlattenSurface", "ManifoldDeformation", "StochasticNeighborProjection"};
  return names.contains(proxy->GetXMLName());
}

/// The length of the range of an array's values, or 0 without the array.
inline double spread_of(pqOutputPort* port, const char* name,
                        int association = vtkDataObject::POINT) {
  vtkPVArrayInformation* array = port->getDataInformation()->GetArrayInformation(name, association);
  return array ? array->GetComponentRange(0)[1] - array->GetComponentRange(0)[0] : 0;
}

inline vtkSmartPointer<vtkSMProxy> new_proxy(pqOutputPort* beside, const char* group,
                                             const char* name) {
  return vtk::TakeSmartPointer(
      beside->getSourceProxy()->GetSessionProxyManager()->NewProxy(group, name));
}

}  // namespace manifold::client
