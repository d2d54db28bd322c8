/**
 * @class vtkWholeTableWriter
 * @brief Writes the rows of all ranks, with the field data of the first, to one .vtt file.
 */

#ifndef vtkWholeTableWriter_h
#define vtkWholeTableWriter_h

#include <vtkXMLDataObjectWriter.h>

#include "vtkManifoldLearningFiltersModule.h"

class VTKMANIFOLDLEARNINGFILTERS_EXPORT vtkWholeTableWriter : public vtkXMLDataObjectWriter {
 public:
  static vtkWholeTableWriter* New();
  vtkTypeMacro(vtkWholeTableWriter, vtkXMLDataObjectWriter);
  vtkWholeTableWriter(const vtkWholeTableWriter&) = delete;
  void operator=(const vtkWholeTableWriter&) = delete;

 protected:
  vtkWholeTableWriter() = default;
  ~vtkWholeTableWriter() override = default;

  int WriteInternal() override;
};

#endif
