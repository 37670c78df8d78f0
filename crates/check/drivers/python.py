"""Runs solution.py, which lies beside this file: `HOME HOW [ARGUMENTS]`.

HOW is `build` to check the syntax, `run` for a whole program, or a call: `Solution.f(n)`.
"""

from __future__ import annotations

import ast
import builtins
import gc
import os
import sys
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import redirect_stdout
from types import ModuleType, TracebackType

PATH = os.path.join(os.path.dirname(os.path.abspath(__file__)), "solution.py")

# Online judges import these, and all that is in them.
SUPPLIED = ["math", "itertools", "functools", "heapq", "bisect", "collections", "copy", "typing"]


def parse() -> ast.Module:
    with open(PATH, encoding="utf-8") as file:
        return ast.parse(file.read(), PATH)


def build() -> None:
    try:
        compile(parse(), PATH, "exec", dont_inherit=True)
    except SyntaxError as error:
        sys.exit(f"solution.py:{error.lineno or 1}: {error.msg}")
    # A version manager's stand-in for Python can take longer to start than Python does.
    print(sys.executable)


def new_module(name: str) -> dict[str, object]:
    module = sys.modules[name] = ModuleType(name)
    vars(module).update(__file__=PATH, xrange=range, raw_input=input)
    return vars(module)


def supply(names: dict[str, object]) -> None:
    names["sys"] = sys
    for module in map(__import__, SUPPLIED):
        names.update(
            (name, value)
            for name, value in vars(module).items()
            if not name.startswith("_") and not hasattr(builtins, name)
        )
    names.update((name, sys.modules[name]) for name in SUPPLIED)


def execute(statements: list[ast.stmt], names: dict[str, object]) -> None:
    import __future__

    # Annotations are left unevaluated, so that one that names a missing type does no harm.
    flags = __future__.annotations.compiler_flag
    exec(compile(ast.Module(statements, []), PATH, "exec", flags, dont_inherit=True), names)


def mentions(statement: ast.stmt, context: type[ast.expr_context]) -> set[str]:
    return {
        node.id if isinstance(node, ast.Name) else node.attr
        for node in ast.walk(statement)
        if isinstance(node, (ast.Name, ast.Attribute)) and isinstance(node.ctx, context)
    }


def load(entry: str, names: dict[str, object]) -> list[Exception]:
    """Runs the top level, apart from what calls `entry` or reads input. Returns what it raised."""
    tree = parse()
    avoided = {entry, "input", "raw_input", "stdin", "argv", "exit", "quit", "_exit", "sleep"}
    functions = [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]
    for _ in functions:
        avoided |= {it.name for it in functions if mentions(it, ast.Load) & avoided}

    errors = []
    for statement in tree.body:
        defines = isinstance(statement, (ast.FunctionDef, ast.ClassDef))
        defines = defines or entry in mentions(statement, ast.Store)
        is_endless = isinstance(statement, ast.While) and isinstance(statement.test, ast.Constant)
        if defines or not (is_endless or mentions(statement, ast.Load) & avoided):
            try:
                execute([statement], names)
            except ImportError:
                raise
            except SystemExit:
                pass
            except Exception as error:
                errors.append(error)
    return errors


def find(path: list[str], names: dict[str, object]) -> object:
    found = names[path[0]]
    for name in path[1:]:
        member = getattr(found, name)
        needs_self = callable(member) and not isinstance(member, type)
        found = getattr(found() if needs_self and isinstance(found, type) else found, name)
    return found


def text(value: object, separator: str) -> str:
    if isinstance(value, Mapping):
        value = value.items()
    if isinstance(value, str) or not isinstance(value, Iterable):
        return str(value)
    return separator.join(text(element, " ") for element in value)


def call(how: str, n: str, faces: str, answer_path: str, mode: str) -> None:
    path, parameters = how.split("(")
    names = new_module("solution")
    supply(names)
    with open(os.devnull, "w", encoding="utf-8") as nowhere, redirect_stdout(nowhere):
        errors = load(path.split(".")[-1], names)
    arguments = [int(n), int(faces)] if "faces" in parameters else [int(n)]

    try:
        function = find(path.split("."), names)
        assert callable(function)
        # As in timeit: the search for cycles comes in bursts, which would bend the curve.
        gc.disable()
        wall, processor = time.perf_counter(), time.process_time()
        answer = function(*arguments)
        if isinstance(answer, Iterator):
            answer = list(answer)
        wall, processor = time.perf_counter() - wall, time.process_time() - processor
    except (NameError, KeyError):
        # The name is missing because the statement that would have defined it failed.
        if errors:
            raise errors[0] from None
        raise

    with open(answer_path, "w", encoding="utf-8") as file:
        print(wall, processor, file=file)
        if mode == "answer" and isinstance(answer, Iterable):
            file.write(text(answer, "\n"))


def call_with_deep_stack(how: str, arguments: list[str]) -> None:
    """Judges allow far deeper recursion than Python does, and that needs a larger stack."""
    import threading

    def target() -> None:
        status = 0
        try:
            call(how, *arguments)
        except BaseException as error:
            show(type(error), error, error.__traceback__)
            status = 1
        sys.stdout.flush()
        # Freeing a large cache would take longer than filling it did.
        os._exit(status)

    sys.setrecursionlimit(50_000)
    threading.stack_size(250_000_000)
    thread = threading.Thread(target=target)
    thread.start()
    thread.join()


def show(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
    """Prints a traceback that starts in the user's code."""
    import traceback

    while trace and trace.tb_frame.f_code.co_filename != PATH:
        trace = trace.tb_next
    traceback.print_exception(kind, error, trace, limit=-20)


def main() -> None:
    home, how, *arguments = sys.argv[1:]
    # Last, so that a neighbour named random.py does not replace the library's.
    sys.path = [*sys.path[1:], home]
    sys.excepthook = show
    if hasattr(sys, "set_int_max_str_digits"):
        sys.set_int_max_str_digits(0)
    if how == "build":
        build()
    elif how == "run":
        sys.argv = [PATH, *arguments]
        statements = parse().body
        names = new_module("__main__")
        supply(names)
        execute(statements, names)
    else:
        sys.argv = [PATH]
        call_with_deep_stack(how, arguments)


main()
