#include "core/result/embedding.h"

#include <iomanip>
#include <sstream>

namespace manifold {

std::string Embedding::summary() const {
  constexpr double round_off = 1e-6;
  std::ostringstream text;
  text << (dimension.is_low ? "The dimension is "
                            : "The data shows no low dimension: it is at least ")
       << dimension.estimate;
  if (dimension.local != dimension.estimate) {
    text << " (" << dimension.local << " locally)";
  }
  if (!converged) {
    text << "; do not trust the map, as it had not settled.";
  } else if (verdict.fault() > 1) {
    text << "; do not trust the map, as " << verdict.warning().fault() << ".";
  } else if (history.size() == 1 && quality.strain < round_off) {
    text << "; nothing was unfolded, so the data keeps its shape.";
  } else {
    text << std::fixed << std::setprecision(1) << "; the map changes lengths by "
         << 100 * quality.strain << "%, and its trustworthiness is " << std::setprecision(2)
         << quality.trustworthiness << ".";
  }
  if (filled_rows > 0) {
    text << " Missing features were estimated in " << filled_rows << " of " << coordinates.rows()
         << " rows.";
  }
  return text.str();
}

}  // namespace manifold
