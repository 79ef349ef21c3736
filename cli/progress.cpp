#include "progress.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <filesystem>
#include <string_view>
#include <utility>

#include <fmt/core.h>

#include <inertia/batch.hpp>

namespace inertia::cli {
namespace {

constexpr std::chrono::milliseconds redraw_interval{100};

std::string clock_text(double seconds) {
  const auto whole = static_cast<long>(seconds);
  return fmt::format("{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60);
}

std::string progress_line(std::size_t done, std::optional<std::size_t> total, double seconds) {
  constexpr std::size_t width = 24;
  if (!total || *total == 0 || *total < done)
    return fmt::format("{} done  {}", done, clock_text(seconds));
  std::string line =
      fmt::format("[{:-<{}}] {:3}%  {}/{}  {}", std::string(width * done / *total, '#'), width,
                  100 * done / *total, done, *total, clock_text(seconds));
  if (done == 0 || seconds < 2) return line;
  const double left = seconds * static_cast<double>(*total - done) / static_cast<double>(done);
  return line + ", " + clock_text(left) + " left";
}

std::size_t terminal_columns() {
  winsize size{};
  return ::ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

}  // namespace

bool Progress::can_be_shown() {
  const char* terminal = std::getenv("TERM");
  return ::isatty(STDERR_FILENO) != 0 && (!terminal || std::string_view(terminal) != "dumb");
}

Progress::Progress(std::vector<std::string> operands, std::optional<std::string> list)
    : thread_(&Progress::count_and_draw, this, std::move(operands), std::move(list)) {}

Progress::~Progress() {
  make_way([&] { ended_ = true; });
  ending_.notify_one();
  thread_.join();
}

void Progress::make_way(const std::function<void()>& print) {
  const std::scoped_lock lock(mutex_);
  if (std::exchange(visible_, false)) std::fputs("\r\x1b[K", stderr);
  print();
}

void Progress::count_and_draw(std::vector<std::string> operands,
                              const std::optional<std::string>& list) {
  using Clock = std::chrono::steady_clock;
  const Clock::time_point start = Clock::now();
  Clock::time_point due = start + redraw_interval;
  std::optional<std::size_t> total;
  const auto draw = [&] {
    const std::chrono::duration<double> elapsed = Clock::now() - start;
    const std::string line = progress_line(done_, total, elapsed.count());
    const std::scoped_lock lock(mutex_);
    if (ended_) return;
    std::fputs(('\r' + line.substr(0, terminal_columns() - 1) + "\x1b[K").c_str(), stderr);
    visible_ = true;
    due = Clock::now() + redraw_interval;
  };
  try {
    // A list in a pipe can be read only once.
    if (!list || (*list != "-" && std::filesystem::is_regular_file(*list))) {
      batch::InputQueue inputs(std::move(operands), list);
      std::size_t count = 0;
      for (; !ended_ && inputs.next(); ++count) {
        if (Clock::now() > due) draw();
      }
      total = count;
    }
  } catch (const std::exception&) {
    total.reset();  // The run meets the same fault, and reports it.
  }
  while (!ended_) {
    draw();
    std::unique_lock lock(mutex_);
    ending_.wait_for(lock, redraw_interval, [&] { return ended_.load(); });
  }
}

}  // namespace inertia::cli
