// The module manifold_learning._core, which only manifold_learning.sklearn uses.

#include <pybind11/eigen.h>
#include <pybind11/stl.h>

#include "core/api/deform.h"
#include "core/api/project.h"
#include "fitting.h"
#include "stored_model.h"

namespace manifold::binding {
namespace {

namespace py = pybind11;

/// The choices get the names that a model stores, in lower case.
template <class Choice>
void bind_choices(py::module_& core, const char* name, const Names& choices) {
  py::enum_<Choice> type(core, name);
  for (int index = 0; index < size_of(choices); ++index) {
    const py::str lower_case = py::str(choices[index]).attr("lower")();
    type.value(std::string(lower_case).c_str(), static_cast<Choice>(index));
  }
}

void bind_options(py::module_& core) {
  bind_choices<Metric>(core, "Metric", metric_names);
  bind_choices<KernelType>(core, "Kernel", kernel_names);
  bind_choices<ProjectionMethod>(core, "Method", {"MSNP", "KMSNP1", "KMSNP2"});
  py::class_<DistanceOptions>(core, "DistanceOptions")
      .def_readwrite("metric", &DistanceOptions::metric)
      .def_readwrite("standardize", &DistanceOptions::standardize);
  py::class_<EmbeddingOptions>(core, "EmbeddingOptions")
      .def_readwrite("distance", &EmbeddingOptions::distance)
      .def_readwrite("output_dimension", &EmbeddingOptions::output_dimension)
      .def_readwrite("neighbor_count", &EmbeddingOptions::neighbor_count)
      .def_readwrite("maximum_iterations", &EmbeddingOptions::maximum_iterations);
  py::class_<DeformationOptions, EmbeddingOptions>(core, "DeformationOptions").def(py::init());
  py::class_<ProjectionOptions, EmbeddingOptions>(core, "ProjectionOptions")
      .def(py::init())
      .def_readwrite("method", &ProjectionOptions::method)
      .def_readwrite("kernel", &ProjectionOptions::kernel)
      .def_readwrite("kernel_width", &ProjectionOptions::kernel_width)
      .def_readwrite("degree", &ProjectionOptions::degree)
      .def_readwrite("perplexity", &ProjectionOptions::perplexity)
      .def_readwrite("regularization", &ProjectionOptions::regularization)
      .def_readwrite("landmark_count", &ProjectionOptions::landmark_count);
}

void bind_fits(py::module_& core) {
  py::class_<Request>(core, "Request").def(py::init<py::array, Names, bool, int>());
  core.def("deform", [](const Request& request, DeformationOptions options) {
    return fit(request, DistanceOptions(options.distance),
               [&](const Input& input, const DistanceOptions& distance, const Progress& progress) {
                 options.distance = distance;
                 return deform(input, options, progress);
               });
  });
  core.def("project", [](const Request& request, ProjectionOptions options, const Vector& labels) {
    return fit(request, DistanceOptions(options.distance),
               [&](const Input& input, const DistanceOptions& distance, const Progress& progress) {
                 options.distance = distance;
                 return project(input, labels, options, progress);
               });
  });
}

void bind_models(py::module_& core) {
  bind_choices<Direction>(core, "Direction", {"Forward", "Inverse"});
  core.def("require_known_format", require_known_format);
  py::class_<StoredMapper>(core, "Mapper")
      .def(py::init<const py::dict&, Direction, int>())
      .def("map", &StoredMapper::map);
}

}  // namespace

PYBIND11_MODULE(_core, core) {
  py::register_local_exception<InputError>(core, "InputError", PyExc_ValueError);
  bind_options(core);
  bind_fits(core);
  bind_models(core);
}

}  // namespace manifold::binding
