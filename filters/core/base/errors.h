#pragma once

#include <stdexcept>

namespace manifold {

/// The input or the options cannot be used. The text is shown to the user and names the cause.
struct InputError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Valid input for which no trustworthy result was reached.
struct SolverError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// The caller asked to stop.
struct Aborted : std::exception {};

}  // namespace manifold
