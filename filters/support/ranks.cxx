#include "support/ranks.h"

#include <vtkAbstractArray.h>
#include <vtkMultiProcessController.h>

#include <cstring>
#include <numeric>
#include <unordered_map>
#include <utility>

#include "core/base/errors.h"
#include "support/reporting.h"

namespace manifold::support::ranks {
namespace {

/// Null in a plain VTK program.
vtkMultiProcessController* controller() { return vtkMultiProcessController::GetGlobalController(); }

}  // namespace

int count() { return controller() ? std::max(1, controller()->GetNumberOfProcesses()) : 1; }

int own() { return count() > 1 ? controller()->GetLocalProcessId() : 0; }

void broadcast(void* bytes, std::size_t size, int root) {
  // MPI counts in 32 bits.
  constexpr std::size_t message_limit = std::size_t{1} << 30;
  for (std::size_t sent = 0; count() > 1 && sent < size; sent += message_limit) {
    const auto length = static_cast<vtkIdType>(std::min(message_limit, size - sent));
    controller()->Broadcast(static_cast<char*>(bytes) + sent, length, root);
  }
}

void broadcast(vtkAbstractArray* numbers, int root) {
  broadcast(numbers->GetVoidPointer(0), numbers->GetNumberOfValues() * numbers->GetDataTypeSize(),
            root);
}

Names concatenate(const Names& names) {
  std::vector<char> text;
  for (const std::string& name : names) {
    text.insert(text.end(), name.c_str(), name.c_str() + std::strlen(name.c_str()) + 1);
  }
  text = concatenate(text);
  Names all;
  for (std::size_t start = 0; start < text.size(); start += all.back().size() + 1) {
    all.emplace_back(&text[start]);
  }
  return all;
}

Names common(const std::vector<Names>& lists) {
  Names local;
  for (const Names& list : lists) {
    local.insert(local.end(), list.begin(), list.end());
  }
  const Index list_count = share(size_of(lists)).total;
  std::unordered_map<std::string, Index> occurrences;
  const Names all = concatenate(local);
  for (const std::string& name : all) {
    ++occurrences[name];
  }
  Names shared;
  for (const std::string& name : all) {
    if (std::exchange(occurrences[name], 0) == list_count) {
      shared.push_back(name);
    }
  }
  return shared;
}

Share share(Index amount) {
  const std::vector<Index> amounts = concatenate(std::vector<Index>{amount});
  return {std::accumulate(amounts.begin(), amounts.begin() + own(), Index{0}),
          std::accumulate(amounts.begin(), amounts.end(), Index{0})};
}

void agree_on_failure(const std::function<void()>& work) {
  bool aborted = false;
  Names failures;
  try {
    work();
  } catch (const Aborted&) {
    aborted = true;
  } catch (const std::exception& failure) {
    failures.push_back(message_of(failure));
  }
  if (any(aborted)) {
    throw Aborted();
  }
  failures = concatenate(failures);
  if (!failures.empty()) {
    throw std::runtime_error(failures.front());
  }
}

}  // namespace manifold::support::ranks
