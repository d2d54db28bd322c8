#include "input/exchange.h"

#include <tbb/parallel_sort.h>

#include <string_view>

#include "core/base/memory.h"
#include "core/base/parallel.h"
#include "core/data/normalization.h"
#include "parallel/ranks.h"

namespace manifold::support {
namespace {

struct ArrayShape {
  int type;
  int width;
  Index rows;
  bool starts_block;
};

Span<char> bytes_of(vtkAbstractArray* numbers) {
  auto* first = static_cast<char*>(numbers->GetVoidPointer(0));
  return {first, first + numbers->GetNumberOfValues() * numbers->GetDataTypeSize()};
}

void gather_lists(Lists<Id>& lists, Id first_row) {
  const Index first_item = ranks::share(size_of(lists.items)).before;
  lists.items = gather_rows(std::move(lists.items), first_row);
  std::vector<Index> ends(lists.starts.begin() + 1, lists.starts.end());
  for (Index& end : ends) {
    end += first_item;
  }
  lists.starts = ranks::concatenate(ends);
  lists.starts.insert(lists.starts.begin(), 0);
}

}  // namespace

std::vector<Block> gather_blocks(const std::vector<Block>& blocks) {
  if (ranks::count() == 1) {
    return blocks;
  }
  std::vector<ArrayShape> shapes;
  std::vector<char> bytes;
  for (const Block& block : blocks) {
    for (const Array& array : block) {
      shapes.push_back({array->GetDataType(), array->GetNumberOfComponents(),
                        array->GetNumberOfTuples(), &array == &block.front()});
      bytes.insert(bytes.end(), bytes_of(array).begin(), bytes_of(array).end());
    }
  }
  const auto copies = static_cast<double>(2 * ranks::on_machine());
  const auto total = static_cast<double>(ranks::share(size_of(bytes)).total);
  ranks::agree_on_failure([&] {
    require_memory(copies * total, "Giving the data to every rank",
                   "Use fewer ranks on each machine.");
  });
  bytes = ranks::concatenate(bytes);
  std::vector<Block> all;
  const char* next = bytes.data();
  for (const ArrayShape& shape : ranks::concatenate(shapes)) {
    if (shape.starts_block) {
      all.emplace_back();
    }
    const Span<char> values =
        bytes_of(all.back().emplace_back(new_array(shape.type, nullptr, shape.width, shape.rows)));
    std::copy_n(std::exchange(next, next + values.size()), values.size(), values.begin());
  }
  return all;
}

std::vector<Id> gather_rows(std::vector<Id> rows, Index first_row) {
  for (Id& row : rows) {
    row += static_cast<Id>(first_row);
  }
  return ranks::concatenate(rows);
}

Cells gather_cells(Cells cells, Index first_row) {
  const auto shift = static_cast<Id>(first_row);
  gather_lists(cells.polygons, shift);
  gather_lists(cells.solids, shift);
  gather_lists(cells.skin, shift);
  for (Link& segment : cells.segments) {
    segment = {segment[0] + shift, segment[1] + shift};
  }
  cells.segments = ranks::concatenate(cells.segments);
  cells.is_textured = ranks::any(cells.is_textured);
  return cells;
}

std::vector<vtkIdType> choose_by_value(const Features& features, Index count) {
  // The hash of a row's values, and the row.
  using Entry = std::pair<std::size_t, vtkIdType>;
  const auto keep_lowest = [count](std::vector<Entry>& entries) {
    tbb::parallel_sort(entries);
    const auto is_same = [](const Entry& one, const Entry& other) {
      return one.first == other.first;
    };
    const auto distinct = std::unique(entries.begin(), entries.end(), is_same) - entries.begin();
    entries.resize(std::min<Index>(count, distinct));
  };
  std::vector<Entry> own;
  ranks::agree_on_failure([&] {
    const std::vector<Id> finite = finite_rows(features);
    own.resize(finite.size());
    parallel_blocks(size_of(own), light_block, [&](Index begin, Index end) {
      Vector values(features.width());
      const std::string_view bytes(reinterpret_cast<const char*>(values.data()),
                                   values.size() * sizeof(double));
      for (Index index = begin; index < end; ++index) {
        features.read({finite[index], 1, 0, features.width()}, values.data());
        own[index] = {std::hash<std::string_view>{}(bytes), finite[index]};
      }
    });
    keep_lowest(own);
  });
  std::vector<Entry> all = ranks::concatenate(own);
  keep_lowest(all);
  std::vector<vtkIdType> rows;
  for (const auto& [hash, row] : own) {
    if (hash <= all.back().first) {
      rows.push_back(row);
    }
  }
  std::sort(rows.begin(), rows.end());
  return rows;
}

std::vector<Block> pick_rows(const std::vector<Block>& blocks, const std::vector<vtkIdType>& rows) {
  std::vector<Block> picked;
  auto next = rows.begin();
  vtkIdType first_row = 0;
  for (const Block& block : blocks) {
    const vtkIdType end_row = first_row + block.front()->GetNumberOfTuples();
    std::vector<vtkIdType> within;
    for (; next != rows.end() && *next < end_row; ++next) {
      within.push_back(*next - first_row);
    }
    first_row = end_row;
    picked.emplace_back();
    for (const Array& array : block) {
      picked.back().push_back(pick_rows(array, within));
    }
  }
  return picked;
}

}  // namespace manifold::support
