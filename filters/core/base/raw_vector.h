#pragma once

#include <memory>
#include <vector>

namespace manifold {

/// Leaves new plain items unset.
template <class Item>
struct RawAllocator : std::allocator<Item> {
  // The standard library looks for these names.
  // NOLINTBEGIN(readability-identifier-naming)
  template <class Other>
  struct rebind {
    using other = RawAllocator<Other>;
  };
  // NOLINTEND(readability-identifier-naming)

  template <class Other, class... Arguments>
  void construct(Other* place, Arguments&&... arguments) {
    if constexpr (sizeof...(Arguments) == 0) {
      ::new (static_cast<void*>(place)) Other;
    } else {
      ::new (static_cast<void*>(place)) Other(std::forward<Arguments>(arguments)...);
    }
  }
};

/// For large arrays that all threads fill. The first touch of fresh memory is slow, and a
/// std::vector makes it on one thread, to write zeros.
template <class Item>
using RawVector = std::vector<Item, RawAllocator<Item>>;

}  // namespace manifold
