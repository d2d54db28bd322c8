#include "input/sample_ids.h"

#include <vtkBoundingBox.h>
#include <vtkDataSetAttributes.h>
#include <vtkPolyData.h>
#include <vtkStaticPointLocator.h>
#include <vtkUnsignedCharArray.h>

#include <cmath>
#include <limits>

#include "core/base/subset.h"
#include "parallel/ranks.h"

namespace manifold::support {
namespace {

using Bounds = std::array<double, 6>;

/// A point that lies within the bounds of another rank.
struct BorderPoint {
  std::array<double, 3> position;
  unsigned flat_index;
  int rank;
  Index row;
  bool is_ghost;
};

bool is_ghost(const Leaf& leaf, Index point) {
  vtkUnsignedCharArray* ghosts = leaf.data_set()->GetPointGhostArray();
  return ghosts && (ghosts->GetValue(point) & vtkDataSetAttributes::DUPLICATEPOINT) != 0;
}

/// Ranks repeat the ghost points that they mark, and the corners of cells on their borders.
bool may_repeat_points(const Leaf& leaf) {
  if (!leaf.data_set() || leaf.data_set()->GetPointGhostArray()) {
    return leaf.data_set() != nullptr;
  }
  auto* surface = vtkPolyData::SafeDownCast(leaf.data);
  return surface ? surface->GetNumberOfCells() > surface->GetNumberOfVerts()
                 : leaf.data_set()->GetNumberOfCells() > 0 && leaf.data_set()->GetMaxCellSize() > 1;
}

/// How far apart two ranks may compute the same point, by round-off. It rests on the typical
/// distance between points, since their bounds would follow a far outlier.
double round_off_distance(const std::vector<Leaf>& leaves) {
  constexpr Index trials = 32;
  // A typical distance is at most this many times shorter than a mesh.
  constexpr double mesh_sizes = 8;
  std::vector<Eigen::Vector3d> local;
  for (const Leaf& leaf : leaves) {
    for (const Id point : spread_subset(may_repeat_points(leaf) ? leaf.rows : 0, trials)) {
      leaf.data_set()->GetPoint(point, local.emplace_back().data());
    }
  }
  const std::vector<Eigen::Vector3d> points = ranks::concatenate(local);
  std::vector<double> distances;
  for (std::size_t index = 0; index < points.size(); ++index) {
    const double distance =
        (points[index] - points[(index + points.size() / 3) % points.size()]).norm();
    if (std::isfinite(distance)) {
      distances.push_back(distance);
    }
  }
  return distances.empty()
             ? 0
             : mesh_sizes * quantile(distances, 0.5) * std::numeric_limits<float>::epsilon();
}

/// The bounds of each other rank's points that may be repeats.
std::vector<vtkBoundingBox> foreign_boxes(const std::vector<Leaf>& leaves, double tolerance) {
  vtkBoundingBox own;
  for (const Leaf& leaf : leaves) {
    if (may_repeat_points(leaf)) {
      own.AddBounds(leaf.data_set()->GetBounds());
    }
  }
  std::vector<Bounds> local(1);
  own.GetBounds(local[0].data());
  std::vector<vtkBoundingBox> boxes;
  for (const Bounds& bounds : ranks::concatenate(local)) {
    boxes.emplace_back().AddBounds(bounds.data());
    boxes.back().Inflate(tolerance);
  }
  boxes.erase(boxes.begin() + ranks::own());
  return boxes;
}

std::vector<BorderPoint> border_points(const std::vector<Leaf>& leaves,
                                       const std::vector<vtkBoundingBox>& boxes) {
  std::vector<BorderPoint> points;
  for (const Leaf& leaf : leaves) {
    const Index count = may_repeat_points(leaf) ? leaf.rows : 0;
    for (Index index = 0; index < count; ++index) {
      BorderPoint point{
          {}, leaf.flat_index, ranks::own(), leaf.first_row + index, is_ghost(leaf, index)};
      leaf.data_set()->GetPoint(index, point.position.data());
      if (Eigen::Vector3d(point.position.data()).allFinite() &&
          std::any_of(boxes.begin(), boxes.end(), [&](const vtkBoundingBox& box) {
            return box.ContainsPoint(point.position.data());
          })) {
        points.push_back(point);
      }
    }
  }
  return points;
}

/// For each point, the first one at its place in the same block, with ghosts coming last: the marks
/// alone do not tell, as some points are ghosts on every rank. A point repeats none of its own
/// rank.
std::vector<vtkIdType> find_originals(const std::vector<BorderPoint>& points, double tolerance) {
  std::vector<vtkIdType> originals(points.size());
  if (points.empty()) {
    return originals;
  }
  vtkNew<vtkPoints> positions;
  positions->SetDataTypeToDouble();
  for (const BorderPoint& point : points) {
    positions->InsertNextPoint(point.position.data());
  }
  vtkNew<vtkPolyData> cloud;
  cloud->SetPoints(positions);
  vtkNew<vtkStaticPointLocator> locator;
  locator->SetDataSet(cloud);
  locator->BuildLocator();
  vtkNew<vtkIdList> twins;
  for (vtkIdType index = 0; index < size_of(points); ++index) {
    const auto order = [&](vtkIdType point) { return std::pair(points[point].is_ghost, point); };
    vtkIdType first = index;
    locator->FindPointsWithinRadius(tolerance, points[index].position.data(), twins);
    for (const vtkIdType twin : *twins) {
      if (points[twin].flat_index == points[index].flat_index && order(twin) < order(first)) {
        first = twin;
      }
    }
    originals[index] = points[first].rank == points[index].rank ? index : first;
  }
  // Being close is not transitive, so an original may itself repeat another point.
  for (vtkIdType& original : originals) {
    while (originals[original] != original) {
      original = originals[original];
    }
  }
  return originals;
}

/// Numbers the samples that are no repeats; the others get -1.
SampleIds number_owned(const std::vector<bool>& is_repeat) {
  SampleIds numbering;
  numbering.ids.assign(is_repeat.size(), -1);
  vtkIdType next = ranks::share(std::count(is_repeat.begin(), is_repeat.end(), false)).before;
  for (vtkIdType row = 0; row < size_of(is_repeat); ++row) {
    if (!is_repeat[row]) {
      numbering.ids[row] = next++;
      numbering.owned.push_back(row);
    }
  }
  return numbering;
}

}  // namespace

SampleIds number_samples(const std::vector<Leaf>& leaves) {
  std::vector<bool> is_repeat(row_count(leaves));
  if (ranks::count() == 1) {
    return number_owned(is_repeat);
  }
  const double tolerance = round_off_distance(leaves);
  const std::vector<BorderPoint> local = border_points(leaves, foreign_boxes(leaves, tolerance));
  const Index first = ranks::share(size_of(local)).before;
  const std::vector<vtkIdType> originals = find_originals(ranks::concatenate(local), tolerance);
  for (Index index = 0; index < size_of(local); ++index) {
    is_repeat[local[index].row] = originals[first + index] != first + index;
  }
  SampleIds numbering = number_owned(is_repeat);
  std::vector<vtkIdType> border_ids;
  border_ids.reserve(local.size());
  for (const BorderPoint& point : local) {
    border_ids.push_back(numbering.ids[point.row]);
  }
  border_ids = ranks::concatenate(border_ids);
  for (Index index = 0; index < size_of(local); ++index) {
    numbering.ids[local[index].row] = border_ids[originals[first + index]];
  }
  return numbering;
}

}  // namespace manifold::support
