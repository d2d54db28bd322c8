#pragma once

#include "core/base/names.h"
#include "core/data/scaling.h"

// What the user is told about the choice and the scaling of the features.
namespace manifold {

/// Sentences for the summary, each after a space; none if there is nothing to tell.
std::string feature_notes(const Scaling& scaling, const std::vector<NamedArray>& arrays,
                          const Names& identifiers);

/// Names a column that dominates others whose unit it may not share.
Names scaling_warnings(const Scaling& scaling, const std::vector<NamedArray>& arrays);

/// As ParaView names it: "Velocity_X", or "Spectrum_17".
std::string component_name(const std::string& array, Index width, Index component);

}  // namespace manifold
