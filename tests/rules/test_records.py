"""Every record that hooks exchange is copied in the same way."""

import inspect
import re
import sys
from dataclasses import is_dataclass

import dplus
from dplus.rules.hooks import HOOKS


def is_record(kind):
    return is_dataclass(kind) or (issubclass(kind, tuple) and hasattr(kind, "_fields"))


def written_types(kind):
    """The text of each annotation that a plugin meets in that class."""
    for base in (it for it in kind.__mro__ if it.__module__.startswith("dplus")):
        hints = [it for name, it in inspect.get_annotations(base).items() if name[0] != "_"]
        for name, member in vars(base).items():
            function = getattr(member, "fget", None) or getattr(member, "func", member)
            if (name[0] != "_" or name == "__init__") and inspect.isfunction(function):
                hints += function.__annotations__.values()
        yield from (str(it) for it in hints)


def reachable():
    """Names are looked up in the whole engine, since many annotations are only text."""
    classes = {}
    for name, module in list(sys.modules.items()):
        if re.match(r"dplus\.(base|dice|rules|packs\.(content|schema\.entries))", name):
            for it in vars(module).values():
                if inspect.isclass(it) and it.__module__ == name:
                    classes.setdefault(it.__name__, set()).add(it)
    texts = [it for hook in HOOKS.values() for it in (hook.returns, *hook.arguments.values())]
    found = set()
    for text in texts:
        for word in re.findall(r"\b[A-Z]\w+", text):
            public = getattr(dplus, word) if word in dplus.__all__ else None
            for kind in ({public} if inspect.isclass(public) else classes.get(word, set())) - found:
                found.add(kind)
                texts += written_types(kind)
    return found


def test_every_record_within_a_hooks_reach_has_replace():
    records = list(filter(is_record, reachable()))
    assert {"CreationPlan", "Budget", "Roll", "Blow", "State", "Origin", "Grants"} <= {
        it.__name__ for it in records
    }
    assert sorted(it.__name__ for it in records if not hasattr(it, "_replace")) == []


def test_a_copy_changes_only_what_is_named():
    gun = dplus.load_game("western").content.weapons["revolver"]
    copy = gun._replace(magnitude=3)
    assert (copy.magnitude, copy.id, copy.cost, gun.magnitude) == (3, "revolver", gun.cost, 1)
