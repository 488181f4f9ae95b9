"""The order of packs that extend one another."""

from collections.abc import Iterable, Mapping

from dplus.base import limits
from dplus.base.errors import DplusError
from dplus.base.i18n import _
from dplus.packs.catalog import Head


def base_to_leaf(roots: Iterable[str], chosen: Mapping[str, Head]) -> list[Head]:
    """Each root after all that it extends, siblings by id. A cycle is refused."""
    ordered: dict[str, Head] = {}

    def visit(trail: tuple[str, ...]) -> None:
        head = chosen[trail[-1]]
        for base in sorted(head.manifest.extends):
            if base in trail:
                message = _(
                    "These packs extend each other in a cycle: {cycle}. Remove one of the links.",
                    cycle=" → ".join((*trail[trail.index(base) :], base)),
                )
            elif len(trail) > limits.NESTING:
                message = _(
                    "Packs extend one another past the limit of {limit} levels. Merge some.",
                    limit=limits.NESTING,
                )
            else:
                if base not in ordered:
                    visit((*trail, base))
                continue
            problem = head.place.at("extends", base).problem(message)
            raise DplusError(_("These packs cannot be played together."), [problem])
        ordered[head.id] = head

    for root in roots:
        if root not in ordered:
            visit((root,))
    return list(ordered.values())
