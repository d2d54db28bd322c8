#pragma once

#include <QList>

class pqDataRepresentation;
class pqPipelineSource;
class pqView;

namespace manifold::client {

/// Tidies the views that a filter's first Apply has just opened, and activates the one with the
/// Geometry. Returns the Geometry's display, or null if it is in no render view.
/// `earlier` has the views that were there before.
pqDataRepresentation* arrange_views(pqPipelineSource* filter, const QList<pqView*>& earlier);

}  // namespace manifold::client
