#include "presenter.h"

#include <pqActiveObjects.h>
#include <pqApplicationCore.h>
#include <pqDataRepresentation.h>
#include <pqPipelineSource.h>
#include <pqServerManagerModel.h>
#include <pqUndoStack.h>
#include <pqView.h>
#include <vtkPVGeneralSettings.h>
#include <vtkSMPVRepresentationProxy.h>
#include <vtkSMParaViewPipelineControllerWithRendering.h>
#include <vtkSMProperty.h>
#include <vtkSMPropertyHelper.h>
#include <vtkSMTransferFunctionManager.h>
#include <vtkSMViewProxy.h>

#include <QPointer>
#include <optional>
#include <string>
#include <utility>

#include "camera.h"
#include "proxies.h"
#include "views.h"

namespace manifold::client {
namespace {

/// The point array that says most about the result.
std::string telling_array(pqOutputPort* geometry) {
  // Anything smaller is round-off, or of no consequence.
  constexpr double least_share = 1e-3;
  vtkPVDataInformation* data = geometry->getDataInformation();
  if (vtkSMProperty* labels = geometry->getSourceProxy()->GetProperty("Labels")) {
    // A projection does not try to keep lengths, so its strain says little.
    const char* name = vtkSMPropertyHelper(labels).GetAsString();
    if (name && data->GetArrayInformation(name, vtkDataObject::POINT)) {
      return name;
    }
    return spread_of(geometry, "Cluster") > 0 ? "Cluster" : "PC1";
  }
  // Of a solid, only the top is seen, which is all at one height.
  if (data->DataSetTypeIsA(VTK_POLY_DATA) &&
      spread_of(geometry, "Height") > least_share * spread_of(geometry, "PC2")) {
    return "Height";
  }
  return spread_of(geometry, "Strain") > least_share ? "Strain" : "PC1";
}

std::string color_array(vtkSMProxy* display) {
  const char* name = vtkSMPropertyHelper(display, "ColorArrayName").GetInputArrayNameToProcess();
  return name ? name : "";
}

void color_by(pqDataRepresentation* display, const std::string& name) {
  auto* proxy = vtkSMPVRepresentationProxy::SafeDownCast(display->getProxy());
  vtkSMProxy* view = display->getView()->getProxy();
  vtkSMProxy* old_colors = display->getLookupTableProxy();
  if (!proxy || !proxy->SetScalarColoring(name.c_str(), vtkDataObject::POINT)) {
    return;
  }
  proxy->RescaleTransferFunctionToDataRange(/*extend=*/false, /*force=*/false);
  if (vtkPVGeneralSettings::GetInstance()->GetScalarBarMode() ==
      vtkPVGeneralSettings::AUTOMATICALLY_SHOW_AND_HIDE_SCALAR_BARS) {
    vtkNew<vtkSMTransferFunctionManager>()->HideScalarBarIfNotNeeded(old_colors, view);
    proxy->SetScalarBarVisibility(view, true);
  }
}

void set_if_default(vtkSMProxy* proxy, const char* name, double value) {
  if (vtkSMProperty* property = proxy->GetProperty(name); property && property->IsValueDefault()) {
    vtkSMPropertyHelper(property).Set(value);
    proxy->UpdateVTKObjects();
  }
}

/// At ParaView's sizes, neither the colours of a sparse cloud nor one selected sample stand out.
void enlarge_points(pqDataRepresentation* display) {
  constexpr vtkTypeInt64 few_points = 30000;
  if (display->getInputDataInformation()->GetNumberOfPoints() <= few_points) {
    set_if_default(display->getProxy(), "PointSize", 4);
  }
  set_if_default(display->getProxy(), "SelectionPointSize", 12);
}

/// A stock filter, so that the user can hide or restyle the lines, and a state keeps them.
void add_seams(pqOutputPort* geometry, pqView* view) {
  // The contour runs just inside the cut edges.
  constexpr double level = 0.9;
  constexpr double green[] = {0, 0.8, 0.2};
  vtkNew<vtkSMParaViewPipelineControllerWithRendering> controller;
  const auto seams = new_proxy(geometry, "filters", "Contour");
  controller->PreInitializeProxy(seams);
  vtkSMPropertyHelper(seams, "Input").Set(geometry->getSourceProxy(), geometry_port);
  controller->PostInitializeProxy(seams);
  vtkSMPropertyHelper(seams, "SelectInputScalars")
      .SetInputArrayToProcess(vtkDataObject::POINT, "OnSeam");
  vtkSMPropertyHelper(seams, "ContourValues").Set(&level, 1);
  vtkSMPropertyHelper(seams, "ComputeNormals").Set(0);
  seams->UpdateVTKObjects();
  controller->RegisterPipelineProxy(seams, "Seams");
  pqApplicationCore::instance()
      ->getServerManagerModel()
      ->findItem<pqProxy*>(seams)
      ->setModifiedState(pqProxy::UNMODIFIED);

  vtkSMProxy* lines =
      controller->Show(vtkSMSourceProxy::SafeDownCast(seams), 0, view->getViewProxy());
  vtkSMPVRepresentationProxy::SetScalarColoring(lines, nullptr, vtkDataObject::POINT);
  vtkSMPropertyHelper(lines, "AmbientColor").Set(green, 3);
  vtkSMPropertyHelper(lines, "DiffuseColor").Set(green, 3);
  vtkSMPropertyHelper(lines, "Ambient").Set(1.0);
  vtkSMPropertyHelper(lines, "Diffuse").Set(0.0);
  vtkSMPropertyHelper(lines, "LineWidth").Set(3.0);
  lines->UpdateVTKObjects();
  pqActiveObjects::instance().setActiveSource(geometry->getSource());
}

QStringList plotted_series(pqDataRepresentation* chart) {
  const vtkSMPropertyHelper series(chart->getProxy(), "SeriesVisibility");
  QStringList names;
  for (unsigned int index = 0; index + 1 < series.GetNumberOfElements(); index += 2) {
    if (QString(series.GetAsString(index + 1)) == "1") {
      names << series.GetAsString(index);
    }
  }
  return names;
}

/// Plots the variance ratios that can be told from the axis. A line of one point is an error.
void plot_seen_ratios(pqDataRepresentation* chart) {
  constexpr double least_seen = 0.005;
  vtkPVDataInformation* history = chart->getInputDataInformation();
  vtkSMPropertyHelper series(chart->getProxy(), "SeriesVisibility");
  for (unsigned int index = 0; index + 1 < series.GetNumberOfElements(); index += 2) {
    const char* name = series.GetAsString(index);
    vtkPVArrayInformation* column = history->GetArrayInformation(name, vtkDataObject::ROW);
    const bool is_seen = QString(name).startsWith("VarianceRatio") && column &&
                         history->GetNumberOfRows() > 1 &&
                         column->GetComponentRange(0)[1] > least_seen;
    series.Set(index + 1, is_seen ? "1" : "0");
  }
  chart->getProxy()->UpdateVTKObjects();
}

class Presenter : public QObject {
 public:
  explicit Presenter(pqPipelineSource* filter) : QObject(filter), filter_(filter) {
    pqServerManagerModel* model = pqApplicationCore::instance()->getServerManagerModel();
    // The views that are open when Apply first runs the filter are the user's.
    connect(filter, qOverload<pqPipelineSource*>(&pqPipelineSource::dataUpdated), this, [=] {
      if (!earlier_views_) {
        earlier_views_ = model->findItems<pqView*>();
      }
    });
    // The chart may be painted before Apply is done.
    connect(filter->getOutputPort(history_port), &pqOutputPort::representationAdded, this,
            [this](pqOutputPort* /*port*/, pqDataRepresentation* display) {
              if (!was_applied_ && display->getProxy()->GetProperty("SeriesVisibility")) {
                chart_ = display;
                choose_series();
              }
            });
    connect(filter, &pqProxy::modifiedStateChanged, this, [this] {
      pqUndoStack* stack = pqApplicationCore::instance()->getUndoStack();
      const bool is_replay = stack && (stack->getInUndo() || stack->getInRedo());
      if (filter_->modifiedState() == pqProxy::UNMODIFIED && earlier_views_ && !is_replay) {
        present();
      }
    });
  }

 private:
  void choose_series() {
    plot_seen_ratios(chart_);
    own_series_ = plotted_series(chart_);
  }

  void present() {
    if (!was_applied_) {
      display_ = arrange_views(filter_, *earlier_views_);
      was_applied_ = true;
      if (display_) {
        camera_ = new Camera(display_);
        enlarge_points(display_);
      }
    }
    if (!display_ || !display_->isVisible()) {
      return;
    }
    filter_->updatePipeline();
    if (chart_ && plotted_series(chart_) == own_series_) {
      choose_series();
    }
    pqOutputPort* geometry = filter_->getOutputPort(geometry_port);
    if (geometry->getDataInformation()->GetNumberOfPoints() == 0) {
      return;
    }
    // Any other array is the user's choice, made here or on the input.
    if (color_array(display_->getProxy()) == own_array_) {
      if (const std::string name = telling_array(geometry); name != own_array_) {
        color_by(display_, own_array_ = name);
      }
    }
    if (spread_of(geometry, "OnSeam") > 0 && !std::exchange(had_seams_, true)) {
      add_seams(geometry, display_->getView());
    }
    camera_->face_map();
  }

  pqPipelineSource* filter_;
  std::optional<QList<pqView*>> earlier_views_;
  QPointer<pqDataRepresentation> display_;
  Camera* camera_ = nullptr;
  QPointer<pqDataRepresentation> chart_;
  QStringList own_series_;
  std::string own_array_;
  bool was_applied_ = false;
  bool had_seams_ = false;
};

}  // namespace

void present_on_apply(pqPipelineSource* filter) { new Presenter(filter); }

}  // namespace manifold::client
