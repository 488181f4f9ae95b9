"""What can be told of a plugin from its text, without running a line of it."""

import ast
import re
import warnings
from collections.abc import Iterator
from contextlib import suppress

from dplus.base.errors import PluginError, Problem, Source
from dplus.base.i18n import _
from dplus.packs.content import Pack
from dplus.rules.hooks import HOOKS, RESERVED_NAMES
from dplus.rules.hooks.answers import NOTHING
from dplus.rules.hooks.guard import Guard
from dplus.rules.hooks.loading import verify_hook

_PLAN_HOOKS = re.compile(rb"\b(creation_plan|derive_pools)\b")


def may_allow_more(pack: Pack) -> bool:
    """Could its code make legal a character who is illegal without it?"""
    code = b"\n".join(pack.source.code.values())
    return bool(_PLAN_HOOKS.search(code)) or (
        b"validate_character" in code and any(map(_wraps_validation, pack.source.code.values()))
    )


def text_problems(pack: Pack) -> Iterator[Problem]:
    """Syntax errors, and the faults for which a hook would be refused on loading."""
    for file, code in pack.source.code.items():
        try:
            functions = _functions(code)
        except SyntaxError as error:
            message = _("This is not valid Python: {reason}. Mend this line.", reason=error.msg)
            yield Problem(message, file=pack.source.path_of(file), line=error.lineno or 1)
            continue
        for function in functions:
            yield from _hook_problems(pack, file, function)


def uncalled_hooks(pack: Pack) -> list[Problem]:
    return [*_repeated_hooks(pack), *_unmarked_hooks(pack)]


def _repeated_hooks(pack: Pack) -> Iterator[Problem]:
    """Python keeps the last function of a name, and drops the others without a word."""
    for file, code in pack.source.code.items():
        earlier: dict[str, ast.FunctionDef] = {}
        with suppress(SyntaxError):
            for function in _functions(code):
                lost, earlier[function.name] = earlier.get(function.name), function
                if lost and (lost.name in RESERVED_NAMES or _options(lost) is not None):
                    message = _(
                        "{hook} is defined twice, so the one at line {line} is never called. "
                        "Merge the two, or remove one.",
                        hook=function.name,
                        line=lost.lineno,
                    )
                    yield Problem(
                        message, "warning", "", pack.source.path_of(file), function.lineno
                    )


def _unmarked_hooks(pack: Pack) -> Iterator[Problem]:
    """A name that was once free may be a helper's, unless nothing else in the plugin has it."""
    code = b"\n".join(pack.source.code.values())
    with suppress(SyntaxError):
        for it in _functions(pack.source.code.get("plugin.py", b"")):
            is_bare = it.name in HOOKS.keys() - RESERVED_NAMES and not it.decorator_list
            if is_bare and code.count(it.name.encode()) == 1:
                message = _("{hook} is never called. Put @hookimpl above it.", hook=it.name)
                yield Problem(message, "warning", "", pack.source.path_of("plugin.py"), it.lineno)


def _functions(code: bytes) -> list[ast.FunctionDef]:
    try:
        with warnings.catch_warnings(action="ignore"):
            module = ast.parse(code)
    except (ValueError, RecursionError, MemoryError) as error:
        raise SyntaxError(str(error)) from error
    return [node for node in module.body if isinstance(node, ast.FunctionDef)]


def _wraps_validation(code: bytes) -> bool:
    try:
        marked = [(it.name, _options(it) or {}) for it in _functions(code)]
    except SyntaxError:
        return True
    wrapped = (it.get("specname") or name for name, it in marked if it.get("wrapper"))
    return "validate_character" in wrapped


def _options(function: ast.FunctionDef) -> dict[str, object] | None:
    """The arguments of its @hookimpl. None if it has none, or if only running it would tell."""
    for decorator in function.decorator_list:
        called = decorator.func if isinstance(decorator, ast.Call) else decorator
        if getattr(called, "id", None) == "hookimpl" or getattr(called, "attr", None) == "hookimpl":
            given = {it.arg: it.value for it in getattr(decorator, "keywords", ())}
            if all(isinstance(value, ast.Constant) for value in given.values()):
                return {name: constant.value for name, constant in given.items()}
    return None


def _hook_problems(pack: Pack, file: str, function: ast.FunctionDef) -> tuple[Problem, ...]:
    options, decorators = _options(function), function.decorator_list
    forgotten = file == "plugin.py" and function.name in RESERVED_NAMES and not decorators
    if not forgotten and (options is None or len(decorators) > 1):
        return ()
    hook = str((options or {}).get("specname") or function.name)
    line = (decorators[0] if decorators else function).lineno
    guard = Guard(pack, Source(pack.id, file, line, hook), NOTHING)
    try:
        verify_hook(guard, options, _plain_arguments(function.args), yields=_yields(function))
    except PluginError as error:
        return error.problems
    return ()


def _plain_arguments(arguments: ast.arguments) -> dict[str, bool]:
    names = [it.arg for it in (*arguments.posonlyargs, *arguments.args)]
    required = names[: len(names) - len(arguments.defaults)]
    names += (it.arg for it in (arguments.vararg, *arguments.kwonlyargs, arguments.kwarg) if it)
    return {name: name in required for name in names}


def _yields(function: ast.FunctionDef) -> bool:
    waiting: list[ast.AST] = list(function.body)
    while waiting:
        node = waiting.pop()
        if isinstance(node, ast.Yield | ast.YieldFrom):
            return True
        if not isinstance(node, ast.FunctionDef | ast.Lambda):
            waiting += ast.iter_child_nodes(node)
    return False
