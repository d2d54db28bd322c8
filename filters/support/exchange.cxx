#include "support/exchange.h"

#include <limits>
#include <string_view>

#include "core/base/parallel.h"
#include "support/ranks.h"

namespace manifold::support {
namespace {

struct ArrayShape {
  int type;
  int width;
  Index rows;
  bool starts_block;
};

std::vector<ArrayShape> shapes_of(const std::vector<Block>& blocks) {
  std::vector<ArrayShape> shapes;
  for (const Block& block : blocks) {
    for (const Array& array : block) {
      shapes.push_back({array->GetDataType(), array->GetNumberOfComponents(),
                        array->GetNumberOfTuples(), &array == &block.front()});
    }
  }
  return shapes;
}

std::vector<Block> allocate(const std::vector<ArrayShape>& shapes) {
  std::vector<Block> blocks;
  for (const ArrayShape& shape : shapes) {
    if (shape.starts_block) {
      blocks.emplace_back();
    }
    blocks.back().push_back(new_array(shape.type, nullptr, shape.width, shape.rows));
  }
  return blocks;
}

void gather_lists(Lists<Id>& lists, Id first_row) {
  const Index first_item = ranks::share(size_of(lists.items)).before;
  for (Id& item : lists.items) {
    item += first_row;
  }
  lists.items = ranks::concatenate(lists.items);
  std::vector<Index> ends(lists.starts.begin() + 1, lists.starts.end());
  for (Index& end : ends) {
    end += first_item;
  }
  lists.starts = ranks::concatenate(ends);
  lists.starts.insert(lists.starts.begin(), 0);
}

}  // namespace

std::vector<Block> gather_blocks(const std::vector<Block>& blocks) {
  const auto shapes = ranks::gather(shapes_of(blocks));
  std::vector<std::vector<Block>> of_rank;
  ranks::agree_on_failure([&] {
    for (int root = 0; root < ranks::count(); ++root) {
      of_rank.push_back(root == ranks::own() ? blocks : allocate(shapes[root]));
    }
  });
  std::vector<Block> all;
  for (int root = 0; root < ranks::count(); ++root) {
    for (const Block& block : of_rank[root]) {
      for (const Array& array : block) {
        ranks::broadcast(array, root);
      }
      all.push_back(block);
    }
  }
  return all;
}

Cells gather_cells(Cells cells, Index first_row) {
  const auto shift = static_cast<Id>(first_row);
  gather_lists(cells.polygons, shift);
  gather_lists(cells.solids, shift);
  for (Link& segment : cells.segments) {
    segment = {segment[0] + shift, segment[1] + shift};
  }
  cells.segments = ranks::concatenate(cells.segments);
  return cells;
}

std::vector<vtkIdType> choose_by_value(const Features& features, double share) {
  const double limit = share * static_cast<double>(std::numeric_limits<std::size_t>::max());
  std::vector<char> is_chosen(features.rows());
  parallel_blocks(features.rows(), light_block, [&](Index begin, Index end) {
    Vector values(features.width());
    const std::string_view bytes(reinterpret_cast<const char*>(values.data()),
                                 values.size() * sizeof(double));
    for (Index row = begin; row < end; ++row) {
      features.read({row, 1, 0, features.width()}, values.data());
      is_chosen[row] =
          !values.allFinite() || static_cast<double>(std::hash<std::string_view>{}(bytes)) < limit;
    }
  });
  std::vector<vtkIdType> rows;
  for (Index row = 0; row < features.rows(); ++row) {
    if (is_chosen[row]) {
      rows.push_back(row);
    }
  }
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
