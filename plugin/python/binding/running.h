#pragma once

#include <pybind11/pybind11.h>
#include <tbb/task_arena.h>

#include <chrono>

#include "core/base/progress.h"

namespace manifold::binding {

/// Calls work(progress) on `threads` threads, while other Python threads run. An exception of a
/// signal handler, such as that of Ctrl-C, stops it.
template <class Work>
void run_released(int threads, const Work& work) {
  using Clock = std::chrono::steady_clock;
  // A busy Python thread hands over the interpreter only after 5 ms.
  static constexpr std::chrono::milliseconds pause(50);
  Clock::time_point next_look = Clock::now() + pause;
  const Progress progress([&](const char* /*phase*/, double /*fraction*/) {
    if (Clock::now() < next_look) {
      return true;
    }
    const pybind11::gil_scoped_acquire interpreter;
    next_look = Clock::now() + pause;
    return PyErr_CheckSignals() == 0;
  });
  try {
    const pybind11::gil_scoped_release release;
    tbb::task_arena(std::min(threads, tbb::this_task_arena::max_concurrency())).execute([&] {
      work(progress);
    });
  } catch (const Aborted&) {
    throw pybind11::error_already_set();
  }
}

}  // namespace manifold::binding
