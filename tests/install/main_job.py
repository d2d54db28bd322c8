"""Flattens the Swiss roll with an installed plugin. The argument is the prefix it must be in."""

import sys
from pathlib import Path

from paraview import servermanager, simple

roll = simple.OpenDataFile(str(Path(__file__).parents[2] / "testing_data" / "swiss_roll.vtp"))
table = servermanager.Fetch(simple.ManifoldDeformation(Input=roll), idx=1)
assert table.GetFieldData().GetArray("EstimatedDimension").GetValue(0) == 2
low, high = table.GetColumnByName("PC1").GetRange()
assert abs((high - low) / table.GetColumnByName("Length").GetRange()[1] - 1) < 0.03

mapped = {Path(line[line.index("/"):]) for line in Path("/proc/self/maps").read_text().splitlines()
          if "/" in line}
libraries = [path for path in mapped if "ManifoldLearning" in path.name]
assert len(libraries) == 2, libraries
assert all(path.is_relative_to(Path(sys.argv[1]).resolve()) for path in libraries), libraries
print("The installed plugin flattens the roll.")
