#pragma once

#include <vtkBoundingBox.h>

#include <QObject>
#include <array>
#include <optional>

class pqDataRepresentation;

namespace manifold::client {

/// Faces a map, and keeps it and its frames in view until something else moves the camera.
class Camera : public QObject {
 public:
  /// It is deleted with `display`.
  explicit Camera(pqDataRepresentation* display);

  /// Takes what is shown now for the map.
  void face_map();

 private:
  /// Position, focal point, up, parallel scale and view angle.
  using Pose = std::array<double, 11>;

  Pose pose() const;
  vtkBoundingBox shown_bounds() const;
  void fit();

  pqDataRepresentation* display_;
  vtkBoundingBox map_;
  std::optional<Pose> own_pose_;
};

}  // namespace manifold::client
