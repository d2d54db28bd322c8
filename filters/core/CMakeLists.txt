include(libraries.cmake)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(manifold_core STATIC ${sources})
set_target_properties(manifold_core PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_include_directories(manifold_core PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}/..")
target_compile_options(manifold_core PRIVATE ${warning_options} "$<${gnu_like}:-fno-math-errno>")
manifold_precompile(manifold_core)
target_link_libraries(manifold_core
  PUBLIC Eigen3::Eigen TBB::tbb
  PRIVATE hwy::hwy)
