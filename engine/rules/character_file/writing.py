"""A character as TOML text."""

from dplus.rules.character import Character
from dplus.rules.character_file.layout import character_to_data


def character_toml(character: Character) -> str:
    import tomli_w

    data = character_to_data(character)
    # tomli-w would turn a CRLF into LF inside a multi-line string.
    exact = not any("\r" in text for text in _texts(character))
    return tomli_w.dumps(data, multiline_strings=exact)


def _texts(character: Character) -> list[str]:
    remembered = (it.invented for it in (*character.dormant, *character.traces))
    invented = [it.description for it in (*character.invented.values(), *remembered) if it]
    return [character.description, character.notes, *invented]
