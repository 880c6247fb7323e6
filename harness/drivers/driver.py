"""Calls a Python function: `driver.py SOURCE FUNCTION`, where FUNCTION may be `Solution.name`."""

from __future__ import annotations

import json
import sys
import time
import types
from collections.abc import Callable

# What LeetCode imports before a solution.
PRELUDE = """
import bisect, collections, functools, heapq, itertools, math, operator, random, re, string, sys
from bisect import *; from collections import *; from functools import *; from heapq import *
from itertools import *; from math import *; from string import *; from typing import *
from builtins import pow
"""
VARIADIC = 0x04


def load(path: str, name: str) -> Callable[[], Callable[..., object]]:
    """Runs the file, and returns a way to get the function afresh."""
    # Not `__main__`, so that the file's own test block stays out of it.
    module = sys.modules["solution"] = types.ModuleType("solution")
    module.__file__ = path
    sys.path[0] = path.rpartition("/")[0]
    owner, _, method = name.rpartition(".")
    if owner:
        exec(PRELUDE, vars(module))  # noqa: S102
    with open(path, "rb") as source:
        code = compile(source.read(), path, "exec", dont_inherit=True)
    exec(code, vars(module))  # noqa: S102
    return lambda: getattr(getattr(module, owner)() if owner else module, method)


def arity_if_unmet(function: Callable[..., object], given: int) -> int | None:
    code = getattr(function, "__code__", None)
    if code is None or code.co_flags & VARIADIC:
        return None
    most: int = code.co_argcount - isinstance(function, types.MethodType)
    least = most - len(getattr(function, "__defaults__", None) or ())
    return None if least <= given <= most else most


def plain(value: object) -> object:
    """NumPy values become lists and numbers. A set or a deque is no list, and shows as itself."""
    to_list = getattr(value, "tolist", None)
    return to_list() if to_list else f"not a list: {value!r}"


def serve(fresh_function: Callable[[], Callable[..., object]]) -> None:
    with open(3, "rb") as requests, open(4, "wb") as answers:
        for request in requests:
            repeats, _, text = request.partition(b" ")
            calls = [(fresh_function(), json.loads(text)) for _ in range(int(repeats))]
            arity = arity_if_unmet(calls[0][0], len(calls[0][1]))
            if arity is None:
                started = time.perf_counter_ns()
                for function, arguments in calls:
                    result = function(*arguments)
                elapsed = time.perf_counter_ns() - started
                answer = f"{json.dumps(result, ensure_ascii=False, default=plain)}\n{elapsed}\n"
            else:
                answer = f"{arity}\n#\n"
            answers.write(answer.encode(errors="backslashreplace"))
            answers.flush()


if __name__ == "__main__":
    # Debug text must not be lost in a buffer when the solution is stopped.
    sys.stdout = open(1, "w", buffering=1, encoding="utf-8", closefd=False)  # noqa: SIM115
    source_path, function_name = sys.argv[1:]
    sys.argv = [source_path]
    serve(load(source_path, function_name))
