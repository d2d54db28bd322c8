#include "core/methods/projection/recognition.h"

#include <cmath>

#include "core/base/subset.h"
#include "core/methods/projection/clusters.h"
#include "core/methods/projection/landmarks.h"
#include "core/search/neighbors.h"

namespace manifold {
namespace {

constexpr Index folds = 5;
// In standard errors.
constexpr double beyond_luck = 2.5;

// Of very many classes only the largest take part, so that each has samples on both sides.
std::vector<Id> trial_samples(const std::vector<Id>& classes) {
  constexpr Index most_samples = 5000;
  const std::vector<Id> ranks = numbered_by_size(without_lone_classes(classes));
  std::vector<Id> open;
  for (Id sample = 0; sample < size_of(ranks); ++sample) {
    if (ranks[sample] < most_samples / folds) {
      open.push_back(sample);
    }
  }
  return ids_at(open, choose_landmarks(ids_at(ranks, open), most_samples));
}

// Deals the members of each class out in turn. The unlabelled are in no fold.
std::vector<Id> folds_of(const std::vector<Id>& classes) {
  std::vector<Id> fold_of(classes.size(), no_id);
  Id next = 0;
  for (const Id member : members_by_label(classes).items) {
    fold_of[member] = next++ % folds;
  }
  return fold_of;
}

// The class of the nearest labelled sample, for each of the `places` after those of `known`.
std::vector<Id> guesses(const Matrix& places, const std::vector<Id>& known) {
  const std::vector<Id> labelled = members_by_label(known).items;
  const Matrix targets = rows_of(places, labelled);
  const IdMatrix found = NeighborSearch::over(targets)
                             ->nearest(places.bottomRows(places.rows() - size_of(known)), 1, {})
                             .ids;
  return ids_at(known, ids_at(labelled, {found.data(), found.data() + found.size()}));
}

}  // namespace

bool Trial::is_near_chance() const {
  // The gain over chance that is required lies between these shares of the way to a rate of 1. The
  // upper bound is for few samples, which could never pass the statistical test.
  constexpr double least_gain = 0.1;
  constexpr double enough_gain = 0.6;
  const auto [rate, chance] = recognition;
  const double room = 1 - chance;
  const double luck = beyond_luck * std::sqrt(chance * room / static_cast<double>(held_out));
  return rate - chance <= std::clamp(luck, least_gain * room, enough_gain * room);
}

bool Trial::clearly_beats(const Trial& other) const {
  constexpr double largest_share = 2.0 / 3;
  const double own = (1 - recognition.rate) * static_cast<double>(held_out);
  const double others = (1 - other.recognition.rate) * static_cast<double>(held_out);
  return own < largest_share * others && others - own > beyond_luck * std::sqrt(own + others);
}

std::optional<Trial> try_held_out(const std::vector<Id>& classes, const TrialMap& map,
                                  const Progress& progress) {
  constexpr Index enough_held_out = 400;
  const std::vector<Id> chosen = trial_samples(classes);
  const std::vector<Id> labels = numbered_by_size(without_lone_classes(ids_at(classes, chosen)));
  const Lists<Id> members = members_by_label(labels);
  if (members.size() < 2) {
    return {};
  }
  const std::vector<Id> fold_of = folds_of(labels);
  const Index labelled = size_of(members.items);
  const Index turns = std::min({folds, labelled, 1 + (folds * enough_held_out - 1) / labelled});
  Vector true_counts = Vector::Zero(members.size());
  Vector guessed_counts = true_counts;
  double right = 0;
  for (Index fold = 0; fold < turns; ++fold) {
    std::vector<Id> fitted;
    std::vector<Id> fresh;
    for (Id sample = 0; sample < size_of(chosen); ++sample) {
      (fold_of[sample] == fold ? fresh : fitted).push_back(sample);
    }
    const auto share = [&](Index done) {
      return static_cast<double>(done) / static_cast<double>(turns);
    };
    const std::vector<Id> guessed = guesses(map(ids_at(chosen, fitted), ids_at(chosen, fresh),
                                                progress.part(share(fold), share(fold + 1))),
                                            ids_at(labels, fitted));
    for (Index place = 0; place < size_of(fresh); ++place) {
      ++true_counts[labels[fresh[place]]];
      ++guessed_counts[guessed[place]];
      right += static_cast<double>(labels[fresh[place]] == guessed[place]);
    }
  }
  const double total = true_counts.sum();
  // Chance is what the same guesses would reach in a random order.
  return Trial{{right / total, true_counts.dot(guessed_counts) / (total * total)},
               static_cast<Index>(total)};
}

}  // namespace manifold
