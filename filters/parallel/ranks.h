#pragma once

#include <functional>
#include <numeric>
#include <vector>

#include "arrays/names.h"
#include "core/base/matrix.h"

// Talk between the processes of a parallel run. Except for the first two, every function here is
// collective: all ranks call it, in the same order. All of them work in a serial run too.
namespace manifold::support::ranks {

int count();
int own();

/// The `amount` of each rank.
std::vector<Index> gather(Index amount);

/// Fills `all` with the bytes of all ranks, one after another. `sizes` has their numbers.
void gather_bytes(const void* bytes, const std::vector<Index>& sizes, void* all);

/// The values of all ranks, one after another.
template <class Value>
std::vector<Value> concatenate(const std::vector<Value>& values) {
  const std::vector<Index> sizes = gather(size_of(values) * sizeof(Value));
  std::vector<Value> all(std::accumulate(sizes.begin(), sizes.end(), Index{0}) / sizeof(Value));
  gather_bytes(values.data(), sizes, all.data());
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

/// The ranks on this machine, which share its memory.
int on_machine();

/// Those of them that may run on the same cores as this one.
int on_cores();

/// Runs `work`, which is not collective. If it throws on one rank, this throws on all, so that
/// none is left waiting in a later exchange.
void agree_on_failure(const std::function<void()>& work);

}  // namespace manifold::support::ranks
