#include "output.hpp"

#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <system_error>

#include <inertia/error.hpp>
#include <inertia/files.hpp>
#include <inertia/messages.hpp>

namespace inertia::cli {
namespace {

std::atomic<const char*> unfinished_file{nullptr};

extern "C" void remove_unfinished_file(int signal) {
  if (const char* file = unfinished_file.load()) ::unlink(file);
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

void remove_if_interrupted(const char* file) {
  unfinished_file = file;
  for (const int signal : {SIGHUP, SIGINT, SIGPIPE, SIGTERM}) {
    // A signal that the caller ignores, as nohup does, stays ignored.
    if (std::signal(signal, remove_unfinished_file) == SIG_IGN) std::signal(signal, SIG_IGN);
  }
}

}  // namespace

void set_up_signals() {
  // Past a limit on file sizes, the write should fail and not the process.
  std::signal(SIGXFSZ, SIG_IGN);
  // A closed pipe ends the program quietly, even if the caller ignores or blocks the signal.
  std::signal(SIGPIPE, SIG_DFL);
  sigset_t closed_pipe;
  sigemptyset(&closed_pipe);
  sigaddset(&closed_pipe, SIGPIPE);
  ::sigprocmask(SIG_UNBLOCK, &closed_pipe, nullptr);
  survive_truncated_files();
}

Output::Output(const std::optional<std::string>& file, const std::filesystem::path& temporary) {
  if (!file) return;
  temporary_name_ = file_.emplace(*file, temporary).temporary();
  if (awaits_commit()) remove_if_interrupted(temporary_name_.c_str());
}

Output::~Output() {
  file_.reset();
  if (!temporary_name_.empty()) unfinished_file = nullptr;
}

void Output::write(std::string_view text) {
  if (file_) {
    file_->write(text);
  } else if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() ||
             std::fflush(stdout) != 0) {
    throw Error(ErrorCode::cannot_write, "cannot write: " + std::generic_category().message(errno),
                "standard output");
  }
}

void Output::commit() {
  if (file_) file_->commit();
}

void print_message(std::string_view message) {
  print_verbatim(respell_options(message, OptionSpelling::command_line));
}

void print_verbatim(std::string_view message) {
  // Line breaks are escaped, but for those before a quoted line and the caret under it.
  std::string quotation;
  if (message.ends_with(" ^")) {
    for (int line = 0; line < 2 && message.rfind("\n  ") != std::string_view::npos; ++line) {
      const std::size_t at = message.rfind("\n  ");
      quotation.insert(0, '\n' + printable(message.substr(at + 1)));
      message = message.substr(0, at);
    }
  }
  std::fputs(("inertia: " + printable(message) + quotation + '\n').c_str(), stderr);
}

ExitStatus report_checks(const std::string& subject, const Analysis& analysis, bool strict,
                         std::optional<double> max_error) {
  const std::vector<std::string> messages = failed_checks(analysis, strict, max_error);
  const std::string lead = subject + ": ";
  for (const std::string& message : messages) print_message(lead + message);
  return messages.empty() ? ExitStatus::done : ExitStatus::check_failed;
}

}  // namespace inertia::cli
