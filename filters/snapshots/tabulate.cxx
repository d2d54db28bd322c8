#include "snapshots/tabulate.h"

#include <vtkIntArray.h>
#include <vtkTable.h>

#include <sstream>

#include "core/base/subset.h"
#include "parallel/ranks.h"
#include "snapshots/columns.h"
#include "snapshots/run_labels.h"

namespace manifold::snapshots {
namespace {

using namespace support;

Array index_labels(const std::vector<int>& indices) {
  return to_array<vtkIntArray>(index_column, as_column(indices));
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

/// The blocks of each source. Collective.
std::vector<std::vector<BlockValues>> collect_all(vtkDataObject* input, const Sources& sources) {
  std::vector<std::vector<BlockValues>> all;
  all.reserve(sources.arrays.size());
  for (const SourceArray& source : sources.arrays) {
    all.push_back(BlockCollector(source).collect(input));
  }
  return all;
}

Index slices_of(const BlockValues& stack, const SourceArray& source) {
  if (!stack.dimensions) {
    throw InputError("Slices need one image or structured grid with the array " +
                     in_quotes(source.name) + ".");
  }
  return (*stack.dimensions)[2];
}

}  // namespace

Names tabulate_time_steps(const std::vector<double>& times,
                          const std::function<vtkDataObject*(double)>& input_at,
                          const std::function<Sources(vtkDataObject*)>& choose,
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
  const Sources sources = choose(first);
  std::vector<BlockCollector> collectors(sources.arrays.begin(), sources.arrays.end());
  SnapshotColumns columns(sources, size_of(times));
  // VTK's readers repeat the time under this name.
  RunLabels runs({"TimeValue"});
  const std::vector<int> steps = all_ids(size_of(times));
  for (const int step : steps) {
    vtkDataObject* input = step == 0 ? first : read(step);
    for (std::size_t source = 0; source < collectors.size(); ++source) {
      const BlockValues snapshot = concatenated(collectors[source].collect(input));
      on_first_rank([&] {
        columns.add(source, [&](SnapshotRows& rows) { rows.add(snapshot, label(step)); });
      });
    }
    runs.add(step, input->GetFieldData());
    for (const Leaf& leaf : checked_leaves(input)) {
      runs.add(step, leaf.data->GetFieldData());
    }
  }
  const Arrays run_labels = runs.columns(steps);
  Names warnings;
  on_first_rank([&] {
    warnings = columns.fill({index_labels(steps), to_array(time_column, as_column(times))},
                            run_labels, table);
  });
  return warnings;
}

Names tabulate_blocks(vtkDataObject* input, const Sources& sources, vtkTable* table) {
  const auto blocks = collect_all(input, sources);
  std::vector<int> indices;
  Names names;
  for (const BlockValues& block : blocks.front()) {
    indices.push_back(block.index);
    names.push_back(block.name);
  }
  RunLabels runs({});
  const std::vector<Leaf> leaves = checked_leaves(input);
  const std::vector<BlockName> homes = blocks_of(input, leaves);
  for (std::size_t leaf = 0; leaf < leaves.size(); ++leaf) {
    runs.add(homes[leaf].index, leaves[leaf].data->GetFieldData());
  }
  const Arrays run_labels = runs.columns(indices);
  Names warnings;
  on_first_rank([&] {
    SnapshotColumns columns(sources, size_of(indices));
    for (std::size_t source = 0; source < blocks.size(); ++source) {
      for (const BlockValues& block : blocks[source]) {
        const std::string label = "block " + std::to_string(block.index) +
                                  (block.name.empty() ? "" : " (" + in_quotes(block.name) + ")");
        columns.add(source, [&](SnapshotRows& rows) { rows.add(block, label); });
      }
    }
    warnings =
        columns.fill({index_labels(indices), to_text_array("Name", names)}, run_labels, table);
  });
  return warnings;
}

Names tabulate_slices(vtkDataObject* input, const Sources& sources, vtkTable* table) {
  const auto blocks = collect_all(input, sources);
  Names warnings;
  on_first_rank([&] {
    const Index slices = slices_of(concatenated(blocks.front()), sources.arrays.front());
    SnapshotColumns columns(sources, slices);
    for (std::size_t source = 0; source < blocks.size(); ++source) {
      const BlockValues stack = concatenated(blocks[source]);
      columns.add(source, [&](SnapshotRows& rows) {
        if (slices_of(stack, rows.source()) != slices) {
          throw InputError("Points and cells form different numbers of slices.");
        }
        rows.add_slices(stack);
      });
    }
    warnings = columns.fill({index_labels(all_ids(slices))}, {}, table);
  });
  return warnings;
}

}  // namespace manifold::snapshots
