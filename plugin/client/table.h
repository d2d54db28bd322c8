#pragma once

class pqPipelineSource;
class pqSpreadSheetView;

namespace manifold::client {

/// Puts PC1, PC2, ... at the left while the sheet shows an Embedding. ParaView sorts by name.
void keep_axes_first(pqSpreadSheetView* sheet);

/// Selects on the filter's Geometry the samples whose rows are selected in its Embedding.
void highlight_selected_rows(pqPipelineSource* filter);

}  // namespace manifold::client
