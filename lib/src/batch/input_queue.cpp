#include <deque>
#include <filesystem>
#include <system_error>
#include <utility>

#include <inertia/batch.hpp>

#include "batch/file_list.hpp"
#include "batch/search.hpp"

namespace inertia::batch {

struct InputQueue::State {
  std::vector<std::string> names;
  std::size_t names_taken = 0;
  std::optional<FileList> list;
  std::optional<Search> search;
  /// Found only to learn whether there are many.
  std::deque<Input> ahead;
  bool is_many = true;
  PassedOver passed_over;

  std::optional<Input> find_next() {
    if (search) {
      if (auto input = search->next(&passed_over)) return input;
    }
    if (names_taken < names.size()) return search.emplace(names[names_taken++]).next(&passed_over);
    std::optional<Input> listed = list ? list->next() : std::nullopt;
    if (!listed || listed->error) return listed;
    // A pipe would keep the run waiting, and a device may never end.
    std::error_code ignored;
    if (std::filesystem::is_other(listed->name, ignored))
      return Input{listed->name, Error(ErrorCode::cannot_read, "not a regular file")};
    return search.emplace(listed->name).next(&passed_over);
  }
};

InputQueue::InputQueue(std::vector<std::string> names, const std::optional<std::string>& list)
    : state_(std::make_unique<State>()) {
  state_->names = std::move(names);
  if (list) {
    state_->list.emplace(*list);
    return;
  }
  for (int i = 0; i < 2; ++i) {
    if (auto input = state_->find_next()) state_->ahead.push_back(std::move(*input));
  }
  state_->is_many = state_->ahead.size() > 1;
}

InputQueue::~InputQueue() = default;

std::optional<Input> InputQueue::next() {
  if (state_->ahead.empty()) return state_->find_next();
  Input input = std::move(state_->ahead.front());
  state_->ahead.pop_front();
  return input;
}

std::vector<std::string> InputQueue::passed_over() const { return state_->passed_over.sentences(); }

bool InputQueue::is_many() const { return state_->is_many; }

}  // namespace inertia::batch
