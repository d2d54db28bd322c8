/**
 * @class vtkFeatureTableReader
 * @brief Reads delimited text into a table in which a missing value is NaN.
 *
 * The encoding, delimiter, decimal mark and header are found from the text, unless they are set.
 * A column whose cells are all numbers or missing becomes a vtkDoubleArray, and any other a
 * vtkStringArray. The field data array "LabelColumns" lists those that are no default features:
 * empty ones, and an unnamed first column of row numbers, which is called "Row".
 * The whole table is piece 0; other pieces are empty.
 */

#ifndef vtkFeatureTableReader_h
#define vtkFeatureTableReader_h

#include <vtkTableAlgorithm.h>

#include <string>

#include "vtkManifoldLearningFiltersModule.h"

class VTKMANIFOLDLEARNINGFILTERS_EXPORT vtkFeatureTableReader : public vtkTableAlgorithm {
 public:
  static vtkFeatureTableReader* New();
  vtkTypeMacro(vtkFeatureTableReader, vtkTableAlgorithm);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  vtkFeatureTableReader(const vtkFeatureTableReader&) = delete;
  void operator=(const vtkFeatureTableReader&) = delete;

  enum Choices { AUTOMATIC = 0 };
  enum Delimiters { COMMA = 1, SEMICOLON, TAB, BAR, SPACES };
  enum DecimalMarks { DECIMAL_POINT = 1, DECIMAL_COMMA };
  enum Headers { PRESENT = 1, ABSENT };

  vtkSetFilePathMacro(FileName);
  vtkGetFilePathMacro(FileName);

  /// AUTOMATIC, or one of Delimiters.
  vtkSetClampMacro(Delimiter, int, AUTOMATIC, SPACES);
  vtkGetMacro(Delimiter, int);

  /// AUTOMATIC, or one of DecimalMarks.
  vtkSetClampMacro(DecimalMark, int, AUTOMATIC, DECIMAL_COMMA);
  vtkGetMacro(DecimalMark, int);

  /// Whether a row names the columns: AUTOMATIC, or one of Headers.
  vtkSetClampMacro(Header, int, AUTOMATIC, ABSENT);
  vtkGetMacro(Header, int);

  /// A name that iconv knows, such as "windows-1252". If empty, the encoding is detected.
  vtkSetStdStringFromCharMacro(Encoding);
  vtkGetCharFromStdStringMacro(Encoding);

  /// Whether the features become the components of one column, "Features". ParaView takes a time
  /// that grows with the square of the number of separate columns.
  vtkSetMacro(JoinColumns, bool);
  vtkGetMacro(JoinColumns, bool);

 protected:
  vtkFeatureTableReader();
  ~vtkFeatureTableReader() override;

  int RequestInformation(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;
  int RequestData(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;

 private:
  char* FileName = nullptr;
  int Delimiter = AUTOMATIC;
  int DecimalMark = AUTOMATIC;
  int Header = AUTOMATIC;
  std::string Encoding;
  bool JoinColumns = false;
};

#endif
