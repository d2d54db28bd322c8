#include "text/number.h"

#include <gtest/gtest.h>

#include <cmath>

namespace manifold {

TEST(Number, ReadsEveryUsualSpelling) {
  EXPECT_EQ(parse_number("0.1"), 0.1);
  EXPECT_EQ(parse_number(" +1.5E+3\t"), 1500);
  EXPECT_EQ(parse_number("-.5"), -0.5);
  EXPECT_EQ(parse_number("-Inf"), -HUGE_VAL);
  EXPECT_EQ(parse_number("1e999"), HUGE_VAL);
  EXPECT_EQ(parse_number("1e-999"), 0);
}

TEST(Number, MissingValuesAreNaN) {
  for (const char* cell : {"", "  ", "NA", "n/a", "NaN", "NULL", "?", "#N/A"}) {
    EXPECT_TRUE(std::isnan(parse_number(cell).value_or(0))) << cell;
  }
}

TEST(Number, TextIsNoNumber) {
  for (const char* cell : {"Nancy", "1,5", "1 2", "3 kg", "+-1", "+", "0x10", "2024-01-02"}) {
    EXPECT_FALSE(parse_number(cell)) << cell;
  }
}

}  // namespace manifold
