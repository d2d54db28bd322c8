#pragma once

#include <numeric>
#include <vector>

#include "core/base/matrix.h"

namespace manifold {

template <class Item>
struct Span {
  Item* first;
  Item* last;

  [[nodiscard]] Item* begin() const { return first; }
  [[nodiscard]] Item* end() const { return last; }
  [[nodiscard]] Index size() const { return last - first; }
  Item& operator[](Index index) const { return first[index]; }
};

/// Many short lists in one array: list i is items[starts[i]] up to items[starts[i + 1]].
template <class Item, class Items = std::vector<Item>>
struct Lists {
  std::vector<Index> starts{0};
  Items items;

  [[nodiscard]] Index size() const { return size_of(starts) - 1; }
  Span<const Item> operator[](Index list) const {
    return {items.data() + starts[list], items.data() + starts[list + 1]};
  }
  /// Makes a list of the items appended since the last call.
  void close_list() { starts.push_back(size_of(items)); }
};

/// Sorts items into `count` lists, keeping their order. `produce(add)` is called twice, and calls
/// add(list, item) for the same items both times.
template <class Item, class Produce>
Lists<Item> collect_lists(Index count, const Produce& produce) {
  Lists<Item> lists;
  lists.starts.assign(count + 1, 0);
  produce([&](Index list, const Item& /*item*/) { ++lists.starts[list + 1]; });
  std::partial_sum(lists.starts.begin(), lists.starts.end(), lists.starts.begin());
  lists.items.resize(lists.starts.back());
  std::vector<Index> next(lists.starts.begin(), lists.starts.end() - 1);
  produce([&](Index list, const Item& item) { lists.items[next[list]++] = item; });
  return lists;
}

/// The members of each label, in rising order. Members labelled `no_id` are left out.
inline Lists<Id> members_by_label(const std::vector<Id>& labels) {
  Id count = 0;
  for (const Id label : labels) {
    count = std::max(count, label + 1);
  }
  return collect_lists<Id>(count, [&](const auto& add) {
    for (Id member = 0; member < size_of(labels); ++member) {
      if (labels[member] != no_id) {
        add(labels[member], member);
      }
    }
  });
}

}  // namespace manifold
