#include "SummaryWidget.h"

#include <pqApplicationCore.h>
#include <pqPipelineSource.h>
#include <pqServerManagerModel.h>

#include <QHBoxLayout>
#include <QLabel>

#include "proxies.h"

SummaryWidget::SummaryWidget(vtkSMProxy* filter, vtkSMPropertyGroup* /*group*/, QWidget* parent)
    : pqPropertyWidget(filter, parent) {
  auto* label = new QLabel(this);
  label->setObjectName("Summary");
  label->setWordWrap(true);
  label->setTextFormat(Qt::PlainText);
  label->setTextInteractionFlags(Qt::TextSelectableByMouse);
  label->setStyleSheet("font-weight: bold");
  // The panel is often wider than the dock that shows it, which would cut the lines off.
  constexpr int characters_per_line = 36;
  label->setFixedWidth(characters_per_line * label->fontMetrics().averageCharWidth());
  label->hide();
  auto* layout = new QHBoxLayout(this);
  layout->setContentsMargins(0, 0, 0, 0);
  layout->addWidget(label);
  layout->addStretch();

  auto* source =
      pqApplicationCore::instance()->getServerManagerModel()->findItem<pqPipelineSource*>(filter);
  if (!source) {
    return;
  }
  const auto refresh = [=] {
    // A port that no view has shown is still empty.
    vtkPVArrayInformation* summary = nullptr;
    for (const int port : {manifold::client::geometry_port, manifold::client::embedding_port}) {
      if (!summary) {
        summary = source->getOutputPort(port)->getDataInformation()->GetArrayInformation(
            "Summary", vtkDataObject::FIELD);
      }
    }
    const bool has_text = summary && summary->GetNumberOfStringValues() > 0;
    label->setText(has_text ? summary->GetStringValue(0) : "");
    label->setVisible(has_text);
  };
  connect(source, qOverload<pqPipelineSource*>(&pqPipelineSource::dataUpdated), this, refresh);
  if (source->modifiedState() != pqProxy::UNINITIALIZED) {
    refresh();
  }
}
