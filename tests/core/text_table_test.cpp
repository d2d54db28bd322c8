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

std::string error_of(const std::string& text, const Dialect& dialect = {}) {
  try {
    return "no error: " + summary(text, dialect);
  } catch (const InputError& error) {
    return error.what();
  }
}

std::string repeated(const std::string& text, int times) {
  std::string all;
  while (times-- > 0) {
    all += text;
  }
  return all;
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
           "# a, b\nx,y\n# start\n1.5,2\n# more\n3,4.25\n",
           "% Model: a.mph\n% x y\n1.5 2\n% more to come\n3 4.25\n",
           "% x,y\n1.5,2\n3,4.25\n",
           "//x y\n1.5 2\n3 4.25\n",
           "#x y\n1.5\t2\n3 4.25\n",
           ",,\n,x,y\n,1.5,2\n,3,4.25\n",
           "x,,y\n1.5,,2\n3,,4.25\n",
           "Exported 11/03/2021 12:57\nx,y\n1.5,2\n3,4.25\n",
       }) {
    EXPECT_EQ(summary(form), "x=1.5 3|y=2 4.25") << form;
  }
}

TEST(TextTable, UnitsAndFootersAreLeftOutWithAWarning) {
  for (const char* form : {"x,y\nmm,kg\n1.5,2\n3,4.25\n", "x,y\n-,-\n1.5,2\n3,4.25\n",
                           "x,y\n1.5,2\n3,4.25\nSource: us\n", "x,y\n1.5,2\n3,4.25\nTotal,6.25\n",
                           "x;y\n1,5;2\n3;4,25\nSUMME;6,25\n", "x,y\n1.5,2\nx,y\n3,4.25\n"}) {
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
  EXPECT_EQ(summary("Title,\na,b\n1,\n,2\n"), "a=1 nan|b=nan 2");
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
  EXPECT_REFUSED(std::string("a\0,\0b\0", 6), "Line 1 holds a NUL byte");
  std::string wide = "1";
  for (int column = 0; column < 100'000; ++column) {
    wide += ",1";
  }
  EXPECT_REFUSED(wide, "the limit is 100000");
}

TEST(TextTable, SpreadsheetErrorsOfAnyLanguageAreGaps) {
  for (const std::string error :
       {"#NAME?", "#NV", "#SPILL!", "####", "#N/D", "#¡VALOR!", "#Н/Д", "#DIV/0!", "#Num!"}) {
    EXPECT_EQ(summary("a,b,c\n1,2,3\n" + error + ",5,6\n7,8,9\n"), "a=1 nan 7|b=2 5 8|c=3 6 9");
    EXPECT_EQ(summary(("a;b\n" + error + ";").append(error) + "\n1,5;2\n3;4\n"),
              "a=nan 1.5 3|b=nan 2 4");
    EXPECT_EQ(summary("a b\n1 2\n3 4\n" + error + " 6\n"), "a=1 3 nan|b=2 4 6");
    EXPECT_EQ(summary("a\n1\n" + error + "\n3\n"), "a=1 nan 3");
    EXPECT_EQ(summary(error + ",2\n3,4\n5,6\n"), "Field 0=nan 3 5|Field 1=2 4 6");
  }
  EXPECT_EQ(summary("a,b,c\n1,2,3\n#NV,5\n7,8,9\n"), "a=1 nan 7|b=2 5 8|c=3 nan 9!");
  EXPECT_EQ(summary("tag,x\n#A,1\n#FFF,2\n"), "tag='#A' '#FFF'|x=1 2");
}

TEST(TextTable, NoLineWithTheShapeOfDataIsLeftOutUnsaid) {
  for (const std::string line :
       {"#4,5,6", "# 4,5,6", "% 4,5,6", "#word,5,6", "#a,b,c", "# 4 5 6"}) {
    const std::string text = "a,b,c\n1,2,3\n" + line + "\n7,8,9\n7,8,9\n";
    EXPECT_EQ(summary(text), "a=1 7 7|b=2 8 8|c=3 9 9!") << line;
    EXPECT_EQ(parse_table(text).warnings.at(0).find("Line 3 was left out"), 0);
  }
  EXPECT_EQ(summary("4;5;6\na,b,c\n1,2,3\n7,8,9\n"), "a=1 7|b=2 8|c=3 9!");
  const TextTable table = parse_table(repeated("1;2;3\n", 20) + repeated("4,5,6\n", 30));
  EXPECT_EQ(table.warnings.at(0).find("Line 1 and 19 more below it were left out"), 0);
}

TEST(TextTable, TheEncodingIsDetected) {
  EXPECT_EQ(summary("Temp \xB0"
                    "C,RH %\r\n1,2\r\n"),
            "Temp °C=1|RH %=2");
  EXPECT_EQ(summary("a;b\n1;26,98 \x80\n"), "a=1|b=26.98");
  EXPECT_EQ(summary(std::string("\xFF\xFE\xB0\0\t\0y\0\r\0\n\0"
                                "1\0\t\0"
                                "2\0",
                                18)),
            "°=1|y=2");
  EXPECT_EQ(summary("µm,Zürich\n1,2\n"), "µm=1|Zürich=2");
  const TextTable late = parse_table("x,town\n" + repeated("1,Bonn\n", 50'000) + "2,K\xF6ln\n");
  EXPECT_EQ(late.columns.at(1).texts.back(), "Köln");
}

TEST(TextTable, TheEncodingCanBeSet) {
  const auto in = [](const char* name) { return Dialect{0, 0, Header::automatic, name}; };
  EXPECT_EQ(summary("\x8E\x9E,y\n1,2\n", in("Shift_JIS")), "時=1|y=2");
  EXPECT_EQ(error_of("x\n\xE9\n", in("UTF-8")).find("Line 2 is not UTF-8 text"), 0);
  EXPECT_EQ(error_of("x\n1\n", in("Runes")).find("The encoding Runes is not known"), 0);
}

TEST(TextTable, FormattedCellsAreNumbers) {
  EXPECT_EQ(summary("a,b,c\n27.0%,\"$2,697.87\",TRUE\n-5 %,-$3,false\n"),
            "a=0.27 -0.05|b=2697.87 -3|c=1 0");
  EXPECT_EQ(summary("a;b;c\n26,98 €;12,5%;WAHR\n-1.000,00\u00a0€;1%;FALSCH\n"),
            "a=26.98 -1000|b=0.125 0.01|c=1 0");
  EXPECT_EQ(summary("a,b\n\"$1,234\",(£2)\n$ (5),£-3\n"), "a=1234 -5|b=-2 -3");
  EXPECT_EQ(summary("a,b\nTRUE,FALSE\n"), "a=1|b=0");
  EXPECT_EQ(summary("TRUE,FALSE\n"), "Field 0=1|Field 1=0");
  EXPECT_EQ(summary("true,predicted\n1,2\n"), "true=1|predicted=2");
  EXPECT_EQ(summary("a,b\n5 kg,1\n6 kg,2\n"), "a='5 kg' '6 kg'|b=1 2!");
  EXPECT_EQ(parse_local_number("1.1%", '.'), 0.011);
  for (const char* cell :
       {"%", "$", "(5", "5)", "5%%", "$5a", "--5", "+-5", "- 5", "()", "e5", "5e"}) {
    EXPECT_FALSE(parse_any_number(cell)) << cell;
  }
}

TEST(TextTable, YearsAndEvenStepsNameColumns) {
  EXPECT_EQ(summary("country,2019,2020,2021,2022,2023\nChad,1,2,3,4,5\n"),
            "country='Chad'|2019=1|2020=2|2021=3|2022=4|2023=5!");
  EXPECT_EQ(summary("land;1990;2005\nA;1500;2500\n"), "land='A'|1990=1500|2005=2500!");
  EXPECT_EQ(summary("id,400,500,600\na,7,3,4\n"), "id='a'|400=7|500=3|600=4!");
  EXPECT_EQ(summary("Ann,1901,1980\nBob,1920,1999\n"),
            "Field 0='Ann' 'Bob'|Field 1=1901 1920|Field 2=1980 1999");
  EXPECT_EQ(summary("1,2,3\n4.5,1,7\n"), "Field 0=1 4.5|Field 1=2 1|Field 2=3 7");
}

TEST(TextTable, SpacesAndTabsMayBeMixed) {
  for (const auto& [first, second] :
       {std::pair("1 2 3\n", "4\t5\t6\n"), {"1\t2\t3\n", "4 5 6\n"}}) {
    for (const std::string header : {"", "x y z\n", "x\ty\tz\n"}) {
      const TextTable table = parse_table(header + repeated(first, 20) + repeated(second, 30));
      std::vector<double> expected(20, 3);
      expected.resize(50, 6);
      EXPECT_EQ(table.columns.at(2).numbers, expected);
      EXPECT_TRUE(table.warnings.empty());
    }
  }
  EXPECT_EQ(summary("id,at\n1,12 Elm Rd\n2,5 High St\n"), "id=1 2|at='12 Elm Rd' '5 High St'");
  EXPECT_EQ(summary("a,b\n1,5 kg\n2,6 kg\n"), "a=1 2|b='5 kg' '6 kg'!");
  EXPECT_EQ(summary("the name\tx\nRun 1\t2\nRun 2\t3\n"), "the name='Run 1' 'Run 2'|x=2 3");
}

TEST(TextTable, NamesWithSpacesFollowPaddedColumns) {
  EXPECT_EQ(summary("No T (°C) Heat flow\n1  2,5    3\n2  4      5\n"),
            "No=1 2|T (°C)=2.5 4|Heat flow=3 5");
  EXPECT_EQ(summary("  No  T (K) Heat flow\n   1    2.5         3\n   2      4         5\n"),
            "No=1 2|T (K)=2.5 4|Heat flow=3 5");
  EXPECT_EQ(summary("% Length unit: m\n% x    y    T (K)\n1      2    3\n"), "x=1|y=2|T (K)=3");
  EXPECT_EQ(summary("% x y T\n1 2 3\n"), "x=1|y=2|T=3");
  EXPECT_EQ(summary("%CPU,%MEM\n1,2\n"), "%CPU=1|%MEM=2");
}

TEST(TextTable, AFirstLineMayGiveTheDelimiterOrTheNumberOfRows) {
  EXPECT_EQ(summary("sep=;\n1;2\n3;4\n"), "Field 0=1 3|Field 1=2 4");
  EXPECT_EQ(summary("SEP=:\r\n1:2\r\n"), "Field 0=1|Field 1=2");
  EXPECT_REFUSED("sep=;\na;b\n1;2\n3;4\n5;6;7\n", "Line 5 has 3 cells");
  EXPECT_EQ(summary("2\n1 2 3\n4 5 6\n"), "Field 0=1 4|Field 1=2 5|Field 2=3 6!");
}

TEST(TextTable, AStrayQuoteAmongQuotedLineBreaksIsTextAtAnySize) {
  for (const int rows : {200, 150'000}) {
    const TextTable table = parse_table("x,note\n1,5\"\n" + repeated("2,\"one\ntwo\"\n", rows));
    std::vector<std::string> expected(rows + 1, "one\ntwo");
    expected[0] = "5\"";
    EXPECT_EQ(table.columns.at(1).texts, expected);
  }
  EXPECT_EQ(summary("a,b,x\n5\",\"u\nv\",1\n"), "a='5\"'|b='u\nv'|x=1");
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
  const std::vector<std::string> pieces{"1", "0", "234", ",",  ",",  ";",   "\n", "\n",
                                        "a", "#", "\"",  ".",  "\t", " ",   "-",  "Total",
                                        "%", "$", "(",   "  ", "°",  "sep="};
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
