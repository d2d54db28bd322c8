#include "table.h"

#include <pqDataRepresentation.h>
#include <pqPipelineSource.h>
#include <pqServer.h>
#include <pqSpreadSheetView.h>
#include <pqSpreadSheetViewModel.h>
#include <pqTimeKeeper.h>
#include <pqUndoStack.h>
#include <vtkAbstractArray.h>
#include <vtkPVDataMover.h>
#include <vtkSMPropertyHelper.h>
#include <vtkSMSelectionHelper.h>
#include <vtkSelectionNode.h>
#include <vtkTable.h>
#include <vtkWeakPointer.h>

#include <QHeaderView>
#include <QTableView>
#include <vector>

#include "proxies.h"

namespace manifold::client {
namespace {

/// The sheet's headings if it shows an Embedding, and otherwise none.
QStringList embedding_headings(pqSpreadSheetView* sheet) {
  pqSpreadSheetViewModel* model = sheet->getViewModel();
  pqDataRepresentation* shown = model->activeRepresentation();
  pqOutputPort* port = shown ? shown->getOutputPortFromInput() : nullptr;
  QStringList headings;
  if (port && port->getPortNumber() == embedding_port && is_embedding(port->getSourceProxy())) {
    for (int column = 0; column < model->columnCount(); ++column) {
      headings << model->headerData(column, Qt::Horizontal).toString();
    }
  }
  return headings;
}

/// A query, or a table that is split over ranks, does not select by SampleId: so fetch the rows.
std::vector<vtkIdType> selected_samples(pqOutputPort* table) {
  vtkSMSourceProxy* rows = table->getSourceProxy()->GetSelectionOutput(embedding_port);
  rows->UpdatePipeline(table->getServer()->getTimeKeeper()->getTime());
  const auto proxy = new_proxy(table, "misc", "DataMover");
  vtkSMPropertyHelper(proxy, "Producer").Set(rows);
  proxy->UpdateVTKObjects();
  proxy->InvokeCommand("Execute");
  auto* mover = vtkPVDataMover::SafeDownCast(proxy->GetClientSideObject());
  std::vector<vtkIdType> samples;
  for (unsigned int rank = 0; rank < mover->GetNumberOfDataSets(); ++rank) {
    auto* part = vtkTable::SafeDownCast(mover->GetDataSetAtIndex(rank));
    vtkAbstractArray* ids = part ? part->GetColumnByName("SampleId") : nullptr;
    for (vtkIdType row = 0; ids && row < ids->GetNumberOfTuples(); ++row) {
      samples.push_back(ids->GetVariantValue(row).ToLongLong());
    }
  }
  return samples;
}

/// By value, which also finds a sample's copies along a seam.
void select_samples(pqOutputPort* geometry, const std::vector<vtkIdType>& samples) {
  constexpr vtkIdType any_rank = -1;
  std::vector<vtkIdType> values;
  for (const vtkIdType sample : samples) {
    values.insert(values.end(), {any_rank, sample});
  }
  const auto source = new_proxy(geometry, "sources", "ValueSelectionSource");
  vtkSMPropertyHelper(source, "FieldType").Set(vtkSelectionNode::POINT);
  vtkSMPropertyHelper(source, "ArrayName").Set("SampleId");
  vtkSMPropertyHelper(source, "Values").Set(values.data(), values.size());
  source->UpdateVTKObjects();
  const auto selection =
      vtk::TakeSmartPointer(vtkSMSelectionHelper::NewAppendSelectionsFromSelectionSource(
          vtkSMSourceProxy::SafeDownCast(source)));
  geometry->setSelectionInput(vtkSMSourceProxy::SafeDownCast(selection), 0);
}

}  // namespace

void keep_axes_first(pqSpreadSheetView* sheet) {
  QObject::connect(sheet, &pqView::endRender, sheet, [sheet, ordered = QStringList()]() mutable {
    const QStringList headings = embedding_headings(sheet);
    auto* table = sheet->widget()->findChild<QTableView*>();
    // The user may drag the columns of a table that has been put in order.
    if (!table || headings == ordered) {
      return;
    }
    ordered = headings;
    QHeaderView* header = table->horizontalHeader();
    for (int column = 0; column < header->count(); ++column) {
      header->moveSection(header->visualIndex(column), column);
    }
    const int row_id = headings.indexOf("Row ID");
    for (int axis = 1; headings.contains(QString("PC%1").arg(axis)); ++axis) {
      const int column = headings.indexOf(QString("PC%1").arg(axis));
      header->moveSection(header->visualIndex(column), row_id + axis);
    }
  });
}

void highlight_selected_rows(pqPipelineSource* filter) {
  const auto mirror = [filter, made = vtkWeakPointer<vtkSMProxy>()](pqOutputPort* port) mutable {
    if (port->getPortNumber() != embedding_port) {
      return;
    }
    const pqScopedUndoExclude is_no_step_to_undo;
    pqOutputPort* geometry = filter->getOutputPort(geometry_port);
    const auto samples =
        port->getSelectionInput() ? selected_samples(port) : std::vector<vtkIdType>();
    if (!samples.empty()) {
      select_samples(geometry, samples);
      made = geometry->getSelectionInput();
    } else if (made && made == geometry->getSelectionInput()) {
      filter->getSourceProxy()->CleanSelectionInputs(geometry_port);
    }
    geometry->renderAllViews();
  };
  QObject::connect(filter, &pqPipelineSource::selectionChanged, filter, mirror);
}

}  // namespace manifold::client
