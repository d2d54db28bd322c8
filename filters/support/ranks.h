#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "core/base/matrix.h"
#include "support/names.h"

class vtkAbstractArray;

// Talk between the processes of a parallel run. Except for the first two, every function here is
// collective: all ranks call it, in the same order. All of them work in a serial run too.
namespace manifold::support::ranks {

int count();
int own();

void broadcast(void* bytes, std::size_t size, int root);

/// `numbers` is contiguous in memory, and has the same type and size on every rank.
void broadcast(vtkAbstractArray* numbers, int root);

/// Overwrites `values` with those of `root`.
template <class Value>
void broadcast(std::vector<Value>& values, int root) {
  std::size_t size = values.size();
  broadcast(&size, sizeof(size), root);
  values.resize(size);
  broadcast(values.data(), size * sizeof(Value), root);
}

/// The values of each rank.
template <class Value>
std::vector<std::vector<Value>> gather(const std::vector<Value>& values) {
  std::vector<std::vector<Value>> gathered(count());
  gathered[own()] = values;
  for (int root = 0; root < count(); ++root) {
    broadcast(gathered[root], root);
  }
  return gathered;
}

/// The values of all ranks, one after another.
template <class Value>
std::vector<Value> concatenate(const std::vector<Value>& values) {
  std::vector<Value> all;
  for (const std::vector<Value>& part : gather(values)) {
    all.insert(all.end(), part.begin(), part.end());
  }
  return all;
}

Names concatenate(const Names& names);

/// The names that are in every list of every rank, in the order of the first list.
/// No list may hold a name twice.
Names common(const std::vector<Names>& lists);

struct Share {
  Index before;  ///< The sum over the lower ranks.
  Index total;
};

Share share(Index amount);

inline bool any(bool condition) { return share(condition ? 1 : 0).total > 0; }

/// Runs `work`, which is not collective. If it throws on one rank, this throws on all, so that
/// none is left waiting in a later exchange.
void agree_on_failure(const std::function<void()>& work);

}  // namespace manifold::support::ranks
