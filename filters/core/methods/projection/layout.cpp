#include "core/methods/projection/layout.h"

#include <cmath>
#include <utility>

#include "core/base/fixed_width.h"
#include "core/base/subset.h"
#include "core/linalg/pca.h"

namespace manifold {
namespace {

// Joins each node to the neighbour, or its group, that it is most tied to for its mass.
std::vector<Id> tight_groups(const Affinities& affinities, const Vector& masses) {
  std::vector<Id> group_of(affinities.size(), no_id);
  std::vector<double> group_masses;
  for (Id node = 0; node < affinities.size(); ++node) {
    if (group_of[node] != no_id) {
      continue;
    }
    Id partner = node;
    double tightest = 0;
    for (const auto& [other, probability] : affinities[node]) {
      const double mass = group_of[other] == no_id ? masses[other] : group_masses[group_of[other]];
      if (other != node && probability > tightest * mass) {
        tightest = probability / mass;
        partner = other;
      }
    }
    if (group_of[partner] == no_id) {
      group_of[partner] = static_cast<Id>(group_masses.size());
      group_masses.push_back(partner == node ? 0 : masses[partner]);
    }
    group_of[node] = group_of[partner];
    group_masses[group_of[node]] += masses[node];
  }
  return group_of;
}

// Points at one place feel the same push, and would never part.
Matrix jitter(Index rows, Index columns) {
  constexpr double size = 0.01;
  return Matrix::NullaryExpr(rows, columns, [&](Index row, Index column) {
    return size * (scramble(row * columns + column) - 0.5);
  });
}

// The stiffness of the springs to the guide, on a map of this mean squared radius. Weak ones to the
// start keep the large-scale order, and then firmer ones to the gathered map keep its gaps. Both
// slacken as the map grows, as the repulsion does.
double hold_at(double squared_radius, bool is_gathered) {
  constexpr double weak = 0.1;
  constexpr double firm = 1.5;
  // A smaller map has no gaps to keep, and must be free to grow.
  constexpr double grown = 700;
  return is_gathered ? firm / (squared_radius + grown * grown / squared_radius)
                     : weak / squared_radius;
}

}  // namespace

Layout::Layout(const Affinities& affinities, const Matrix& start, int limit)
    : affinities_(affinities),
      levels_{{{}, Vector::Ones(affinities.size()), {}}},
      start_(centred(start) / rms_radius(start)) {
  coarsen();
  plan(limit);
  enter(phases_.front().level);
  places_ = guide_ + jitter(guide_.rows(), guide_.cols());
  velocities_.setZero(places_.rows(), places_.cols());
}

void Layout::coarsen() {
  constexpr Index few_nodes = 500;
  while (levels_.back().masses.size() > few_nodes) {
    const Affinities& finer = affinities_at(size_of(levels_) - 1);
    const Vector& masses = levels_.back().masses;
    Level level;
    level.group_of = tight_groups(finer, masses);
    level.affinities = between_groups(finer, level.group_of);
    // Groups that nothing joins stay apart.
    if (3 * level.affinities.size() > 2 * finer.size()) {
      break;
    }
    level.masses.setZero(level.affinities.size());
    for (Index node = 0; node < masses.size(); ++node) {
      level.masses[level.group_of[node]] += masses[node];
    }
    levels_.push_back(std::move(level));
  }
}

void Layout::plan(int limit) {
  // Factors on P. The first untangles the groups, and the second gathers them into clusters with
  // clear gaps. The last is below 1, which gives each sample room to lie beside its nearest.
  constexpr double untangling = 16;
  constexpr double gathering = 4;
  constexpr double spreading = 0.83;
  std::vector<Phase> phases;
  const auto add = [&](int count, Index level, double from, double to, bool is_gathered) {
    for (int done = 1; done <= count; ++done) {
      const double share = static_cast<double>(done) / count;
      phases.push_back({level, from * std::pow(to / from, share), is_gathered});
    }
  };
  add(12, size_of(levels_) - 1, untangling, gathering, false);
  for (Index level = size_of(levels_) - 1; level >= 0; --level) {
    add(2, level, gathering, gathering, false);
  }
  add(8, 0, gathering, spreading, true);
  add(24, 0, spreading, spreading, true);
  is_cut_short_ = limit < size_of(phases);
  const Index count = std::min<Index>(limit, size_of(phases));
  for (Index kept = 1; kept <= count; ++kept) {
    phases_.push_back(phases[kept * size_of(phases) / count - 1]);
  }
}

double Layout::share_done() const {
  return static_cast<double>(done_) / static_cast<double>(phases_.size());
}

Matrix Layout::of_samples(Matrix values) const {
  for (Index level = level_; level > 0; --level) {
    values = rows_of(values, levels_[level].group_of);
  }
  return values;
}

void Layout::enter(Index level) {
  level_ = level;
  guide_ = start_;
  for (Index coarser = 1; coarser <= level; ++coarser) {
    guide_ = group_means(members_by_label(levels_[coarser].group_of), guide_);
  }
  field_.setZero(guide_.rows(), guide_.cols());
}

void Layout::refine() {
  const std::vector<Id>& group_of = levels_[level_].group_of;
  places_ = rows_of(places_, group_of) + jitter(size_of(group_of), places_.cols());
  velocities_ = rows_of(velocities_, group_of);
  enter(level_ - 1);
}

bool Layout::iterate() {
  constexpr int steps = 10;
  // Strong attraction would shrink data without clusters to a point.
  constexpr double least_radius = 0.3;
  if (done_ == size_of(phases_)) {
    return false;
  }
  const Phase& phase = phases_[done_];
  while (level_ > phase.level) {
    refine();
  }
  places_ = centred(places_) * std::max(1.0, least_radius / rms_radius(places_));
  if (phase.is_gathered && done_ > 0 && !phases_[done_ - 1].is_gathered) {
    guide_ = places_;
  }
  Repulsion repulsion(places_, levels_[level_].masses);
  for (int count = 0; count < steps; ++count) {
    step(phase, repulsion);
  }
  ++done_;
  return true;
}

// Each node's force is divided by the stiffness of its own ties, so one step size suits all.
void Layout::step(const Phase& phase, Repulsion& repulsion) {
  constexpr double momentum = 0.92;
  // These two steady a node whose neighbours are all far away.
  constexpr double least_stiffness = 0.02;
  constexpr double longest_move = 5;
  constexpr double slowing_iterations = 3;
  constexpr Index nodes_per_task = 512;
  const double rate =
      std::min(1.0, static_cast<double>(size_of(phases_) - done_) / slowing_iterations);
  const Affinities& affinities = affinities_at(level_);
  const Vector& masses = levels_[level_].masses;
  const auto samples = static_cast<double>(affinities_.size());
  const double repelling = 1 / ((repulsion.sum(places_, push_) - samples) * phase.exaggeration);
  const double spring = hold_at(places_.rowwise().squaredNorm().mean(), phase.is_gathered) /
                        (samples * phase.exaggeration);
  // A sparse map would shake without the stiffness of the repulsion, half that of one close pair.
  const double base_stiffness = spring + least_stiffness / samples + repelling / 2;
  const double growth = places_.norm() / (guide_.norm() + std::numeric_limits<float>::min());
  with_fixed_width(places_.cols(), [&](auto width) {
    parallel_blocks(places_.rows(), nodes_per_task, [&](Index begin, Index end) {
      Row<width> gap(places_.cols());
      Row<width> force(places_.cols());
      for (Index node = begin; node < end; ++node) {
        const auto place = row_at<width>(places_, node);
        force = masses[node] * (repelling * row_at<width>(push_, node) +
                                spring * (growth * row_at<width>(guide_, node) - place));
        double stiffness = masses[node] * base_stiffness;
        for (const auto& [other, probability] : affinities[node]) {
          gap = row_at<width>(places_, other) - place;
          const double weight = probability / (1 + gap.squaredNorm());
          force += weight * gap;
          stiffness += weight;
        }
        auto velocity = row_at<width>(velocities_, node);
        row_at<width>(field_, node) = force / stiffness;
        velocity = momentum * velocity + rate * row_at<width>(field_, node);
        velocity *= longest_move / std::max(longest_move, velocity.norm());
      }
    });
  });
  places_ += velocities_;
}

}  // namespace manifold
