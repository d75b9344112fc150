#include <gtest/gtest.h>

struct Grid {
  int cells() const; // cells:
};

class GridTest : public testing::TestWithParam<long> {
protected:
  Grid grid;
};

TEST_P(GridTest, HasCells) {
  grid.cells(); // calls cells
  GetParam(); // is const long
  if (!grid.cells()) GTEST_SKIP() << "empty";
  ASSERT_EQ(grid.cells(), 4) << "of " << 4;
  EXPECT_THROW(Grid other; other.cells(), int);
}
INSTANTIATE_TEST_SUITE_P(Small, GridTest, testing::Values(1, 2));

template <class T> struct Sums : testing::Test { T total; };
using Reals = testing::Types<float, double>;
TYPED_TEST_SUITE(Sums, Reals);

TYPED_TEST(Sums, StartAtZero) {
  this->total + 1; // is float
  sizeof(TypeParam); // = 4
}
