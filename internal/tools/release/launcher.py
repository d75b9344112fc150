"""Runs hpcvet as `python -m hpcvet`, for when pip's folder of scripts is not on the PATH."""

import os
import subprocess
import sys
from importlib.metadata import files


def main() -> int:
    name = "hpcvet.exe" if os.name == "nt" else "hpcvet"
    program = next(str(file.locate()) for file in files("hpcvet") or [] if file.name == name)
    if os.name == "nt":  # its exec does not wait
        return subprocess.call([program, *sys.argv[1:]])
    os.execv(program, [program, *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
