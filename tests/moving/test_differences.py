from dplus.packs.differences import differences

TABLE = (
    '[tables.loot]\nroll = "1d2"\nrows = { "1" = "Fish.", "2" = { text = "%s", effect = "%s" } }\n'
)


def listed(old, new):
    return {
        (it.section, it.id, it.kind): {each.field: (each.before, each.after) for each in it.fields}
        for it in differences(old.content, new.content)
    }


def test_moving_lines_is_no_difference(game, rewrite_sea):
    old = game("sea")
    rewrite_sea(("[skills]", "\n\n# Skills\n[skills]"))
    assert listed(old, game("sea")) == {}


def test_entries_fields_and_rules(game, rewrite_sea):
    rewrite_sea(more=TABLE % ("Gold.", "heal self 1"))
    old = game("sea")
    rewrite_sea(
        ("parrot = {}", "monkey = {}"),
        ('alchemy = { characteristic = "mental" }', '[schools.alchemy]\ncharacteristic = "mental"'),
        ("tier = 2", 'tier = 3, cost = { doubloons = 1 }, effect = "heal self 1"'),
        more=TABLE % ("Silver.", "heal self 2") + "[rules]\ndifficulties = { hard = 11 }",
    )
    assert listed(old, game("sea")) == {
        ("skills", "alchemy", "changed"): {"section": ("skills", "schools")},
        ("powers", "sea_legs", "changed"): {
            "effect": (None, "heal self 1"),
            "tier": (2, 3),
            "cost.doubloons": (None, 1),
        },
        ("items", "monkey", "added"): {},
        ("items", "parrot", "removed"): {},
        ("tables", "loot", "changed"): {
            "rows.2.text": ("Gold.", "Silver."),
            "rows.2.effect": ("heal self 1", "heal self 2"),
        },
        ("rules", "difficulties", "changed"): {"value.hard": (10, 11)},
    }


def test_wording_is_told_from_play(game, rewrite_sea):
    old = game("sea")
    rewrite_sea(("parrot = {}", 'parrot = { name = "Polly" }'), ("tier = 2", "tier = 1"))
    found = differences(old.content, game("sea").content)
    assert {it.id: it.is_wording for it in found} == {"parrot": True, "sea_legs": False}
