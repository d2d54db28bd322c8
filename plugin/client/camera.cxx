#include "camera.h"

#include <pqDataRepresentation.h>
#include <pqView.h>
#include <vtkCamera.h>
#include <vtkMath.h>
#include <vtkSMPropertyHelper.h>
#include <vtkSMRenderViewProxy.h>

#include <cmath>

#include "proxies.h"

namespace manifold::client {
namespace {

vtkSMRenderViewProxy* view_of(pqDataRepresentation* display) {
  return vtkSMRenderViewProxy::SafeDownCast(display->getView()->getProxy());
}

}  // namespace

Camera::Camera(pqDataRepresentation* display) : QObject(display), display_(display) {
  // Both a new frame and a new size of the view lead to a render.
  connect(display->getView(), &pqView::beginRender, this, &Camera::fit);
}

void Camera::face_map() {
  map_ = shown_bounds();
  // The margin leaves room for the colour legend, and lets most frames fit without moving the
  // camera.
  map_.ScaleAboutCenter(1.4, 1.1, 1);
  fit();
}

Camera::Pose Camera::pose() const {
  vtkCamera* camera = view_of(display_)->GetActiveCamera();
  Pose pose{};
  camera->GetPosition(&pose[0]);
  camera->GetFocalPoint(&pose[3]);
  camera->GetViewUp(&pose[6]);
  pose[9] = camera->GetParallelScale();
  pose[10] = camera->GetViewAngle();
  return pose;
}

vtkBoundingBox Camera::shown_bounds() const {
  return vtkBoundingBox(display_->getInputDataInformation()->GetBounds());
}

void Camera::fit() {
  if (!display_->getView() || !display_->isVisible() || (own_pose_ && *own_pose_ != pose())) {
    return;
  }
  vtkBoundingBox box = shown_bounds();
  box.AddBox(map_);
  const QSize size = display_->getView()->getSize();
  if (!box.IsValid() || box.GetMaxLength() == 0 || size.isEmpty()) {
    return;
  }
  double center[3];
  box.GetCenter(center);
  const double half_height =
      0.52 * std::max(box.GetLength(1), box.GetLength(0) * size.height() / size.width());
  vtkSMRenderViewProxy* view = view_of(display_);
  vtkCamera* camera = view->GetActiveCamera();
  const double distance =
      half_height / std::tan(vtkMath::RadiansFromDegrees(camera->GetViewAngle() / 2));
  camera->SetFocalPoint(center);
  camera->SetPosition(center[0], center[1], box.GetMaxPoint()[2] + distance);
  camera->SetViewUp(0, 1, 0);
  camera->SetParallelScale(half_height);
  view->SynchronizeCameraProperties();
  if (!own_pose_) {
    vtkSMPropertyHelper(view, "CenterOfRotation").Set(center, 3);
    view->UpdateVTKObjects();
  }
  own_pose_ = pose();
}

}  // namespace manifold::client
