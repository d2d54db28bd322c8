#pragma once

#include <vector>

#include "core/methods/projection/affinities.h"
#include "core/methods/projection/repulsion.h"

namespace manifold {

/// Lowers KL(P || Q) over the places of all samples. It starts with groups of samples that move as
/// one and attract each other more strongly, and splits them level by level.
class Layout {
 public:
  /// `affinities` must outlive this. `start` has a row for each sample, in any unit.
  /// A `limit` on the iterations that is too low shortens every level.
  Layout(const Affinities& affinities, const Matrix& start, int limit);

  /// Runs one iteration of several steps. Returns false, and stays, after the last.
  bool iterate();

  /// In units of the Cauchy distribution's scale.
  [[nodiscard]] Matrix coordinates() const { return done_ == 0 ? start_ : of_samples(places_); }
  /// How the steepest descent moves the samples.
  [[nodiscard]] Matrix field() const { return of_samples(field_); }
  [[nodiscard]] double share_done() const;
  [[nodiscard]] bool is_cut_short() const { return is_cut_short_; }

 private:
  struct Level {
    // Empty for the samples themselves.
    Affinities affinities;
    // The samples in each node.
    Vector masses;
    // The node here of each node of the finer level.
    std::vector<Id> group_of;
  };
  struct Phase {
    Index level;
    // Multiplies P.
    double exaggeration;
    bool is_gathered;
  };

  [[nodiscard]] const Affinities& affinities_at(Index level) const {
    return level == 0 ? affinities_ : levels_[level].affinities;
  }
  [[nodiscard]] Matrix of_samples(Matrix values) const;
  void coarsen();
  void plan(int limit);
  void enter(Index level);
  void refine();
  void step(const Phase& phase, Repulsion& repulsion);

  const Affinities& affinities_;
  // The finest first.
  std::vector<Level> levels_;
  // One for each iteration.
  std::vector<Phase> phases_;
  bool is_cut_short_ = false;
  Index done_ = 0;
  Index level_ = 0;
  Matrix start_;
  // The rest have a row for each node of the level. Springs hold the nodes to the guide.
  Matrix guide_;
  Matrix push_;
  Matrix places_;
  Matrix velocities_;
  Matrix field_;
};

}  // namespace manifold
