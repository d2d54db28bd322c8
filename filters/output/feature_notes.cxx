#include "output/feature_notes.h"

#include <cmath>

namespace manifold::support {
namespace {

std::string dominance(const Solution& solution) {
  const auto& [index, component, share] = *solution.scaling.dominant;
  const NamedArray& array = solution.arrays[index];
  return in_quotes(component_name(array.name, array.width, component)) + " has " +
         std::to_string(std::lround(std::floor(100 * share))) +
         "% of the variance: set Standardize to On if the features differ in their units, and to "
         "Off if they do not.";
}

}  // namespace

std::string feature_notes(const SelectedFeatures& features, const Solution& solution) {
  std::string notes;
  if (!solution.scaling.factors.empty()) {
    notes += " The features were scaled, as their units seem to differ.";
  }
  if (solution.scaling.dominant) {
    notes += " " + dominance(solution);
  }
  if (const Names& names = features.identifiers; !names.empty()) {
    notes +=
        " " + short_list(names) +
        (names.size() == 1 ? " was left out as an identifier." : " were left out as identifiers.");
  }
  return notes;
}

Names scaling_warnings(const Solution& solution) {
  const auto& dominant = solution.scaling.dominant;
  // The components of one array share their unit, as a rule.
  return dominant && solution.arrays[dominant->array].width == 1 ? Names{dominance(solution)}
                                                                 : Names();
}

std::string component_name(const std::string& array, Index width, Index component) {
  if (width == 1) {
    return array;
  }
  return array + "_" + (width <= 3 ? std::string(1, "XYZ"[component]) : std::to_string(component));
}

}  // namespace manifold::support
