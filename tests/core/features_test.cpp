#include "core/data/features.h"

#include <gtest/gtest.h>

#include "core/base/errors.h"

namespace manifold {

TEST(Features, StacksBlocksOfMixedArrays) {
  const std::vector<float> pairs{1, 2, 4, 5};
  const std::vector<int> singles{3, 6};
  const std::vector<double> triple{7, 8, 9};
  Features features;
  features.add_block(2,
                     {FeatureArray::view(pairs.data(), 2), FeatureArray::view(singles.data(), 1)});
  features.add_block(0, {FeatureArray::view(triple.data(), 3)});
  features.add_block(1, {FeatureArray::view(triple.data(), 3)});

  EXPECT_EQ(features.read_all(), Matrix({{1, 2, 3}, {4, 5, 6}, {7, 8, 9}}));
  Matrix corner(2, 2);
  features.read({1, 2, 1, 2}, corner.data());
  EXPECT_EQ(corner, Matrix({{5, 6}, {8, 9}}));
  EXPECT_THROW(features.add_block(1, {FeatureArray::view(pairs.data(), 2)}), InputError);
}

}  // namespace manifold
