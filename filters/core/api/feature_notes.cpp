#include "core/api/feature_notes.h"

#include <cmath>

namespace manifold {
namespace {

std::string dominance(const Scaling& scaling, const std::vector<NamedArray>& arrays) {
  const auto& [index, component, share] = *scaling.dominant;
  const NamedArray& array = arrays[index];
  return in_quotes(component_name(array.name, array.width, component)) + " has " +
         std::to_string(std::lround(std::floor(100 * share))) +
         "% of the variance: set Standardize to On if the features differ in their units, and to "
         "Off if they do not.";
}

}  // namespace

std::string feature_notes(const Scaling& scaling, const std::vector<NamedArray>& arrays,
                          const Names& identifiers) {
  std::string notes;
  if (!scaling.factors.empty()) {
    notes += " The features were scaled, as their units seem to differ.";
  }
  if (scaling.dominant) {
    notes += " " + dominance(scaling, arrays);
  }
  if (!identifiers.empty()) {
    notes += " " + short_list(identifiers) +
             (identifiers.size() == 1 ? " was left out as an identifier."
                                      : " were left out as identifiers.");
  }
  return notes;
}

Names scaling_warnings(const Scaling& scaling, const std::vector<NamedArray>& arrays) {
  const auto& dominant = scaling.dominant;
  // The components of one array usually share a unit, so only a separate column gets a warning.
  return dominant && arrays[dominant->array].width == 1 ? Names{dominance(scaling, arrays)}
                                                        : Names();
}

std::string component_name(const std::string& array, Index width, Index component) {
  if (width == 1) {
    return array;
  }
  return array + "_" + (width <= 3 ? std::string(1, "XYZ"[component]) : std::to_string(component));
}

}  // namespace manifold
