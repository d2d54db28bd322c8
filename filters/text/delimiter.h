#pragma once

#include <string_view>

namespace manifold {

/// The delimiter under which the start of the text reads best as a table: tab, semicolon, comma,
/// bar or space. Lines end in '\n'.
char find_delimiter(std::string_view text);

}  // namespace manifold
