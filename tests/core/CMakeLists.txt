find_package(GTest REQUIRED)
find_package(hwy REQUIRED)
include(GoogleTest)

file(GLOB test_sources CONFIGURE_DEPENDS *.cpp)
add_executable(core_tests ${test_sources})
target_link_libraries(core_tests PRIVATE manifold_core manifold_text GTest::gtest_main hwy::hwy)
manifold_precompile(core_tests <gtest/gtest.h> <random>)
gtest_discover_tests(core_tests TEST_PREFIX "core." DISCOVERY_MODE PRE_TEST)
