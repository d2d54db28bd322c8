#include "core/methods/surface/relax.h"

#include <optional>

#include "core/base/parallel.h"
#include "core/linalg/lbfgs.h"
#include "core/linalg/line_search.h"
#include "core/linalg/sparse_solver.h"
#include "core/mesh/shape/overlap.h"
#include "core/methods/surface/contacts.h"
#include "core/methods/surface/membrane.h"
#include "core/methods/surface/refine.h"

namespace manifold {
namespace {

// A factorisation costs about as much as this many steps, and serves for no more.
constexpr int steps_per_round = 12;
constexpr int sweeps_per_round = 2;
// The share of the energy that may be left to gain. The strain is then final to four digits.
constexpr double tolerance = 1e-4;
// A step that had to be cut to less than this shows that the factorisation is out of date.
constexpr double short_step = 0.3;
// A step goes at most this share of the way to the first face of no area.
constexpr double clearance = 0.8;
constexpr int most_halvings = 20;
// Added to the diagonal, as a share of it, against round-off.
constexpr double damping = 1e-13;

class Energy {
 public:
  explicit Energy(const Sheet& sheet) : membranes_(sheet.faces.size()) {
    parallel_each(size_of(membranes_),
                  [&](Index face) { membranes_[face] = Membrane(sheet.faces[face]); });
    for (const Face& face : sheet.faces) {
      negligible_ += negligible_energy * face.mass;
    }
  }

  [[nodiscard]] double negligible() const { return negligible_; }

  [[nodiscard]] double value(const Matrix& map) const {
    double pressed = 0;
    for (const Contact& contact : contacts) {
      pressed += contact.stiffness / 2 * std::pow(std::max(0.0, contact.shortfall(map)), 2);
    }
    return parallel_sum(size_of(membranes_), light_block, pressed, [&](Index begin, Index end) {
      double sum = 0;
      for (Index face = begin; face < end; ++face) {
        sum += membranes_[face].energy(membranes_[face].corners_in(map));
      }
      return sum;
    });
  }

  [[nodiscard]] Matrix force(const Matrix& map) const {
    Matrix total = Matrix::Zero(map.rows(), 2);
    for (const Membrane& membrane : membranes_) {
      const Membrane::Corners forces = membrane.forces(membrane.corners_in(map));
      for (int corner = 0; corner < 3; ++corner) {
        place(total, membrane.vertices()[corner]) += forces[corner];
      }
    }
    for (const Contact& contact : contacts) {
      const Point2 push =
          contact.stiffness * std::max(0.0, contact.shortfall(map)) * contact.normal;
      for (int corner = 0; corner < 3; ++corner) {
        place(total, contact.vertices[corner]) += contact.weights[corner] * push;
      }
    }
    return total;
  }

  /// The lower triangle, for the entries of the map in their order.
  [[nodiscard]] SparseMatrix stiffness(const Matrix& map) const {
    constexpr Index entries_per_face = 21;
    std::vector<Eigen::Triplet<double>> entries(entries_per_face *
                                                (membranes_.size() + contacts.size()));
    const auto write = [&](Index face, const Triangle& vertices,
                           const Eigen::Matrix<double, 6, 6>& block) {
      auto entry = entries.begin() + entries_per_face * face;
      for (int row = 0; row < 6; ++row) {
        for (int column = 0; column <= row; ++column) {
          const Id first = 2 * vertices[row / 2] + row % 2;
          const Id second = 2 * vertices[column / 2] + column % 2;
          *entry++ = {std::max(first, second), std::min(first, second), block(row, column)};
        }
      }
    };
    parallel_each(size_of(membranes_), [&](Index face) {
      const Membrane& membrane = membranes_[face];
      write(face, membrane.vertices(), membrane.stiffness<3>(membrane.corners_in(map)));
    });
    for (Index index = 0; index < size_of(contacts); ++index) {
      const Contact& contact = contacts[index];
      const Eigen::Vector<double, 6> slope =
          (contact.normal * contact.weights.transpose()).reshaped();
      const bool touches = contact.shortfall(map) > -contact.margin;
      write(size_of(membranes_) + index, contact.vertices,
            (touches ? contact.stiffness : 0) * slope * slope.transpose());
    }
    SparseMatrix matrix(map.size(), map.size());
    matrix.setFromTriplets(entries.begin(), entries.end());
    return matrix;
  }

  /// The share of `step`, up to 1, along which no face comes near to turning over.
  [[nodiscard]] double safe_share(const Matrix& map, const Matrix& step) const {
    double highest_rate = clearance;
    for (const Membrane& membrane : membranes_) {
      const auto [a, b, c] = membrane.corners_in(map);
      const auto [da, db, dc] = membrane.corners_in(step);
      // The area after a share t of the step is area + linear t + quadratic t^2.
      const double area = cross(b - a, c - a);
      const double linear = cross(b - a, dc - da) + cross(db - da, c - a);
      const double discriminant = linear * linear - 4 * area * cross(db - da, dc - da);
      if (discriminant >= 0) {
        highest_rate = std::max(highest_rate, (std::sqrt(discriminant) - linear) / (2 * area));
      }
    }
    return clearance / highest_rate;
  }

  std::vector<Contact> contacts;

 private:
  std::vector<Membrane> membranes_;
  double negligible_ = 0;
};

/// Stops the map from sliding and turning, which the energy leaves free.
void pin(const Matrix& map, SparseMatrix& stiffness) {
  Index far = 0;
  Index axis = 0;
  (map.rowwise() - map.row(0)).cwiseAbs().maxCoeff(&far, &axis);
  stiffness.diagonal() *= 1 + damping;
  for (const Index entry : {Index{0}, Index{1}, 2 * far + 1 - axis}) {
    stiffness.coeffRef(entry, entry) *= 2;
  }
}

/// Shortens `step` until it lowers `value`, and takes it. Returns the share taken, or 0.
double descend(const Energy& energy, Matrix& step, Matrix& map, double& value) {
  return backtrack(energy.safe_share(map, step), 0.5, most_halvings, [&](double share) {
    Matrix trial = map + share * step;
    const double lower = energy.value(trial);
    if (!(lower < value)) {
      return false;
    }
    value = lower;
    map = std::move(trial);
    step *= share;
    return true;
  });
}

/// Takes steps while one factorisation serves. Returns whether the map is settled.
bool run_round(const Energy& energy, const SparseSolver& solver, Matrix& map) {
  const auto precondition = [&](Matrix& force) {
    // Resizing keeps the entries while their number stays.
    force.resize(map.size(), 1);
    solver.solve(force);
    force.resize(map.rows(), 2);
  };
  Lbfgs lbfgs;
  double value = energy.value(map);
  Matrix force = energy.force(map);
  for (int steps = 0; steps < steps_per_round; ++steps) {
    Matrix step = lbfgs.step(force, precondition);
    const double promise = inner_product(step, force) / 2;
    const double share = descend(energy, step, map, value);
    if (promise < tolerance * value || value <= energy.negligible()) {
      return true;
    }
    if (share < short_step) {
      return false;
    }
    Matrix force_drop = std::exchange(force, energy.force(map));
    force_drop -= force;
    lbfgs.remember(step, force_drop);
  }
  return false;
}

}  // namespace

bool relax_map(const Sheet& sheet, Index rounds, Matrix& map) {
  const Energy energy(sheet);
  if (energy.value(map) <= energy.negligible()) {
    return true;
  }
  const Lists<Id> faces_at = sheet.faces_by_vertex();
  std::optional<SparseSolver> solver;
  for (Index round = 0; round < rounds; ++round) {
    SparseMatrix stiffness = energy.stiffness(map);
    pin(map, stiffness);
    if (round == 0) {
      solver.emplace(stiffness);
    }
    solver->factorize(stiffness);
    if (run_round(energy, *solver, map)) {
      return true;
    }
    // A few squeezed faces cut every step short, and are cheaply freed where they are.
    for (int sweep = 0; sweep < sweeps_per_round; ++sweep) {
      smooth_map(sheet, faces_at, map);
    }
  }
  return false;
}

void push_apart(const Sheet& sheet, const Surface& surface,
                const std::function<double(const Matrix&)>& harm, Matrix& map) {
  constexpr int most_pushes = 8;
  // Later pushes win back less than this.
  constexpr double hopeless = 1.15;
  std::vector<Link> overlaps = border_overlaps(surface, map);
  if (overlaps.empty()) {
    return;
  }
  std::size_t fewest = overlaps.size();
  Energy energy(sheet);
  Matrix apart = map;
  for (int push = 0; push < most_pushes && !overlaps.empty(); ++push) {
    if (!add_contacts(surface, apart, overlaps, energy.contacts)) {
      return;
    }
    SparseMatrix stiffness = energy.stiffness(apart);
    pin(apart, stiffness);
    SparseSolver solver(stiffness);
    solver.factorize(stiffness);
    run_round(energy, solver, apart);
    const double done = harm(apart);
    overlaps = border_overlaps(surface, apart);
    if (done > hopeless) {
      return;
    }
    if (done < 1 && overlaps.size() < fewest) {
      fewest = overlaps.size();
      map = apart;
    }
  }
}

}  // namespace manifold
