"""Runs the student's file, which lies in the folder above: `ROOT HOW [ARGUMENTS]`.

ROOT holds all of their files. HOW is `outline` to check the syntax and list the functions, `run`
for a whole program, or a call: `Solution.f(dicesum_n)`.
"""

from __future__ import annotations

import ast
import builtins
import gc
import os
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from types import FrameType, ModuleType, TracebackType

PATH = os.path.join(os.path.dirname(os.path.dirname(__file__)), "dicesum_own0.py")

# Online judges import these, and all that is in them. Of two with one name, the first has it.
SUPPLIED = ["math", "itertools", "functools", "collections", "heapq", "bisect", "copy", "operator"]
SLOW_TO_IMPORT = ["typing", "string", "re", "random", "statistics", "json"]

# A statement that mentions one of these belongs to the file's own `main`.
OWN_MAIN = {"input", "raw_input", "stdin", "argv", "exit", "quit", "_exit", "sleep"}

# How many calls deep a recursion may go.
DEEPEST = 50_000

# The exit status by which we say that the failure is ours.
OUR_FAILURE = 125

# For each name that a statement would have defined, why it did not. `*` stands for any name.
undefined: dict[str, BaseException] = {}


class LeftOut(Exception):
    """We did not run the statement that defines a name."""


def parse() -> ast.Module:
    with open(PATH, encoding="utf-8") as file:
        return ast.parse(file.read(), PATH)


def describe(parameters: ast.arguments) -> list[str]:
    """Each name, with `@` before it if keyword-only, and `:` if no int and `=` if optional."""

    def word(parameter: ast.arg, default: object) -> str:
        hint = parameter.annotation
        is_list = isinstance(hint, ast.Subscript) and "Optional" not in ast.dump(hint)
        is_whole = hint is None or ("int" in ast.dump(hint) and not is_list)
        return parameter.arg + ("" if is_whole else ":") + ("=" if default else "")

    placed = parameters.posonlyargs + parameters.args
    defaults = [None] * (len(placed) - len(parameters.defaults)) + parameters.defaults
    keywords = map(word, parameters.kwonlyargs, parameters.kw_defaults)
    return [*map(word, placed, defaults), *("@" + keyword for keyword in keywords)]


def outline(statements: list[ast.stmt], path: str = "", outer: str = "") -> None:
    """Prints each function's lines, its outermost class's lines, its name and its parameters."""
    for node in statements:
        first = min(part.lineno for part in [node, *getattr(node, "decorator_list", [])])
        lines = f"{first} {node.end_lineno}"
        if isinstance(node, ast.ClassDef):
            outline(node.body, f"{path}{node.name}.", outer or lines)
        elif isinstance(node, ast.FunctionDef):
            words = [word for word in describe(node.args) if word not in ("self", "cls")]
            print(lines, outer or lines, path + node.name, *words)
        elif isinstance(node, ast.Assign) and isinstance(node.value, ast.Lambda):
            name = getattr(node.targets[0], "id", "_")
            print(lines, outer or lines, path + name, *describe(node.value.args))


def mentions(tree: ast.AST, context: type[ast.expr_context]) -> set[str]:
    return {
        node.id if isinstance(node, ast.Name) else node.attr
        for node in ast.walk(tree)
        if isinstance(node, (ast.Name, ast.Attribute)) and isinstance(node.ctx, context)
    }


def defines(tree: ast.AST) -> set[str]:
    names = mentions(tree, ast.Store)
    for node in ast.walk(tree):
        if isinstance(node, ast.alias):
            names.add(node.asname or node.name.split(".")[0])
        elif isinstance(node, (ast.FunctionDef, ast.ClassDef, ast.arg)):
            names.add(node.arg if isinstance(node, ast.arg) else node.name)
    return names


def new_module(name: str, tree: ast.Module) -> dict[str, object]:
    """The names of an empty module, with what judges supply."""
    module = sys.modules[name] = ModuleType(name)
    names = vars(module)
    names.update(__file__=PATH, xrange=range, raw_input=input, sys=sys)
    used = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    lacking = used - defines(tree) - set(dir(builtins))
    for library in SUPPLIED + SLOW_TO_IMPORT:
        if library in SUPPLIED or not lacking <= names.keys():
            names[library] = __import__(library)
            for key, value in vars(names[library]).items():
                if not key.startswith("_") and not hasattr(builtins, key):
                    names.setdefault(key, value)
    return names


def execute(statement: ast.stmt, names: dict[str, object]) -> None:
    import __future__

    # Annotations are left unevaluated, so that one that names a missing type does no harm.
    flags = __future__.annotations.compiler_flag
    try:
        exec(compile(ast.Module([statement], []), PATH, "exec", flags, dont_inherit=True), names)
    except ImportError as error:
        # A module that is missing does no harm until something in it is used.
        if not isinstance(statement, (ast.Import, ast.ImportFrom)):
            raise
        undefined.update(dict.fromkeys(defines(statement), error))


def top_level(tree: ast.Module, entry: str) -> Iterator[tuple[ast.stmt, bool]]:
    """Each statement, and whether it sets things up. The others are the file's own `main`."""
    avoided = OWN_MAIN | {entry}
    functions = [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]
    for _ in functions:
        avoided |= {it.name for it in functions if mentions(it, ast.Load) & avoided}

    for statement in tree.body:
        if isinstance(statement, ast.If) and "__name__" in mentions(statement.test, ast.Load):
            # Below `if __name__ == "__main__"`, only what gives a name its value is set-up.
            needed = set().union(*(mentions(it, ast.Load) - defines(it) for it in functions))
            for inner in statement.body:
                is_needed = bool(defines(inner) & needed)
                yield inner, is_needed and not mentions(inner, ast.Load) & avoided
            continue
        uses = mentions(statement, ast.Load)
        # `solve.cache = {}` and `solve = cache(solve)` do not call it.
        assigns = isinstance(statement, ast.Assign) and any(
            entry in mentions(target, ast.Load) | defines(target) for target in statement.targets
        )
        is_definition = assigns or isinstance(statement, (ast.FunctionDef, ast.ClassDef))
        is_endless = isinstance(statement, ast.While) and isinstance(statement.test, ast.Constant)
        only_shows = isinstance(statement, ast.Expr) and "print" in uses
        yield statement, is_definition or not (is_endless or only_shows or uses & avoided)


def load(entry: str) -> dict[str, object]:
    """Runs the top level, apart from its own `main`, and returns the names that it defines."""
    tree = parse()
    names = new_module("solution", tree)
    for statement, is_set_up in top_level(tree, entry):
        try:
            if not is_set_up:
                raise LeftOut(f"line {statement.lineno} was not run, as part of its own main")
            execute(statement, names)
        except (Exception, SystemExit) as error:
            undefined.update(dict.fromkeys(defines(statement), first_cause(error)))
    return names


def first_cause(error: BaseException) -> BaseException:
    """For a name that is missing, why the statement that defines it failed."""
    if isinstance(error, NameError) and "'" in str(error):
        return undefined.get(str(error).split("'")[1], undefined.get("*", error))
    return error


def find(path: list[str], names: dict[str, object]) -> object:
    found = eval(path[0], names)
    for name in path[1:]:
        member = getattr(found, name)
        if isinstance(found, type) and callable(member) and not isinstance(member, type):
            try:
                found = found()
            except TypeError as error:
                raise LeftOut(f"we cannot make a {found.__name__}: {error}") from None
        found = getattr(found, name)
    return found


def text(value: object, separator: str) -> str:
    if isinstance(value, Mapping):
        value = value.items()
    if isinstance(value, str) or not isinstance(value, Iterable):
        return str(value)
    return separator.join(text(element, " ") for element in value)


def call(how: str, n: str, faces: str, answer_path: str, mode: str) -> None:
    path, arguments = how.split("(")
    with open(os.devnull, "w", encoding="utf-8") as sys.stdout:
        os.environ["DICESUM_ENTRY"] = path.split(".")[-1]
        names = load(os.environ["DICESUM_ENTRY"])
    sys.stdout = sys.__stdout__
    given = {"dicesum_n": int(n), "dicesum_faces": int(faces), "f": find(path.split("."), names)}
    function = eval(f"lambda: f({arguments}", given)

    # As in timeit: the search for cycles comes in bursts, which would bend the curve.
    gc.disable()
    wall, processor = time.perf_counter(), time.process_time()
    answer = function()
    if isinstance(answer, Iterator):
        answer = list(answer)
    wall, processor = time.perf_counter() - wall, time.process_time() - processor

    with open(answer_path, "w", encoding="utf-8") as file:
        is_nothing = answer is None or (isinstance(answer, list) and not answer)
        print(wall, processor, *["nothing"] * is_nothing, file=file)
        if mode == "answer" and isinstance(answer, Iterable):
            file.write(text(answer, "\n"))


def drop_pause(statements: list[ast.stmt]) -> None:
    """Takes out a `sleep` at the very end, which is there to keep a window open."""
    for node in statements:
        if isinstance(node, ast.FunctionDef) and node.name == "main":
            drop_pause(node.body)
    last = statements[-1] if statements else None
    if isinstance(last, ast.If) and "__name__" in mentions(last.test, ast.Load):
        drop_pause(last.body)
    elif isinstance(last, ast.Expr) and "sleep" in mentions(last, ast.Load):
        statements[-1] = ast.copy_location(ast.Pass(), last)


def run() -> None:
    tree = parse()
    drop_pause(tree.body)
    names = new_module("__main__", tree)
    for statement in tree.body:
        execute(statement, names)


def inspect(work: Callable[[], None], root: str, answer_path: str) -> None:
    """Writes `big` if `work` leaves many integers of over 64 bits in the student's variables."""
    frames: dict[object, FrameType] = {}

    def keep(frame: FrameType, event: str, argument: object) -> None:
        # A frame that is kept holds on to its variables after it returns.
        if frame.f_code.co_filename.startswith(root) and frame.f_code.co_filename != __file__:
            frames[frame.f_code] = frame

    sys.settrace(keep)
    try:
        work()
    finally:
        sys.settrace(None)
        waiting: list[object] = [it for frame in frames.values() for it in frame.f_locals.values()]
        seen, big = {id(vars(module)) for module in sys.modules.values() if module}, 0
        # The list grows as it is walked, and keeps each object alive so that its id stays its own.
        for value in waiting:
            if id(value) not in seen and not isinstance(value, (ModuleType, FrameType)):
                seen.add(id(value))
                big += isinstance(value, int) and value.bit_length() > 64
                is_array = type(value).__name__ == "ndarray"
                waiting += [value.tolist()] if is_array else gc.get_referents(value)  # type: ignore[attr-defined]
        with open(answer_path, "w", encoding="utf-8") as file:
            file.write("big" if big > 10 else "small")


def show(error: BaseException) -> None:
    """Prints a traceback that starts in the student's code."""
    import traceback

    trace: TracebackType | None = error.__traceback__
    while trace and trace.tb_frame.f_code.co_filename != PATH:
        trace = trace.tb_next
    traceback.print_exception(type(error), error, trace, limit=-20)


def allow_deep_recursion() -> None:
    """Lets this thread recurse as deeply as judges do."""
    sys.setrecursionlimit(DEEPEST)
    # These versions count calls through C, such as those of functools.cache, against a second
    # limit that has no setting. Each return from such a call gives one back.
    if sys.version_info[:2] in ((3, 12), (3, 13)):
        try:
            import ctypes
        except ImportError:
            return
        for _ in range(DEEPEST // 2):
            ctypes.pythonapi.Py_LeaveRecursiveCall()


def attempt(root: str, how: str, arguments: list[str]) -> None:
    """Runs the program or the call, and ends the process unless a program ends in its own way."""
    allow_deep_recursion()
    work = run if how == "run" else lambda: call(how, *arguments)
    try:
        if "DICESUM_INSPECT" in os.environ:
            inspect(work, root, os.environ["DICESUM_INSPECT"])
        else:
            work()
        if how == "run":
            return
        status = 0
    except SystemExit as error:
        if how == "run" and not error.code:
            return
        status = error.code if isinstance(error.code, int) else int(error.code is not None)
        print(error.code, file=sys.stderr)
    except BaseException as error:
        cause = first_cause(error)
        show(cause)
        status = OUR_FAILURE if isinstance(cause, LeftOut) else 1
    if not sys.stdout.closed:
        sys.stdout.flush()
    sys.stderr.flush()
    # Freeing a large cache would take longer than filling it did.
    os._exit(status)


def main() -> None:
    root, how, *arguments = sys.argv[1:]
    if how == "outline":
        try:
            compile(parse(), PATH, "exec", dont_inherit=True)
        except SyntaxError as error:
            sys.exit(f"dicesum_own0.py:{error.lineno or 1}: {error.msg}")
        outline(parse().body)
        return

    # Last, so that a neighbour named random.py does not replace the library's.
    sys.path = [*sys.path[1:], os.path.dirname(PATH), root]
    sys.argv = [PATH, *arguments] if how == "run" else [PATH]
    if hasattr(sys, "set_int_max_str_digits"):
        sys.set_int_max_str_digits(0)
    # Deep recursion needs a large stack. On Linux we were started with one. Elsewhere only a new
    # thread can have it, in whole pages. A browser has no threads.
    if sys.platform in ("linux", "emscripten"):
        attempt(root, how, arguments)
    else:
        import threading

        threading.stack_size(240 << 20)
        thread = threading.Thread(target=attempt, args=(root, how, arguments))
        thread.start()
        thread.join()


if __name__ == "__mp_main__":
    # On Windows and macOS, multiprocessing starts each worker by running this file again. The
    # worker needs the student's functions, and must not start a check of its own.
    load(os.environ["DICESUM_ENTRY"])
else:
    main()
