#include "output/model_format.h"

#include <vtkFieldData.h>
#include <vtkIdTypeArray.h>
#include <vtkIntArray.h>

#include "arrays/arrays.h"

namespace manifold::support {
namespace {

struct ToArray {
  const char* name;

  Array operator()(const Names& values) const { return to_text_array(name, values); }
  Array operator()(const Matrix& values) const { return to_array(name, values); }
  Array operator()(const IdMatrix& values) const { return to_array<vtkIntArray>(name, values); }
  Array operator()(const SampleIdColumn& values) const {
    return to_array<vtkIdTypeArray>(name, values);
  }
};

}  // namespace

void add_fields(const std::vector<ModelField>& fields, vtkFieldData* data) {
  for (const ModelField& field : fields) {
    data->AddArray(std::visit(ToArray{field.name}, field.values));
  }
}

}  // namespace manifold::support
