#include "snapshots/tabulate.h"

#include <vtkIntArray.h>
#include <vtkTable.h>

#include <sstream>

#include "parallel/ranks.h"
#include "snapshots/rows.h"

namespace manifold::snapshots {
namespace {

using namespace support;

constexpr const char* index_column = "Index";

Array count_up(Index rows) {
  return to_array<vtkIntArray>(index_column,
                               Eigen::VectorXi::LinSpaced(rows, 0, static_cast<int>(rows) - 1));
}

/// Only the first rank has the values, but all must learn of a fault in them.
void on_first_rank(const std::function<void()>& work) {
  ranks::agree_on_failure([&] {
    if (ranks::own() == 0) {
      work();
    }
  });
}

/// The blocks that have the array, as one snapshot.
BlockValues concatenated(const std::vector<BlockValues>& blocks) {
  BlockValues all;
  for (const BlockValues& block : blocks) {
    if (!block.parts.empty()) {
      all.dimensions = all.parts.empty() ? block.dimensions : std::nullopt;
      all.parts.insert(all.parts.end(), block.parts.begin(), block.parts.end());
    }
  }
  return all;
}

Names finish(const SnapshotRows& rows, const Arrays& labels, const SourceArray& source,
             vtkTable* table) {
  rows.fill(labels, table);
  if (table->GetNumberOfRows() == 1) {
    return {"The input has only one time step, block or slice, so the table has one row."};
  }
  if (rows.all_equal()) {
    return {in_quotes(source.name) + " is the same in every snapshot. Choose another Array" +
            (source.place == SourceArray::Place::coordinates ? "." : ", or Use Coordinates.")};
  }
  return {};
}

}  // namespace

Names tabulate_time_steps(const std::vector<double>& times,
                          const std::function<vtkDataObject*(double)>& input_at,
                          const std::function<SourceArray(vtkDataObject*)>& choose,
                          const Progress& progress, vtkTable* table) {
  const auto label = [&](Index step) {
    std::ostringstream text;
    text << "time step " << step << " (time " << times[step] << ")";
    return text.str();
  };
  const auto read = [&](Index step) {
    ranks::agree_on_failure([&] {
      progress.report("Reading time steps",
                      static_cast<double>(step) / static_cast<double>(times.size()));
    });
    vtkDataObject* input = input_at(times[step]);
    if (!input) {
      throw InputError("The input failed at " + label(step) + ".");
    }
    return input;
  };
  vtkDataObject* first = read(0);
  const SourceArray source = choose(first);
  BlockCollector collector(source);
  SnapshotRows rows(source, size_of(times));
  for (Index step = 0; step < size_of(times); ++step) {
    const std::vector<BlockValues> blocks = collector.collect(step == 0 ? first : read(step));
    on_first_rank([&] { rows.add(concatenated(blocks), label(step)); });
  }
  Names warnings;
  on_first_rank([&] {
    warnings =
        finish(rows, {count_up(size_of(times)), to_array("Time", as_column(times))}, source, table);
  });
  return warnings;
}

Names tabulate_blocks(vtkDataObject* input, const SourceArray& source, vtkTable* table) {
  const std::vector<BlockValues> blocks = BlockCollector(source).collect(input);
  Names warnings;
  on_first_rank([&] {
    SnapshotRows rows(source, size_of(blocks));
    std::vector<int> indices;
    Names names;
    for (const BlockValues& block : blocks) {
      rows.add(block, "block " + std::to_string(block.index) +
                          (block.name.empty() ? "" : " (" + in_quotes(block.name) + ")"));
      indices.push_back(block.index);
      names.push_back(block.name);
    }
    warnings = finish(
        rows,
        {to_array<vtkIntArray>(index_column, as_column(indices)), to_text_array("Name", names)},
        source, table);
  });
  return warnings;
}

Names tabulate_slices(vtkDataObject* input, const SourceArray& source, vtkTable* table) {
  const BlockValues stack = concatenated(BlockCollector(source).collect(input));
  Names warnings;
  on_first_rank([&] {
    if (!stack.dimensions) {
      throw InputError("Slices need one image or structured grid with the array " +
                       in_quotes(source.name) + ".");
    }
    const Index slices = (*stack.dimensions)[2];
    SnapshotRows rows(source, slices);
    rows.add_slices(stack);
    warnings = finish(rows, {count_up(slices)}, source, table);
  });
  return warnings;
}

}  // namespace manifold::snapshots
