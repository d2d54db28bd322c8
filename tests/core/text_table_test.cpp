#include <gtest/gtest.h>

#include <cmath>
#include <random>
#include <sstream>

#include "core/base/errors.h"
#include "text/notation.h"
#include "text/table.h"

namespace manifold {
namespace {

/// "x=1 2|name='a' 'b'", and a ! for each warning.
std::string summary(const std::string& text, const Dialect& dialect = {}) {
  const TextTable table = parse_table(text, dialect);
  std::ostringstream out;
  out.precision(12);
  for (const TableColumn& column : table.columns) {
    out << (&column == table.columns.data() ? "" : "|") << column.name;
    const char* separator = "=";
    for (const double number : column.numbers) {
      out << std::exchange(separator, " ") << number;
    }
    for (const std::string& cell : column.texts) {
      out << std::exchange(separator, " ") << "'" << cell << "'";
    }
  }
  return out.str() + std::string(table.warnings.size(), '!');
}

std::string error_of(const std::string& text) {
  try {
    return "no error: " + summary(text);
  } catch (const InputError& error) {
    return error.what();
  }
}

#define EXPECT_REFUSED(text, cause) EXPECT_PRED_FORMAT2(testing::IsSubstring, cause, error_of(text))

TEST(TextTable, EveryFormOfOneTableReadsTheSame) {
  for (const char* form : {
           "x,y\n1.5,2\n3,4.25\n",
           "x,y\r\n1.5,2\r\n3,4.25",
           "x,y\r1.5,2\r3,4.25\r",
           "\xEF\xBB\xBFx,y\n1.5,2\n3,4.25\n",
           "x;y\n1.5;2\n3;4.25\n",
           "x;y\n1,5;2\n3;4,25\n",
           "x\ty\n1,5\t2\n3\t4,25\n",
           "x|y\n1.5|2\n3|4.25\n",
           "  x   y\n 1.5  2\n 3    4.25 \n",
           "# x y\n1.5 2\n3 4.25\n",
           "# made today\n# x,y\n1.5,2\n3,4.25\n",
           "\"x\",\"y\"\n\"1,5\",\"2\"\n\"3\",\"4,25\"\n",
           "x , y\n 1.5 , +2\n3e0, 0.425D+01\n",
           "x,y,\n1.5,2,\n3,4.25,\n,,\n",
           "x,y\n1.5,2,\n3,4.25,\n",
           "x,y,\n1.5,2\n3,4.25\n",
           "\n\nx,y\n\n1.5,2\n  \n,\n3,4.25\n\n",
           "My run\nx,y\n1.5,2\n3,4.25\n",
           "My run,\n,\nx,y\n1.5,2\n3,4.25\n",
           "Run 7, March, rig 2\nx;y\n1,5;2\n3;4,25\n",
           "Author,Ann\n\nx,y\n1.5,2\n3,4.25\n",
           "sep=;\nx;y\n1,5;2\n3;4,25\n",
           "# a, b\nx,y\n# start\n1.5,2\n# 1,2\n3,4.25\n",
       }) {
    EXPECT_EQ(summary(form), "x=1.5 3|y=2 4.25") << form;
  }
}

TEST(TextTable, UnitsAndFootersAreLeftOutWithAWarning) {
  for (const char* form :
       {"x,y\nmm,kg\n1.5,2\n3,4.25\n", "x,y\n-,-\n1.5,2\n3,4.25\n",
        "x,y\n1.5,2\n3,4.25\nSource: us\n", "x,y\n1.5,2\n3,4.25\nTotal,6.25\n"}) {
    EXPECT_EQ(summary(form), "x=1.5 3|y=2 4.25!") << form;
  }
}

TEST(TextTable, AFileWithoutHeaderKeepsItsFirstRow) {
  EXPECT_EQ(summary("1,5;2,5\n"), "Field 0=1.5|Field 1=2.5");
  EXPECT_EQ(summary("a,1\nb,2\n"), "Field 0='a' 'b'|Field 1=1 2");
  EXPECT_EQ(summary("NA,1\n2,\n3,4\n"), "Field 0=nan 2 3|Field 1=1 nan 4");
  EXPECT_EQ(summary("0,1\n0.5,0.9\n"), "Field 0=0 0.5|Field 1=1 0.9");
  EXPECT_EQ(summary("Title\n1,2\n3,4\n"), "Field 0=1 3|Field 1=2 4!");
}

TEST(TextTable, NumbersCanNameColumns) {
  EXPECT_EQ(summary("0,1,2\n0.5,7,3\n"), "0=0.5|1=7|2=3!");
  EXPECT_EQ(summary("t,400,410\n1,7,3\n2,8,4\n"), "t=1 2|400=7 8|410=3 4!");
  const TextTable spectra = parse_table("id,1,2,4,5,6,7,8,9\na,3,1,4,1,5,9,2,6\n");
  EXPECT_EQ(spectra.columns.at(3).name, "4");
  EXPECT_EQ(summary("1,2\n3,4\n", {0, 0, Header::present}), "1=3|2=4");
  EXPECT_EQ(summary("0,1,2\n0.5,7,3\n", {0, 0, Header::absent}),
            "Field 0=0 0.5|Field 1=1 7|Field 2=2 3");
}

TEST(TextTable, MissingValuesAreNaN) {
  EXPECT_EQ(summary("a,b,c\nNA,,\n1,2,\n3,n/a,"), "a=nan 1 3|b=nan 2 nan|c=nan nan nan");
  EXPECT_EQ(summary("a,b\nNA,NA\n1,2\n"), "a=nan 1|b=nan 2");
  EXPECT_EQ(summary("a,b\n1\n2,3\n4,5\n"), "a=1 2 4|b=nan 3 5!");
}

TEST(TextTable, TextStaysText) {
  EXPECT_EQ(summary("n,x\n\"a,\"\"b\"\"\nc\",1\nNA,2\n5\" disk,3\n"),
            "n='a,\"b\"\nc' 'NA' '5\" disk'|x=1 2 3");
  EXPECT_EQ(summary("tags,x\na;b,1\nc;d,2\n"), "tags='a;b' 'c;d'|x=1 2");
  EXPECT_EQ(summary("color,x\n#f00,1\n#0f0,2\n"), "color='#f00' '#0f0'|x=1 2");
  EXPECT_EQ(summary("a,b\n1,x\n2,y\n3,4\n4,5\n"), "a=1 2 3 4|b='x' 'y' '4' '5'!");
  EXPECT_EQ(summary("a,b\nu,v\nw,z\n"), "a='u' 'w'|b='v' 'z'");
  EXPECT_EQ(summary("full name\nAnn Lee\n"), "full name='Ann Lee'");
  EXPECT_EQ(parse_table("a,b\n1,2\n2,about 3\n3,4\n4,5\n").warnings.at(0),
            "Line 3: \"about 3\" is not a number, so column 2 was read as text.");
}

TEST(TextTable, NamesAreDistinct) {
  EXPECT_EQ(summary("x,x,x_2,,x\n1,2,3,4,5\n"), "x=1|x_3=2|x_2=3|Field 3=4|x_4=5");
}

TEST(TextTable, RowNumbersOfPandasAndRAreMarked) {
  for (const char* form : {",x\n1,5\n2,6\n", "\"x\" \"y\"\n\"1\" 5 0\n\"2\" 6 0\n"}) {
    const TextTable table = parse_table(form);
    EXPECT_TRUE(table.columns.at(0).is_label) << form;
    EXPECT_EQ(table.columns.at(1).name, "x");
    EXPECT_EQ(table.columns.at(1).numbers, std::vector<double>({5, 6}));
  }
}

TEST(TextTable, TheFileDecidesWhatAMarkBeforeThreeDigitsMeans) {
  EXPECT_EQ(summary("a,b\n\"1,234\",0.5\n"), "a=1234|b=0.5");
  EXPECT_EQ(summary("a;b\n1.234;0,5\n"), "a=1234|b=0.5");
  EXPECT_EQ(summary("a;b\n1.234;5\n"), "a=1.234|b=5");
  EXPECT_EQ(summary("a;b\n1,234;5\n"), "a=1.234|b=5");
  EXPECT_REFUSED("a\tb\n1,234\t5\n", "Line 2: the comma in \"1,234\"");
  EXPECT_EQ(summary("a\tb\n1,234\t5\n", {0, '.'}), "a=1234|b=5");
  EXPECT_EQ(summary("a\tb\n1,234\t5\n", {0, ','}), "a=1.234|b=5");
}

TEST(TextTable, LocalNumbers) {
  EXPECT_EQ(parse_local_number("-1.234.567,5", ','), -1234567.5);
  EXPECT_EQ(parse_local_number("\u22121\u00a0234,5e1", ','), -12345);
  EXPECT_EQ(parse_local_number("1'234.5", '.'), 1234.5);
  for (const char* cell : {"1.2.3", "01.02.2024", "0.123", "1.2345", "3D2", ",", "1,5,", "+"}) {
    EXPECT_FALSE(parse_local_number(cell, ',')) << cell;
  }
}

TEST(TextTable, FaultsAreNamedWithTheirLine) {
  EXPECT_REFUSED("a,b\n1,2\n\n3,4,5\n6,7\n8,9\n", "Line 4 has 3 cells");
  EXPECT_REFUSED("a,b\n1,5,2,5\n3,5,4,5\n", "Line 2 has 4 cells");
  EXPECT_REFUSED("a,b\n1,\"x\n2,y\n", "Line 2 opens a quote");
  EXPECT_REFUSED("a,b\n0,w\n1,\"x\n2,\"y\"\n3,z\n", "Line 3 opens a quote");
  EXPECT_REFUSED("a,b\n1,caf\xE9\n", "Line 2 is not UTF-8");
  EXPECT_REFUSED(std::string("a\0,\0b\0", 6), "not UTF-8");
  std::string wide = "1";
  for (int column = 0; column < 100'000; ++column) {
    wide += ",1";
  }
  EXPECT_REFUSED(wide, "the limit is 100000");
}

TEST(TextTable, NoDataGivesNoRows) {
  EXPECT_EQ(summary(""), "!");
  EXPECT_EQ(summary("a,b\n"), "a|b!");
}

TEST(TextTable, ALongFileWithQuotedLineBreaksReadsBackExactly) {
  std::mt19937 random(1);
  std::normal_distribution<double> normal;
  std::vector<double> numbers(80'000);
  std::vector<std::string> texts;
  std::ostringstream text;
  text.precision(17);
  text << "x,note\n";
  for (double& number : numbers) {
    number = normal(random);
    texts.push_back("row,\n" + std::to_string(texts.size()) + "\nend");
    text << number << ",\"" << texts.back() << "\"\n";
  }
  const TextTable table = parse_table(text.str());
  EXPECT_EQ(table.columns.at(0).numbers, numbers);
  EXPECT_EQ(table.columns.at(1).texts, texts);
  EXPECT_REFUSED(text.str() + "1,2,3\n", "Line 240002 has 3 cells");
}

TEST(TextTable, AnyTextGivesAnEvenTableOrAnInputError) {
  const std::vector<std::string> pieces{"1", "0", "234", ",", ",",  ";", "\n", "\n",
                                        "a", "#", "\"",  ".", "\t", " ", "-",  "Total"};
  std::mt19937 random(1);
  for (int trial = 0; trial < 3000; ++trial) {
    std::string text;
    for (auto length = random() % 30; length > 0; --length) {
      text += pieces[random() % pieces.size()];
    }
    try {
      const TextTable table = parse_table(text, {0, 0, static_cast<Header>(trial % 3)});
      const auto rows = [](const TableColumn& c) { return c.numbers.size() + c.texts.size(); };
      for (const TableColumn& column : table.columns) {
        EXPECT_EQ(rows(column), rows(table.columns[0])) << text;
      }
    } catch (const InputError& error) {
      EXPECT_PRED_FORMAT2(testing::IsSubstring, "Line ", error.what());
    }
  }
}

}  // namespace
}  // namespace manifold
