#pragma once

#include <string>

namespace manifold {

/// The text as UTF-8 without a byte order mark. An empty `encoding` is detected.
/// Throws InputError if the bytes are no text in that encoding.
std::string to_utf8(std::string bytes, std::string encoding);

}  // namespace manifold
