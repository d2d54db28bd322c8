#include "core/data/scaling.h"

#include <gtest/gtest.h>

#include <cmath>

#include "core/base/subset.h"
#include "core/data/column_names.h"
#include "core/data/column_spreads.h"

namespace manifold {
namespace {

// Even on offset + [0, size), for each column.
Matrix columns_of(const std::vector<double>& sizes, const std::vector<double>& offsets) {
  return Matrix::NullaryExpr(300, size_of(sizes), [&](Index row, Index column) {
    return offsets[column] + sizes[column] * scramble(row * sizes.size() + column);
  });
}

Scaling scaling_of(const Matrix& values, const std::vector<std::string>& names,
                   const Scaling* earlier = nullptr) {
  std::vector<NamedArray> arrays;
  arrays.reserve(names.size());
  for (const std::string& name : names) {
    arrays.push_back({name});
  }
  return choose_scaling(Features(values), all_ids(values.rows()), arrays, earlier);
}

}  // namespace

TEST(ColumnSpreads, RestOnTheFiniteValuesAtAnySize) {
  const Matrix values{{1e300, NAN, 0.1 + 0.2}, {INFINITY, NAN, 0.3}, {3e300, NAN, 0.3}};
  const ColumnSpreads spreads = measure_columns(Features(values), all_ids(3));
  EXPECT_DOUBLE_EQ(spreads.mean[0], 2e300);
  EXPECT_DOUBLE_EQ(spreads.deviation[0], 1e300);
  EXPECT_EQ(spreads.deviation.tail(2), RowVector::Zero(2));
}

TEST(Scaling, IgnoresFillValues) {
  Matrix values = columns_of({800, 5, 1}, {4000, 40, 0});
  const std::vector<std::string> names{"mass", "length", "anomaly"};
  const std::vector<double> clean = scaling_of(values, names).factors;
  values(3, 1) = values(8, 1) = -9999;
  values(5, 0) = 9.97e36;
  const std::vector<double> found = scaling_of(values, names).factors;
  ASSERT_EQ(found.size(), 3);
  for (std::size_t column = 0; column < found.size(); ++column) {
    EXPECT_NEAR(found[column] / clean[column], 1, 0.02);
  }
}

TEST(Scaling, AxesKeepTheirUnitWhateverTheirExtents) {
  const Matrix values = columns_of({500, 4, 0.1}, {5e5, 4e6, 30});
  for (const std::vector<std::string>& names :
       std::vector<std::vector<std::string>>{{"x", "y", "z"},
                                             {"pos_X [m]", "pos_Y [m]", "pos_Z [m]"},
                                             {"CentreX", "CentreY", "CentreZ"},
                                             {"vx", "vy", "vz"},
                                             {"Easting", "Northing", "Elevation"},
                                             {"PC1", "PC2", "PC3"},
                                             {"Points:0", "Points:1", "Points:2"},
                                             {"length (mm)", "width (mm)", "gap (mm)"}}) {
    const Scaling scaling = scaling_of(values, names);
    EXPECT_TRUE(scaling.factors.empty() && !scaling.dominant) << names[0];
  }
  EXPECT_EQ(scaling_of(values, {"mass", "speed", "depth"}).factors.size(), 3);
}

TEST(Scaling, LikeSpreadsAreKeptUnlessTheUnitsAreStatedToDiffer) {
  const Matrix values = columns_of({30, 10}, {0, 0});
  EXPECT_TRUE(scaling_of(values, {"length", "width"}).factors.empty());
  EXPECT_EQ(scaling_of(values, {"heat (C)", "wind (m/s)"}).factors.size(), 2);
}

TEST(Scaling, NumberedColumnsAreToldByTheirValues) {
  const std::vector<std::string> names{"f0", "f1", "f2", "f3", "f4"};
  const std::vector<double> sizes{1, 900, 2, 0.1, 30};
  EXPECT_EQ(scaling_of(columns_of(sizes, {5, 2000, 9, 0, 100}), names).factors.size(), 5);
  const Scaling unsure = scaling_of(columns_of(sizes, {-0.5, -450, -1, -0.05, -15}), names);
  EXPECT_TRUE(unsure.factors.empty());
  EXPECT_EQ(unsure.dominant.value_or(DominantFeature{}).array, 1);
}

TEST(Scaling, ASeriesKeepsTheChoiceOfItsFirstStep) {
  const std::vector<std::string> names{"mass", "speed"};
  const Matrix later = columns_of({1, 1.5}, {0, 0});
  const Scaling first = scaling_of(columns_of({1, 50}, {0, 0}), names);
  EXPECT_TRUE(scaling_of(later, names).factors.empty());
  EXPECT_EQ(scaling_of(later, names, &first).factors.size(), 2);
  // A field that was still at rest told nothing.
  const Scaling at_rest = scaling_of(columns_of({1, 0}, {0, 0}), names);
  EXPECT_EQ(scaling_of(columns_of({1, 50}, {0, 0}), names, &at_rest).factors.size(), 2);
}

TEST(Identifiers, AreToldByNameAndValues) {
  const Vector counting = Vector::LinSpaced(20, 20, 1);
  const Vector distinct = counting.cwiseAbs2();
  const Vector repeating = (counting / 3).array().round();
  const auto is = [](const char* name, const Vector& values) {
    return is_identifier(identifier_sign(name, 1), values);
  };
  EXPECT_TRUE(is("patientID", repeating));
  EXPECT_TRUE(is("Serial No.", distinct));
  EXPECT_TRUE(is("n", counting));
  EXPECT_FALSE(is("ID", counting / 3));
  EXPECT_FALSE(is("humid", distinct));
  EXPECT_FALSE(is("uv_index", repeating));
  EXPECT_FALSE(is("Reynolds number", distinct));
  EXPECT_FALSE(is("x", counting));
  EXPECT_FALSE(is("pixel7", counting));
}

}  // namespace manifold
