#include "ClientStart.h"

#include <pqApplicationCore.h>
#include <pqObjectBuilder.h>
#include <pqPipelineSource.h>
#include <pqServerManagerModel.h>
#include <pqSpreadSheetView.h>

#include "presenter.h"
#include "proxies.h"
#include "table.h"

namespace client = manifold::client;

void ClientStart::startup() {
  pqApplicationCore* core = pqApplicationCore::instance();
  // Only the menus use the builder, so states and scripts keep the views that they set up.
  connect(core->getObjectBuilder(), &pqObjectBuilder::filterCreated, this,
          [](pqPipelineSource* filter) {
            if (client::is_embedding(filter->getProxy())) {
              client::present_on_apply(filter);
            }
          });

  pqServerManagerModel* model = core->getServerManagerModel();
  connect(model, &pqServerManagerModel::sourceAdded, this, [](pqPipelineSource* source) {
    if (client::is_embedding(source->getProxy())) {
      client::highlight_selected_rows(source);
    }
  });
  const auto watch = [](pqView* view) {
    if (auto* sheet = qobject_cast<pqSpreadSheetView*>(view)) {
      client::keep_axes_first(sheet);
    }
  };
  connect(model, &pqServerManagerModel::viewAdded, this, watch);
  for (pqView* view : model->findItems<pqView*>()) {
    watch(view);
  }
}
