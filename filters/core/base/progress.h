#pragma once

#include <functional>
#include <utility>

#include "core/base/errors.h"

namespace manifold {

/// Tells the caller how far a run is. Only the thread that started the run reports.
class Progress {
 public:
  /// Gets the name of the phase and the finished fraction of the run; returns false to abort.
  using Listener = std::function<bool(const char* phase, double fraction)>;

  Progress() = default;
  explicit Progress(Listener listener) : listener_(std::move(listener)) {}

  /// Throws Aborted if the listener asks to stop.
  void report(const char* phase, double fraction) const {
    if (listener_ && !listener_(phase, start_ + fraction * span_)) {
      throw Aborted();
    }
  }

  /// The progress of a stage that fills [from, to] of this one.
  [[nodiscard]] Progress part(double from, double to) const {
    Progress stage = *this;
    stage.start_ = start_ + from * span_;
    stage.span_ = (to - from) * span_;
    return stage;
  }

 private:
  Listener listener_;
  double start_ = 0;
  double span_ = 1;
};

}  // namespace manifold
