#pragma once

#include <string>

#include "solve/solution.h"

// What the user is told about the choice and the scaling of the features.
namespace manifold::support {

/// Sentences for the summary, each after a space; none if there is nothing to tell.
std::string feature_notes(const SelectedFeatures& features, const Solution& solution);

/// Names a column that dominates others whose unit it may not share.
Names scaling_warnings(const Solution& solution);

/// As ParaView names it: "Velocity_X", or "Spectrum_17".
std::string component_name(const std::string& array, Index width, Index component);

}  // namespace manifold::support
