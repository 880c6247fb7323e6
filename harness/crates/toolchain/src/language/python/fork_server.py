"""The fork server for a Python program, run as `launcher.py fork_server.py SOURCE`."""

from __future__ import annotations

import ast
import atexit
import contextlib
import gc
import os
import resource
import sys
import types
from typing import NoReturn

from launcher import enter

LARGEST_OUTPUT = 1 << 28


def import_libraries(tree: ast.Module) -> None:
    """The user's own modules may read the input, so those are left to each run."""
    libraries = {*getattr(sys, "stdlib_module_names", ()), "numpy", "sortedcontainers"}
    for node in tree.body:
        names = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
        names += [node.module] if isinstance(node, ast.ImportFrom) and node.module else []
        for name in names:
            top = name.partition(".")[0]
            if top in libraries:
                with contextlib.suppress(ImportError):
                    __import__(name)


def run(code: types.CodeType) -> NoReturn:
    """Ends as the interpreter would, but without taking itself apart."""
    status = 1
    try:
        module = sys.modules["__main__"] = types.ModuleType("__main__")
        module.__file__ = code.co_filename
        try:
            exec(code, vars(module))  # noqa: S102
        except SystemExit as ending:
            if ending.code not in (None, 0):
                raise
        if "threading" in sys.modules:
            sys.modules["threading"]._shutdown()
        atexit._run_exitfuncs()
        for stream in [sys.stdout, sys.__stdout__, *vars(module).values()]:
            if stream is not None and type(stream).__module__ == "_io" and not stream.closed:
                stream.flush()
        if not sys.stdout.closed:
            sys.stdout.flush()
        status = 0
    finally:
        os._exit(status)


def serve(code: types.CodeType) -> None:
    with open(os.dup(0), "rb") as requests, open(os.dup(1), "wb") as replies:
        for stream in (0, 1):
            os.dup2(os.memfd_create("stream"), stream)
        # Made again, as they remember that they were pipes.
        sys.stdin = open(0, encoding="utf-8", closefd=False)  # noqa: SIM115
        sys.stdout = open(1, "w", encoding="utf-8", closefd=False)  # noqa: SIM115
        resource.setrlimit(resource.RLIMIT_FSIZE, (LARGEST_OUTPUT, LARGEST_OUTPUT))
        # A collection in the child would copy every page that it looked at.
        getattr(gc, "freeze", gc.collect)()
        for header in requests:
            for stream in (0, 1):
                os.ftruncate(stream, 0)
                os.lseek(stream, 0, os.SEEK_SET)
            os.pwrite(0, requests.read(int(header)), 0)
            child = os.fork()
            if child == 0:
                run(code)
            _, status, usage = os.wait4(child, 0)
            output = os.pread(1, os.fstat(1).st_size, 0)
            time = (usage.ru_utime + usage.ru_stime) * 1e9
            replies.write(b"%d %d %d %d\n" % (status != 0, time, usage.ru_maxrss, len(output)))
            replies.write(output)
            replies.flush()


def load(path: str) -> types.CodeType:
    sys.argv = [path]
    enter(path)
    with open(path, "rb") as source:
        tree = ast.parse(source.read(), path)
    import_libraries(tree)
    return compile(tree, path, "exec", dont_inherit=True)


if __name__ == "__main__":
    server = sys.modules["__main__"]  # Each run takes its place there.
    serve(load(sys.argv[1]))
