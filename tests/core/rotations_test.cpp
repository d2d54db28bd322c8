#include "core/playback/rotations.h"

#include <gtest/gtest.h>

#include <random>

namespace manifold {
namespace {

TEST(BestRotation, UndoesAnyStretchOfASolidOrASheet) {
  std::mt19937 random(5);
  std::normal_distribution<double> normal;
  const auto rotation = [&] {
    const Eigen::Vector4d values = Eigen::Vector4d::NullaryExpr([&] { return normal(random); });
    return Eigen::Quaterniond(values).normalized().matrix();
  };
  // The last two are slightly mirrored, and nearly a line.
  for (const Eigen::Vector3d& stretch : {Eigen::Vector3d(1, 1, 1),
                                         {3, 2, 0.5},
                                         {1, 1, 0},
                                         {5, 0.1, 0},
                                         {1, 0.5, -0.2},
                                         {1, 5e-4, 0}}) {
    for (int trial = 0; trial < 50; ++trial) {
      const Eigen::Matrix3d turn = rotation();
      const Eigen::Matrix3d axes = rotation();
      const Eigen::Matrix3d overlap = turn * axes * stretch.asDiagonal() * axes.transpose();
      ASSERT_LT((best_rotation(overlap) - turn).norm(), stretch[1] < 0.1 ? 1e-5 : 1e-10);
    }
  }
}

}  // namespace
}  // namespace manifold
