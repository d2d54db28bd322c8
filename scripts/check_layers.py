"""Checks that the given files under filters/ include only lower layers, and share no type name.

Usage, from the project's root: check_layers.py FILE...
"""

import re
import sys
from collections import defaultdict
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


def shared_names(paths: list[Path]) -> list[str]:
    """The linker would silently take one type's functions for the other's."""
    homes = defaultdict(list)
    for path in paths:
        if path.suffix == ".h":
            for name in re.findall(r"^(?:struct|class|enum class) (\w+) [:{]", path.read_text(),
                                   re.MULTILINE):
                homes[name].append(str(path))
    return [f"{name} is defined in {' and '.join(files)}"
            for name, files in homes.items() if len(files) > 1]


def main(names: list[str]) -> int:
    layers = [line for line in (ROOT / "layers.txt").read_text().splitlines()
              if not line.startswith("#")]
    paths = [path for path in map(Path, names) if path.is_relative_to(ROOT)]
    faults = [fault for path in paths for fault in faults_of(path, layers)] + shared_names(paths)
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
