// Times parts of the core on a file of raw x, y, z doubles, and prints the seconds as JSON.
//
//   core_timings search|step FILE

#include <algorithm>
#include <chrono>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <string>

#include "core/data/gather.h"
#include "core/methods/springs/stepwise.h"

namespace manifold {
namespace {

constexpr Index axes = 3;
constexpr int neighbor_count = 8;

Samples read_samples(const std::string& path) {
  const auto bytes = static_cast<Index>(std::filesystem::file_size(path));
  Matrix points(bytes / (axes * static_cast<Index>(sizeof(double))), axes);
  std::ifstream(path, std::ios::binary).read(reinterpret_cast<char*>(points.data()), bytes);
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

void time_search(const Samples& samples) {
  constexpr int runs = 3;
  std::cout << "{\"seconds\": " << median_seconds(runs, [&] { search(samples); }) << "}\n";
}

void time_step(const Samples& samples) {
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
  if (arguments.size() != 2 || (arguments[0] != "search" && arguments[0] != "step")) {
    std::cerr << "Usage: core_timings search|step FILE\n";
    return 2;
  }
  const auto measure = arguments[0] == "search" ? manifold::time_search : manifold::time_step;
  measure(manifold::read_samples(arguments[1]));
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
