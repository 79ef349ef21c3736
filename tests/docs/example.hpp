#pragma once

#include <filesystem>
#include <functional>
#include <iostream>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include <inertia/inertia.hpp>

/// Runs a page's examples in a folder of their own, with copies of meshes/ and examples/. They may
/// use an `analysis` that they do not make.
inline void run_example(const std::vector<std::string>& lines_to_print,
                        const std::function<void(const inertia::Analysis&)>& example) {
  namespace fs = std::filesystem;
  const testing::TestInfo& test = *testing::UnitTest::GetInstance()->current_test_info();
  const fs::path folder = fs::path(EXAMPLE_SCRATCH) / test.name();
  fs::remove_all(folder);
  fs::create_directories(folder);
  for (const char* inputs : {"meshes", "examples"})
    fs::copy(fs::path(EXAMPLE_INPUTS) / inputs, folder / inputs, fs::copy_options::recursive);
  fs::current_path(folder);

  testing::internal::CaptureStdout();
  EXPECT_NO_THROW(example(inertia::analyze_file("meshes/bracket.obj")));
  const std::string printed = '\n' + testing::internal::GetCapturedStdout();
  for (const std::string& line : lines_to_print)
    EXPECT_THAT(printed, testing::HasSubstr('\n' + line + '\n'));
}
