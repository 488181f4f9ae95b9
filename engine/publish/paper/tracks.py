"""Life and will as boxes to tick, and what wounds do to rolls."""

from collections.abc import Iterator, Sequence

from dplus.base.i18n import Text, _, plural
from dplus.publish.paper import probes
from dplus.publish.paper.model import Block, Column, Columns, Heading, Row, Strip, Table, Track
from dplus.publish.paper.probes import Band
from dplus.publish.paper.typography import signed, strung
from dplus.rules.game import Game
from dplus.rules.narration import STATUSES
from dplus.rules.sheet import Sheet

# A larger pool is written as a number.
MOST_BOXES = 120
_STRIP = 10
_LONGEST_STRIP = 12
_TO_WRITE = "…… / ……"


def filled_tracks(sheet: Sheet) -> Columns:
    game, state = sheet.game, sheet.starting_state()
    life, will = sheet.max_life - state.life_lost, sheet.max_will - state.will_spent
    status = "" if state.status == "ok" else STATUSES[state.status]
    lives = [Band(sheet.max_life, 1)]
    if sheet.max_life <= MOST_BOXES:
        lives = probes.wound_bands(game, sheet.character)
    life_aside = strung([status, f"{life} / {sheet.max_life}".replace("-", "−")])
    will_aside = f"{will} / {sheet.max_will}"
    return Columns(
        [
            [Heading(game.term("life"), aside=life_aside), _track(lives, life)],
            [Heading(game.term("will"), aside=will_aside), _track([Band(sheet.max_will, 1)], will)],
        ]
    )


def blank_tracks(game: Game) -> Columns:
    """As many boxes as a new character can have."""
    pools = [game.pools(character) for character in probes.newcomers(game)]
    life, will = max(it.life for it in pools), max(it.will for it in pools)
    lives: list[Block] = [Heading(game.term("life"), aside=_TO_WRITE), _empty_track(life)]
    wills: list[Block] = [Heading(game.term("will"), aside=_TO_WRITE), _empty_track(will)]
    (wills if will < life else lives).extend(wound_table(game))
    return Columns([lives, wills])


def wound_table(game: Game) -> list[Block]:
    """For each maximum that a new character can have, the life at which each penalty applies."""
    by_life = {game.pools(it).life: it for it in probes.newcomers(game)}
    ranges = {
        life: {str(_penalty(band)): _span(band) for band in probes.wound_bands(game, character)}
        for life, character in sorted(by_life.items())
        if life <= MOST_BOXES
    }
    penalties = [*dict.fromkeys(it for spans in ranges.values() for it in spans if it)]
    if not penalties:
        return []
    columns = [Column(_("Maximum {pool}", pool=game.term("life")), 2)]
    columns += [Column(penalty, 1, "center") for penalty in penalties]
    rows = [
        Row([str(life), *(spans.get(it, "") for it in penalties)]) for life, spans in ranges.items()
    ]
    return [Heading(_("Wound penalties")), Table(columns, rows)]


def _span(band: Band) -> str:
    return f"{band.high}–{band.low}" if band.high > band.low else str(band.low)


def _penalty(band: Band) -> Text:
    sizes = plural("{steps} die size", "{steps} die sizes", band.steps, steps=signed(band.steps))
    return strung([signed(band.modifier) if band.modifier else "", sizes if band.steps else ""])


def _empty_track(most: int) -> Track:
    return _track([Band(most, 1)], most)


def _track(bands: Sequence[Band], left: int) -> Track:
    return Track([it for band in bands if band.high <= MOST_BOXES for it in _strips(band, left)])


def _strips(band: Band, left: int) -> Iterator[Strip]:
    numbers = range(band.high, band.low - 1, -1)
    length = _STRIP if len(numbers) > _LONGEST_STRIP else _LONGEST_STRIP
    penalty = _penalty(band)
    note = _("{penalty} to rolls", penalty=penalty) if penalty else ""
    for start in range(0, len(numbers), length):
        yield Strip(numbers[start : start + length], left, note)
