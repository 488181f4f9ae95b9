"""What each of the builder's fields would show now, to tell whether it was changed elsewhere."""

from dplus.base.field_names import field_name
from dplus.base.i18n import Text
from dplus.rules.character import Character
from dplus.rules.creation.checking import creation_status
from dplus.rules.game import Game
from dplus.web.characters.drafting import inventions
from dplus.web.forms import Current, Fields


def current(game: Game, character: Character, form: Fields, name: str) -> Current | None:
    """Ticks are merged one by one, so they never conflict."""
    field, _dot, id = name.partition(".")

    def amount(label: Text, number: int) -> Current:
        # Nothing is 0 on a chip, and blank in a box.
        return Current(label, str(number) if number or form.text(f"was.{name}") else "")

    match field:
        case "name" | "description" | "notes":
            return Current(field_name(field), getattr(character, field))
        case "life" | "will":
            own = getattr(character, field)
            return Current(game.term(field), "" if own is None else str(own))
        case "characteristics" | "skills" | "trades":
            skill = game.skills.get(id) if field == "skills" else None
            return amount(
                skill.name if skill else game.term(id), getattr(character, field).get(id, 0)
            )
        case "count" if id in game.content.items:
            return amount(game.content.items[id].name, character.items.count(id))
        case "choices":
            for it in creation_status(game, character).plan.choices:
                if it.id == id:
                    answer = character.choices.get(id, it.default) or ""
                    return Current(it.label, answer, it.options.get(answer, ""))
        case "invented":
            at, _dot, part = id.partition(".")
            for row in inventions(character):
                if row.id == form.text(f"invented.{at}.id"):
                    return {
                        "name": Current(field_name("name"), row.name),
                        "characteristic": Current(
                            row.name, row.characteristic, game.term(row.characteristic)
                        ),
                        "bonus": amount(row.name, row.bonus),
                    }.get(part)
    return None
