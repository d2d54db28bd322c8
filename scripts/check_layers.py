"""Checks that the given files under filters/ include only lower layers.

Usage, from the project's root: check_layers.py FILE...
"""

import re
import sys
from pathlib import Path

ROOT = Path("filters")


def faults_of(path: Path, layers: list[str]) -> list[str]:
    own = str(path.parent.relative_to(ROOT))
    if own not in layers:
        return [f"{path}: its folder is not in {ROOT}/layers.txt"]
    allowed = layers[:layers.index(own) + 1]
    return [f"{path}: {header} is not in a lower layer"
            for header in re.findall(r'^#include "(.+)"', path.read_text(), re.MULTILINE)
            if str(Path(header).parent) not in allowed]


def main(names: list[str]) -> int:
    layers = [line for line in (ROOT / "layers.txt").read_text().splitlines()
              if not line.startswith("#")]
    faults = [fault for path in map(Path, names) if path.is_relative_to(ROOT)
              for fault in faults_of(path, layers)]
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
