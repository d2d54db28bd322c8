#pragma once

#include <string>

namespace manifold {

/// The `chosen` delimiter; if that is 0, the one that a first line such as sep=; names, else the
/// one under which the text reads best as a table. Empties such a line, and turns tabs into spaces
/// if spaces delimit.
char settle_delimiter(std::string& text, char chosen);

}  // namespace manifold
