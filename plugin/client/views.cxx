#include "views.h"

#include <pqActiveObjects.h>
#include <pqApplicationCore.h>
#include <pqDataRepresentation.h>
#include <pqObjectBuilder.h>
#include <pqPipelineSource.h>
#include <pqRenderView.h>
#include <pqServerManagerModel.h>
#include <vtkChart.h>
#include <vtkChartLegend.h>
#include <vtkPVXYChartView.h>
#include <vtkSMParaViewPipelineControllerWithRendering.h>
#include <vtkSMViewLayoutProxy.h>
#include <vtkSMViewProxy.h>

#include <QMap>
#include <algorithm>

#include "proxies.h"

namespace manifold::client {
namespace {

using Controller = vtkSMParaViewPipelineControllerWithRendering;
using Layout = vtkSMViewLayoutProxy;

Layout* layout_of(pqView* view) { return Layout::FindLayout(view->getViewProxy()); }

/// A spreadsheet does not survive a move to another cell, so views are closed and opened again.
void close(pqView* view) {
  if (Layout* layout = layout_of(view)) {
    layout->Collapse(layout->RemoveView(view->getViewProxy()));
  }
  pqApplicationCore::instance()->getObjectBuilder()->destroy(view);
}

pqView* show_in(pqView* view, pqOutputPort* port) {
  vtkNew<Controller>()->Show(port->getSourceProxy(), port->getPortNumber(), view->getViewProxy());
  return view;
}

pqView* find_empty(const QList<pqView*>& views, const QString& type, Layout* layout) {
  const auto found = std::find_if(views.begin(), views.end(), [&](pqView* view) {
    return view->getViewType() == type && layout_of(view) == layout &&
           view->getNumberOfVisibleDataRepresentations() == 0;
  });
  return found == views.end() ? nullptr : *found;
}

Layout* new_tab(pqOutputPort* port) {
  const auto layout = new_proxy(port, "misc", "ViewLayout");
  vtkNew<Controller> controller;
  controller->InitializeProxy(layout);
  controller->RegisterLayoutProxy(layout, qUtf8Printable(port->getSource()->getSMName()));
  return Layout::SafeDownCast(layout);
}

/// No property of the view does this.
void put_legend_beside_plot(pqView* view) {
  if (auto* chart = vtkPVXYChartView::SafeDownCast(view->getProxy()->GetClientSideObject())) {
    chart->GetChart()->GetLegend()->SetInline(false);
  }
}

/// Opens a view that shares the room of `neighbor`, unless that would leave a map too little.
pqView* open_beside(pqView* neighbor, const QString& type, pqOutputPort* port) {
  constexpr double share_of_map = 0.62;
  Layout* layout = layout_of(neighbor);
  int cell = layout->GetViewLocation(neighbor->getViewProxy());
  if (qobject_cast<pqRenderView*>(neighbor)) {
    if (layout->GetViews().size() == 1) {
      // The map keeps the full width, as its long side lies along x.
      cell = layout->SplitVertical(cell, share_of_map) + 1;
    } else {
      layout = new_tab(port);
      cell = 0;
    }
  }
  pqView* view =
      pqApplicationCore::instance()->getObjectBuilder()->createView(type, port->getServer());
  layout->AssignViewToAnyCell(view->getViewProxy(), cell);
  put_legend_beside_plot(view);
  return view;
}

}  // namespace

pqDataRepresentation* arrange_views(pqPipelineSource* filter, const QList<pqView*>& earlier) {
  pqOutputPort* geometry = filter->getOutputPort(geometry_port);
  pqView* map = qobject_cast<pqRenderView*>(geometry->getViews().value(0));
  Layout* layout = map ? layout_of(map) : nullptr;
  if (!layout) {
    return nullptr;
  }
  if (pqView* empty = find_empty(earlier, map->getViewType(), layout);
      empty && !earlier.contains(map)) {
    close(map);
    map = show_in(empty, geometry);
  }

  QMap<int, QString> closed_types;
  for (const int index : {history_port, embedding_port}) {
    pqView* view = filter->getOutputPort(index)->getViews().value(0);
    if (view && !earlier.contains(view)) {
      closed_types[index] = view->getViewType();
      close(view);
    }
  }
  pqView* neighbor = map;
  for (const int index : {embedding_port, history_port}) {
    pqOutputPort* port = filter->getOutputPort(index);
    if (closed_types.contains(index)) {
      pqView* empty = find_empty(earlier, closed_types[index], layout);
      show_in(empty ? empty : open_beside(neighbor, closed_types[index], port), port);
    }
    neighbor = port->getViews().value(0, neighbor);
  }
  pqActiveObjects::instance().setActiveView(map);
  return geometry->getRepresentation(map);
}

}  // namespace manifold::client
