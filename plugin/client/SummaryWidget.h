#pragma once

#include <pqPropertyWidget.h>

class vtkSMPropertyGroup;

/// Shows the result's Summary in the Properties panel.
class SummaryWidget : public pqPropertyWidget {
 public:
  SummaryWidget(vtkSMProxy* filter, vtkSMPropertyGroup* group, QWidget* parent);
};
