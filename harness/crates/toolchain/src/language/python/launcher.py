"""Runs a Python program, `launcher.py SOURCE ARGUMENT..`, as the interpreter would on a judge."""

import os
import sys


def enter(path: str) -> None:
    """The script's folder is searched last, as its neighbour `heapq.py` is not the library's."""
    folder = os.path.dirname(os.path.realpath(path))
    # Scripts find their folder in the first entry, so that stays and is given no finder.
    sys.path[0], sys.path_importer_cache[folder] = folder, None
    sys.path.append(folder + os.sep)


if __name__ == "__main__":
    del sys.argv[0]
    enter(sys.argv[0])
    # This frame must not count against the program.
    sys.setrecursionlimit(sys.getrecursionlimit() + 2)
    sys.modules["launcher"] = sys.modules["__main__"]
    sys.modules["__main__"] = type(sys)("__main__")
    vars(sys.modules["__main__"]).update(__file__=sys.argv[0], __builtins__=__builtins__)
    with open(sys.argv[0], "rb") as source:
        code = compile(source.read(), sys.argv[0], "exec")
    exec(code, vars(sys.modules["__main__"]))  # noqa: S102
