#include "output/axis_drivers.h"

#include <vtkFieldData.h>

#include <iomanip>
#include <sstream>

#include "core/api/feature_notes.h"
#include "core/base/subset.h"
#include "core/result/associations.h"
#include "input/feature_selection.h"
#include "parallel/ranks.h"

namespace manifold::support {
namespace {

/// The components of one column that are read.
struct Reading {
  vtkAbstractArray* column;
  std::vector<Id> components;
};

struct Plan {
  std::vector<Reading> readings;
  Index width = 0;
  Names names;
  std::vector<Variable> variables;
};

Plan plan_for(const Arrays& columns, Index axes) {
  // A tensor is listed by component; anything wider is one variable, judged by some of them.
  constexpr Index widest_listed = 9;
  constexpr Index most_read = 1024;
  Plan plan;
  for (Index index = 0; index < size_of(columns); ++index) {
    vtkAbstractArray* column = columns[index];
    const Index width = column->GetNumberOfComponents();
    const bool is_text = !column->IsNumeric();
    if (is_text && width > 1) {
      continue;
    }
    plan.readings.push_back({column, spread_subset(width, most_read)});
    plan.width += std::min(width, most_read);
    if (width > widest_listed) {
      plan.names.emplace_back(column->GetName());
      plan.variables.push_back({std::min(width, most_read), false});
    } else if (index >= axes) {
      for (Index component = 0; component < width; ++component) {
        plan.names.push_back(component_name(column->GetName(), width, component));
        plan.variables.push_back({1, is_text});
      }
    }
  }
  return plan;
}

/// Row after row.
std::vector<double> read_rows(const Plan& plan, const std::vector<Id>& rows) {
  std::vector<double> values(rows.size() * plan.width);
  Index first = 0;
  for (const auto& [column, components] : plan.readings) {
    auto* numbers = vtkDataArray::SafeDownCast(column);
    for (Index row = 0; row < size_of(rows); ++row) {
      for (Index index = 0; index < size_of(components); ++index) {
        values[row * plan.width + first + index] =
            numbers ? numbers->GetComponent(rows[row], components[index])
                    : category_of(column->GetVariantValue(rows[row]).ToString());
      }
    }
    first += size_of(components);
  }
  return values;
}

/// Enough for two digits, unless there are thousands of columns.
Index rows_to_read(Index width) {
  constexpr Index fewest = 200;
  constexpr Index most = 2000;
  constexpr Index most_values = 4'000'000;
  return std::clamp(most_values / (width + 1), fewest, most);
}

}  // namespace

AxisDrivers find_drivers(const Arrays& columns, Index axes) {
  const Index rows = columns.empty() ? 0 : columns[0]->GetNumberOfTuples();
  const ranks::Share share = ranks::share(rows);
  const Plan plan = plan_for(columns, axes);
  std::vector<double> values;
  ranks::agree_on_failure([&] {
    if (rows > 0) {
      values = read_rows(
          plan, spread_subset(rows, 1 + (rows_to_read(plan.width) * rows - 1) / share.total));
    }
  });
  values = ranks::concatenate(values);
  const bool measures = rows > 0 && share.before == 0;
  Matrix found;
  ranks::agree_on_failure([&] {
    if (measures) {
      const Eigen::Map<const Matrix> read(values.data(), size_of(values) / plan.width, plan.width);
      found = associations(read.leftCols(axes), read.rightCols(plan.width - axes), plan.variables);
    }
  });
  AxisDrivers drivers;
  drivers.samples = ranks::share(measures ? size_of(values) / plan.width : 0).total;
  drivers.names = ranks::concatenate(measures ? plan.names : Names());
  values = ranks::concatenate(std::vector<double>(found.data(), found.data() + found.size()));
  drivers.associations = Eigen::Map<const Matrix>(values.data(), size_of(drivers.names), axes);
  return drivers;
}

std::string AxisDrivers::sentence(const std::string& obvious) const {
  constexpr Index named_axes = 3;
  constexpr double round_off = 1e-9;
  // The strongest of many unrelated columns reaches about this by chance.
  const double chance = std::sqrt((2 * std::log(2 * names.size()) + 2) / samples);
  std::ostringstream text;
  text << std::fixed << std::setprecision(2);
  bool is_first = true;
  for (Index axis = 0; axis < std::min(named_axes, associations.cols()); ++axis) {
    const Vector strengths = associations.col(axis).cwiseAbs();
    double least = std::max(0.5, chance);
    std::optional<Index> strongest;
    for (Index row = 0; row < strengths.size(); ++row) {
      // On a tie the last name wins, so that "Time" is preferred to "Index".
      if (strengths[row] >= least - round_off && names[row] != obvious) {
        least = strengths[row];
        strongest = row;
      }
    }
    if (strongest) {
      text << (is_first ? " " : ", ") << array_name::principal_axis(axis)
           << (is_first ? " goes most with " : " with ") << in_quotes(names[*strongest]) << " ("
           << associations(*strongest, axis) << ")";
      is_first = false;
    }
  }
  return is_first ? "" : text.str() + ".";
}

void AxisDrivers::write(vtkFieldData* fields) const {
  const auto array = to_array("Associations", associations);
  for (Index axis = 0; axis < associations.cols(); ++axis) {
    array->SetComponentName(axis, array_name::principal_axis(axis).c_str());
  }
  fields->AddArray(to_text_array("AssociationNames", names));
  fields->AddArray(array);
}

}  // namespace manifold::support
