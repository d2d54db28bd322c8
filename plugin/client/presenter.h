#pragma once

class pqPipelineSource;

namespace manifold::client {

/// Sets up the views, colours, seams and camera at the filter's first Apply. Later ones renew only
/// what the user has left alone.
void present_on_apply(pqPipelineSource* filter);

}  // namespace manifold::client
