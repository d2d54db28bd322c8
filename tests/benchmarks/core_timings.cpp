// Times parts of the core on a file of raw x, y, z doubles, and prints the seconds as JSON.
//
//   core_timings search|step|isomap FILE
//
// The baseline `isomap` replaces the points in the file by their map.

#include <algorithm>
#include <chrono>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <map>
#include <string>

#include "core/data/gather.h"
#include "core/methods/springs/stepwise.h"
#include "landmark_isomap.h"

namespace manifold {
namespace {

constexpr Index axes = 3;
constexpr int neighbor_count = 12;

Matrix read_points(const std::string& path) {
  const auto bytes = static_cast<Index>(std::filesystem::file_size(path));
  Matrix points(bytes / (axes * static_cast<Index>(sizeof(double))), axes);
  std::ifstream(path, std::ios::binary).read(reinterpret_cast<char*>(points.data()), bytes);
  return points;
}

Samples read_samples(const std::string& path) {
  const Matrix points = read_points(path);
  return gather_samples(Features(points), {}, {}).samples;
}

template <class Work>
double median_seconds(int runs, const Work& work) {
  std::vector<double> seconds;
  for (int run = 0; run < runs; ++run) {
    const auto start = std::chrono::steady_clock::now();
    work();
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
    seconds.push_back(taken.count());
  }
  std::sort(seconds.begin(), seconds.end());
  return seconds[runs / 2];
}

Neighbors search(const Samples& samples) {
  return SampleSearch(samples).around_all(neighbor_count, {});
}

// The repulsion as one would first write it: one thread, one pair at a time. Returns the sum of
// the distances.
double plain_repulsion(const Matrix& points, Matrix& push) {
  double distances = 0;
  for (Index node = 0; node < points.rows(); ++node) {
    std::array<double, axes> sum{};
    for (Index other = 0; other < points.rows(); ++other) {
      const double x = points(node, 0) - points(other, 0);
      const double y = points(node, 1) - points(other, 1);
      const double z = points(node, 2) - points(other, 2);
      const double distance = std::sqrt(x * x + y * y + z * z);
      if (distance > 0) {
        const double inverse = 1 / distance;
        sum = {sum[0] + x * inverse, sum[1] + y * inverse, sum[2] + z * inverse};
        distances += distance;
      }
    }
    push.row(node) << sum[0], sum[1], sum[2];
  }
  return distances;
}

void time_search(const std::string& path) {
  constexpr int runs = 3;
  const Samples samples = read_samples(path);
  std::cout << "{\"seconds\": " << median_seconds(runs, [&] { search(samples); })
            << ", \"library_seconds\": "
            << median_seconds(runs,
                              [&] { library_neighbors(samples.points(), neighbor_count + 1); })
            << "}\n";
}

void time_isomap(const std::string& path) {
  constexpr int runs = 3;
  constexpr Index landmarks = 20;
  const Matrix points = read_points(path);
  Matrix map;
  const double seconds =
      median_seconds(runs, [&] { map = landmark_isomap(points, neighbor_count, landmarks); });
  std::ofstream(path, std::ios::binary)
      .write(reinterpret_cast<const char*>(map.data()),
             map.size() * static_cast<Index>(sizeof(double)));
  std::cout << "{\"seconds\": " << seconds << ", \"count\": " << neighbor_count << "}\n";
}

void time_step(const std::string& path) {
  const Samples samples = read_samples(path);
  constexpr int runs = 21;
  const Graph graph(samples.count(), neighbor_edges(search(samples), neighbor_count));
  Stepper stepper(paper_springs(graph, neighbor_count), samples.points(), {}, runs);
  const double own = median_seconds(runs, [&] { stepper.step(); });
  Matrix push(samples.count(), axes);
  double distances = 0;
  const double plain =
      median_seconds(runs, [&] { distances = plain_repulsion(stepper.positions(), push); });
  std::cout << "{\"seconds\": " << own << ", \"plain_seconds\": " << plain
            << ", \"difference\": " << std::abs(distances / stepper.forces().distances - 1)
            << "}\n";
}

}  // namespace
}  // namespace manifold

int main(int count, char** words) try {
  const std::vector<std::string> arguments(words + 1, words + count);
  const std::map<std::string, void (*)(const std::string&)> parts{
      {"search", manifold::time_search},
      {"step", manifold::time_step},
      {"isomap", manifold::time_isomap}};
  if (arguments.size() != 2 || parts.count(arguments[0]) == 0) {
    std::cerr << "Usage: core_timings search|step|isomap FILE\n";
    return 2;
  }
  parts.at(arguments[0])(arguments[1]);
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
