#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "core/base/progress.h"

namespace manifold {

enum class Header { automatic, present, absent };

/// What the user says about a file. Whatever is left at its default is found from the text.
struct Dialect {
  char delimiter = 0;     ///< A space stands for any run of spaces and tabs.
  char decimal_mark = 0;  ///< '.' or ','.
  Header header = Header::automatic;
  std::string encoding{};  ///< A name that iconv knows.
};

/// Holds either numbers, with NaN for a missing value, or texts.
struct TableColumn {
  std::string name;
  std::vector<double> numbers;
  std::vector<std::string> texts;
  /// No default feature: it has no values, or holds the row numbers that pandas and R write.
  bool is_label = false;
};

struct TextTable {
  /// Of equal length, and with distinct names.
  std::vector<TableColumn> columns;
  /// What was left out or guessed, for the user.
  std::vector<std::string> warnings;
};

/// Reads delimited text. Throws InputError, naming the line, where it would have to guess.
TextTable parse_table(std::string text, const Dialect& dialect = {}, const Progress& progress = {});

/// Reads a file with parse_table. Refuses one that is too large before reading it.
TextTable read_table(const std::filesystem::path& path, const Dialect& dialect = {},
                     const Progress& progress = {});

}  // namespace manifold
