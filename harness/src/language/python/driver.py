"""Calls a Python function: `driver.py SOURCE SITE PLAN..`, as docs/functions.md describes."""

from __future__ import annotations

import json
import os
import sys
import time
import types
from collections.abc import Callable, Iterable

# Importing `typing` would add a third to the time that a small case takes.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# LeetCode imports each of these, and all that is in them.
MODULES = (
    "typing string re datetime collections heapq bisect copy math random statistics itertools "
    "functools operator io sys json builtins"
)
# Modules that are slow to load or may be absent, with the words that call for them.
ON_DEMAND = {
    "statistics": (b"statistics", b"mean", b"median", b"mode", b"stdev", b"variance", b"quantiles"),
    "sortedcontainers": (b"Sorted", b"sortedcontainers"),
}
RECURSION_LIMIT = 550_000
VARIADIC = 0x04


def leetcode_names(source: bytes) -> dict[str, Any]:
    names: dict[str, Any] = {}
    modules = {}
    for name in [*MODULES.split(), "sortedcontainers"]:
        if name in ON_DEMAND and not any(word in source for word in ON_DEMAND[name]):
            continue
        try:
            modules[name] = __import__(name)
        except ImportError:
            continue
        exec(f"from {name} import *", names)  # noqa: S102
    return {**names, **modules}


class Structure:
    """A kind of node, from `tag,class,field..`. A link ends in `*`, and a list of them in `[]`."""

    def __init__(self, description: str) -> None:
        self.tag, self.name, *fields = description.split(",")
        self.fields = [(field.rstrip("*[]"), field[-1]) for field in fields]

    def definition(self) -> str:
        parameters = [f"{name}={None if mark in '*]' else 0}" for name, mark in self.fields]
        lines = [
            f"self.{name} = {f'[] if {name} is None else ' * (mark == ']')}{name}"
            for name, mark in self.fields
        ]
        head = f"class {self.name}:\n def __init__(self, {', '.join(parameters)}): "
        return head + "; ".join(lines)


class Nodes:
    """Those that one call is given."""

    def __init__(self, structures: list[Structure], names: dict[str, Any]) -> None:
        self.structures, self.names = structures, names
        self.given: list[Any] = []
        self.identities: dict[int, int] = {}

    def build(self, value: Any) -> Any:
        if not isinstance(value, list):
            return value
        structure = next((it for it in self.structures if value[:1] == [it.tag]), None)
        if structure is None:
            return [self.build(item) for item in value]
        given, first, rows = self.given, len(self.given), value[2:]
        given.extend(self.allocate(self.names[structure.name], row[0]) for row in rows)
        for index, row in enumerate(rows, first):
            self.identities[id(given[index])] = index
            for (name, mark), field in zip(structure.fields, row):
                if mark == "]":
                    field = [given[link] for link in field]
                elif mark == "*":
                    field = given[field] if field >= 0 else None
                setattr(given[index], name, field)
        return given[value[1]]

    @staticmethod
    def allocate(owner: Any, value: object) -> object:
        try:
            return owner(value)
        except TypeError:
            return owner.__new__(owner)

    def dump(self, root: object) -> list[Any] | None:
        for structure in self.structures:
            if all(hasattr(root, name) for name, _ in structure.fields):
                break
        else:
            return None
        order, places = [root], {id(root): 0}

        def place(node: object) -> int:
            if node is None:
                return -1
            if id(node) not in places:
                places[id(node)] = len(order)
                order.append(node)
            return places[id(node)]

        rows: list[Any] = [structure.tag]
        for node in order:
            row: list[Any] = [self.identities.get(id(node), -1)]
            for name, mark in structure.fields:
                field = getattr(node, name)
                if mark == "]":
                    field = [place(link) for link in field or ()]
                row.append(place(field) if mark == "*" else field)
            rows.append(row)
        return rows


class Miscount(Exception):
    """Holds the number of arguments that the function takes."""


def check_count(function: object, given: int) -> None:
    code = getattr(function, "__code__", None)
    if code is not None and not code.co_flags & VARIADIC:
        most = code.co_argcount - isinstance(function, types.MethodType)
        if not most - len(getattr(function, "__defaults__", None) or ()) <= given <= most:
            raise Miscount(most)


class Driver:
    def __init__(self, path: str, site: str, form: str, owner: str, functions: str, *nodes: str):
        self.form, _, self.detail = form.partition(":")
        self.functions = [function.partition(":")[0] for function in functions.split(",")]
        self.structures = [Structure(description) for description in nodes]
        self.is_leetcode = site == "leetcode"
        # Not `__main__`, so that the file's own test block stays out of it.
        module = sys.modules["solution"] = types.ModuleType("solution")
        self.names = vars(module)
        with open(path, "rb") as file:
            source = file.read()
        if self.is_leetcode:
            self.names.update(leetcode_names(source))
            sys.setrecursionlimit(RECURSION_LIMIT)
        for structure in self.structures:
            exec(structure.definition(), self.names)  # noqa: S102
        module.__file__, sys.path[0], sys.argv = path, os.path.dirname(path), [path]
        exec(compile(source, path, "exec", dont_inherit=True), self.names)  # noqa: S102
        self.create: Callable[..., Any] = self.names.get(owner, lambda: module)
        self.nodes = Nodes(self.structures, self.names)
        self.write = json.JSONEncoder(ensure_ascii=False, default=self.plain).encode

    def plain(self, value: object) -> object:
        """LeetCode takes any iterable for a list. On Programmers a set shows as itself."""
        if hasattr(value, "tolist"):
            return value.tolist()
        rows = self.nodes.dump(value)
        if rows is None and self.is_leetcode and isinstance(value, Iterable):
            return list(value)
        return rows or f"not a list: {value!r}"

    def prepare(self, text: bytes) -> tuple[Callable[..., object], list[Any]]:
        arguments = json.loads(text)
        if self.structures:
            self.nodes = Nodes(self.structures, self.names)
            arguments = self.nodes.build(arguments)
        if self.form == "class":
            return self.make_calls, arguments
        owner = self.create()
        function = getattr(owner, self.functions[0])
        check_count(function, len(arguments))
        if self.form != "trip":
            return function, arguments
        decode = getattr(self.create() if self.detail else owner, self.functions[1])
        return lambda value: decode(function(value)), arguments

    def make_calls(self, methods: list[int], arguments: list[list[Any]]) -> str:
        """Each result is written at once, as a later call may change it."""
        owner, results = self.create(*arguments[0]), ["null"]
        for method, given in zip(methods[1:], arguments[1:]):
            result = getattr(owner, self.functions[method])(*given)
            results.append("null" if result is None else self.write(result))
        return f"[{', '.join(results)}]"

    def answer(self, request: bytes) -> str:
        repeats, _, text = request.partition(b" ")
        try:
            calls = [self.prepare(text) for _ in range(int(repeats))]
        except Miscount as count:
            return f"{count}\n#\n"
        started = time.perf_counter_ns()
        for function, arguments in calls:
            result = function(*arguments)
        elapsed = time.perf_counter_ns() - started
        if self.form == "keep":
            result = [result, arguments[int(self.detail)]]
        return f"{result if self.form == 'class' else self.write(result)}\n{elapsed}\n"


def serve(driver: Driver) -> None:
    paths = os.environ["HARNESS_REQUESTS"], os.environ["HARNESS_REPLIES"]
    with open(paths[0], "rb") as requests, open(paths[1], "wb") as replies:
        for request in requests:
            replies.write(driver.answer(request).encode(errors="backslashreplace"))
            replies.flush()


def with_large_stack(work: Callable[[], None]) -> None:
    """Only on Linux is the main thread's stack as large as the memory limit."""
    if sys.platform == "linux":
        return work()
    import threading

    errors: list[BaseException] = []

    def guarded() -> None:
        try:
            work()
        except BaseException as error:  # noqa: BLE001
            errors.append(error)

    threading.stack_size(255 << 20)  # Windows allows no more.
    thread = threading.Thread(target=guarded)
    thread.start()
    thread.join()
    if errors:
        raise errors[0]


if __name__ == "__main__":
    # Debug text must not be lost in a buffer when the solution is stopped.
    sys.stdout = open(1, "w", buffering=1, encoding="utf-8", closefd=False)  # noqa: SIM115
    try:
        with_large_stack(lambda: serve(Driver(*sys.argv[1:])))
    except RecursionError as error:
        if sys.getrecursionlimit() == RECURSION_LIMIT:
            error.args = (f"more than {RECURSION_LIMIT:,} calls deep",)
        raise
