"""Embeds a split roll, and pickles the map and the warnings. Usage: subset.py RESULT_FILE"""

import pickle
import sys
from pathlib import Path

import numpy as np
from paraview import simple

from job import fetch, split_table, support

with support.messages() as reported:
    table = fetch(simple.ManifoldDeformation(Input=split_table("shapes.roll(100_000)[0]")))["table"]
Path(sys.argv[1]).write_bytes(pickle.dumps((np.c_[table["PC1"], table["PC2"]], reported.warnings)))
