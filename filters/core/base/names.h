#pragma once

#include <algorithm>
#include <string>
#include <vector>

namespace manifold {

using Names = std::vector<std::string>;

inline bool contains(const Names& names, const std::string& name) {
  return std::find(names.begin(), names.end(), name) != names.end();
}

inline std::string in_quotes(const std::string& name) { return '"' + name + '"'; }

/// The first few names in quotes, and the number of the others.
inline std::string short_list(const Names& names) {
  constexpr std::size_t most_listed = 8;
  std::string list;
  for (std::size_t index = 0; index < std::min(names.size(), most_listed); ++index) {
    list += (index > 0 ? ", " : "") + in_quotes(names[index]);
  }
  if (names.size() > most_listed) {
    list += " and " + std::to_string(names.size() - most_listed) + " more";
  }
  return list;
}

}  // namespace manifold
