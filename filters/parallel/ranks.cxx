#include "parallel/ranks.h"

#include <vtkMultiProcessController.h>

#include <cstring>
#include <fstream>
#include <unordered_map>
#include <utility>
#include <vtksys/SystemInformation.hxx>

#include "core/base/errors.h"
#include "parallel/reporting.h"

namespace manifold::support::ranks {
namespace {

/// Null in a plain VTK program.
vtkMultiProcessController* controller() { return vtkMultiProcessController::GetGlobalController(); }

int ranks_with(const std::string& key) {
  const Names keys = concatenate(Names{key});
  return static_cast<int>(std::count(keys.begin(), keys.end(), key));
}

std::string machine_name() { return vtksys::SystemInformation().GetHostname(); }

/// The cores that this process may run on; empty if the system does not say.
std::string allowed_cores() {
  std::ifstream status("/proc/self/status");
  std::string line;
  while (std::getline(status, line) && line.rfind("Cpus_allowed:", 0) != 0) {
  }
  return line;
}

}  // namespace

int count() { return controller() ? std::max(1, controller()->GetNumberOfProcesses()) : 1; }

int own() { return count() > 1 ? controller()->GetLocalProcessId() : 0; }

std::vector<Index> gather(Index amount) {
  const vtkIdType own_amount = amount;
  std::vector<vtkIdType> amounts(count(), own_amount);
  if (count() > 1) {
    controller()->AllGather(&own_amount, amounts.data(), 1);
  }
  return {amounts.begin(), amounts.end()};
}

void gather_bytes(const void* bytes, const std::vector<Index>& sizes, void* all) {
  const auto* source = static_cast<const char*>(bytes);
  if (count() == 1) {
    std::copy_n(source, sizes[0], static_cast<char*>(all));
    return;
  }
  // MPI counts in 32 bits, so the bytes go in rounds.
  constexpr Index round_limit = Index{1} << 28;
  const Index most = round_limit / count();
  std::vector<vtkIdType> lengths(count());
  std::vector<vtkIdType> offsets(count());
  for (Index sent = 0; sent < *std::max_element(sizes.begin(), sizes.end()); sent += most) {
    std::transform(sizes.begin(), sizes.end(), lengths.begin(),
                   [&](Index size) { return std::clamp<Index>(size - sent, 0, most); });
    std::exclusive_scan(lengths.begin(), lengths.end(), offsets.begin(), vtkIdType{0});
    std::vector<char> round(offsets.back() + lengths.back());
    controller()->AllGatherV(source + std::min(sent, sizes[own()]), round.data(), lengths[own()],
                             lengths.data(), offsets.data());
    auto* target = static_cast<char*>(all);
    for (int rank = 0; rank < count(); target += sizes[rank++]) {
      std::copy_n(round.data() + offsets[rank], lengths[rank],
                  target + std::min(sent, sizes[rank]));
    }
  }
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
  const std::vector<Index> amounts = gather(amount);
  return {std::accumulate(amounts.begin(), amounts.begin() + own(), Index{0}),
          std::accumulate(amounts.begin(), amounts.end(), Index{0})};
}

int on_machine() { return count() > 1 ? ranks_with(machine_name()) : 1; }

int on_cores() { return count() > 1 ? ranks_with(machine_name() + allowed_cores()) : 1; }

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
