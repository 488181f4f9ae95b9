"""The counters that someone keeps."""

from collections.abc import Collection

from dplus.rules.character.holdings import known
from dplus.rules.character.sheet import Sheet


def kept_counters(sheet: Sheet) -> Collection[str]:
    """Everyone keeps those that a pack declares. An entry's uses are for those who have it."""
    content = sheet.game.content
    if not content.use_counters:
        return content.counters.keys()
    held = (
        *sheet.traits,
        *sheet.powers,
        *sheet.weapons,
        *known(content.weapons, [str(content.rules["default_weapon"])]),
        *known(content.items, sheet.items(sheet.character.state.gear)),
        *(it for it in content.spells.values() if sheet.skills.get(it.school)),
        *content.actions.values(),
    )
    others = content.use_counters - {it.id for it in held if it.uses}
    return [id for id in content.counters if id not in others]
