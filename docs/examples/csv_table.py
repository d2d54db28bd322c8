"""Twelve sensor columns become a map of the lamp that lights them; new rows are then placed."""

from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from paraview import simple

import common

header, *lines = (common.TESTING_DATA / "sensors.csv").read_text().splitlines(keepends=True)
with TemporaryDirectory() as folder:
    known_file, new_file = Path(folder, "known.csv"), Path(folder, "new.csv")
    known_file.write_text("".join([header, *lines[:-60]]))
    new_file.write_text("".join([header, *lines[-60:]]))

    flat = simple.ManifoldDeformation(Input=simple.FeatureTableReader(FileName=str(known_file)))
    placed = simple.ManifoldMap(Input=simple.FeatureTableReader(FileName=str(new_file)),
                                Model=simple.OutputPort(flat, common.EMBEDDING))
    known, new = common.fetch(flat, common.EMBEDDING), common.fetch(placed)

(axes,) = common.panels(1, 1, height=4.8)
for table, style in ((known, dict(s=14, alpha=0.6)), (new, dict(s=60, marker="D", ec="black"))):
    column = table.GetColumnByName("quadrant")
    quadrants = np.array([column.GetValue(row) for row in range(column.GetNumberOfValues())])
    for colour, name in enumerate(np.unique(quadrants)):
        axes.scatter(*common.places(table)[quadrants == name].T, color=f"C{colour}",
                     label=name if table is known else f"{name}, new", **style)
axes.legend(loc="center left", bbox_to_anchor=(1, 0.5), frameon=False)
common.label_map(axes, f"12 columns: dimension {known.FieldData['EstimatedDimension'][0]}")
common.save(axes, "csv_table.png")
