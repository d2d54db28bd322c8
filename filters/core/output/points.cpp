#include "core/output/points.h"

#include <memory>
#include <string>
#include <utility>

#include "core/base/lists.h"
#include "core/base/subset.h"

namespace manifold {
namespace {

std::vector<NeighborEdge> between_points(const std::vector<NeighborEdge>& edges,
                                         const std::vector<Id>& sample_of_point, Index samples) {
  const std::vector<Id> first_point = first_rows(sample_of_point, samples);
  std::vector<NeighborEdge> renamed;
  renamed.reserve(edges.size());
  for (const NeighborEdge& edge : edges) {
    const Link ends{first_point[edge.ends[0]], first_point[edge.ends[1]]};
    if (ends[0] != no_id && ends[1] != no_id) {
      renamed.push_back({ends, edge.degree});
    }
  }
  return renamed;
}

}  // namespace

Embedding select_points(Embedding of_samples, std::vector<Id> sample_of_point, Index rows) {
  const auto chosen = std::make_shared<const std::vector<Id>>(std::move(sample_of_point));
  const Span<const Id> of_rows{chosen->data(), chosen->data() + rows};
  Embedding result = std::move(of_samples);
  const Index samples = result.coordinates.rows();
  result.coordinates = rows_of(result.coordinates, of_rows);
  result.strain = rows_of(result.strain, of_rows);
  std::vector<Id> components(rows);
  parallel_each(rows, [&](Index row) {
    components[row] = of_rows[row] == no_id ? no_id : result.components[of_rows[row]];
  });
  result.components = std::move(components);
  result.frame = [chosen, source = std::move(result.frame)](Index iteration) {
    const Frame frame = source(iteration);
    return Frame{rows_of(frame.positions, *chosen), rows_of(frame.field, *chosen),
                 rows_of(frame.strain, *chosen)};
  };
  result.edges = [chosen, samples, source = std::move(result.edges)] {
    return between_points(source(), *chosen, samples);
  };
  return result;
}

void shift_frames(Embedding& embedding, Matrix at_start, Matrix at_end) {
  embedding.frame = [last = static_cast<double>(embedding.history.size() - 1),
                     at_start = std::move(at_start), at_end = std::move(at_end),
                     source = std::move(embedding.frame)](Index iteration) {
    Frame frame = source(iteration);
    const double done = std::clamp(static_cast<double>(iteration) / last, 0.0, 1.0);
    if (at_start.size() > 0) {
      frame.positions += (1 - done) * at_start;
    }
    if (at_end.size() > 0) {
      frame.positions += done * at_end;
    }
    return frame;
  };
}

void warn_of_missing_rows(std::vector<std::string>& warnings, Index missing, Index rows) {
  const std::string fault =
      " samples have a missing or infinite feature, or only zeros under the cosine metric. "
      "They keep their rows, with NaN coordinates.";
  const auto is_earlier = [&](const std::string& text) { return text.find(fault) < text.size(); };
  warnings.erase(std::remove_if(warnings.begin(), warnings.end(), is_earlier), warnings.end());
  if (missing > 0) {
    warnings.push_back(std::to_string(missing) + " of " + std::to_string(rows) + fault);
  }
}

void warn_of_missing_rows(Embedding& embedding) {
  const std::vector<Id>& components = embedding.components;
  warn_of_missing_rows(embedding.warnings, std::count(components.begin(), components.end(), no_id),
                       size_of(components));
}

void warn_if_unsettled(Embedding& embedding, int iterations) {
  if (!embedding.converged) {
    embedding.warnings.push_back("The shape had not settled after " + std::to_string(iterations) +
                                 " iterations. Raise Maximum Iterations.");
  }
}

}  // namespace manifold
