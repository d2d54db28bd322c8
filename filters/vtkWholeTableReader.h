/**
 * @class vtkWholeTableReader
 * @brief Reads all of a .pvtt file. Its superclass drops text, and all pieces but the last.
 */

#ifndef vtkWholeTableReader_h
#define vtkWholeTableReader_h

#include <vtkXMLPTableReader.h>

#include "vtkManifoldLearningFiltersModule.h"

class VTKMANIFOLDLEARNINGFILTERS_EXPORT vtkWholeTableReader : public vtkXMLPTableReader {
 public:
  static vtkWholeTableReader* New();
  vtkTypeMacro(vtkWholeTableReader, vtkXMLPTableReader);
  vtkWholeTableReader(const vtkWholeTableReader&) = delete;
  void operator=(const vtkWholeTableReader&) = delete;

 protected:
  vtkWholeTableReader() = default;
  ~vtkWholeTableReader() override = default;

  void ReadXMLData() override;
};

#endif
