"""A pack of 10,000 entries: checking it against one of 1,000, and playing it against western."""

import sys
from pathlib import Path

from benchmarks.common import DPLUS, Ratio, example_home, report, run_process, side_by_side

# Ten entries, five with effects. No two effects have the same text, which would be parsed once.
TEN_ENTRIES = """
[skills.skill_{n}]
name = "Skill {n}"
characteristic = "physique"
tags = ["melee"]

[schools.school_{n}]
name = "School {n}"
characteristic = "mental"

[damage.damage_{n}]
name = "Damage {n}"
dice = {{ v2 = "1d6", classic = "3d6" }}

[counters.counter_{n}]
name = "Counter {n}"
maximum = 6

[npcs.npc_{n}]
name = "NPC {n}"
characteristics = {{ physique = 8, social = 6, mental = 6 }}
skills = {{ skill_{n} = "good" }}
powers = ["power_{n}"]
weapons = ["weapon_{n}"]

[powers.power_{n}]
name = "Power {n}"
effect = "on roll if skill is skill_{n} and self.life * 2 <= self.max_life: add 2"

[conditions.condition_{n}]
name = "Condition {n}"
effect = "on turn end if 1d6 >= 5: clear condition_{n} from self"

[weapons.weapon_{n}]
name = "Weapon {n}"
skill = "skill_{n}"
damage = "damage_{n}"
effect = "on hit if margin >= 3: apply condition_{n} to target for 1 round"

[items.item_{n}]
name = "Item {n}"
effect = "on hurt if self.counter_{n} > 0: add -1; spend 1 counter_{n}"

[spells.spell_{n}]
name = "Spell {n}"
school = "school_{n}"
effect = "damage target damage_{n} as fire; heal self 1d4 + margin / 2"
"""


def write_pack(parent: Path, entries: int) -> Path:
    folder = parent / f"pack_{entries}"
    folder.mkdir()
    manifest = f'format = 1\n[pack]\nid = "{folder.name}"\nname = "Large"\nversion = "1.0.0"\n'
    content = "".join(TEN_ENTRIES.format(n=n) for n in range(entries // 10))
    (folder / "pack.toml").write_text(manifest, encoding="utf-8")
    (folder / "content.toml").write_text(content, encoding="utf-8")
    return folder


def main() -> int:
    with example_home() as folder:
        packs = [write_pack(folder, entries) for entries in (10_000, 1_000)]
        checks = ([*DPLUS, "pack", "check", it, "--strict"] for it in packs)
        large, small = side_by_side(*checks, repeat=3)
        run_process([*DPLUS, "pack", "install", packs[0]])
        rolls = [
            [*DPLUS, "check", "npc_7", "skill_7", "--vs", "7", "--universe", packs[0].name],
            [*DPLUS, "check", "gunslinger", "pistol", "--vs", "7", "--universe", "western"],
        ]
        # Installing filled the large pack's cache, and this fills western's.
        run_process(rolls[1])
        ours, western = side_by_side(*rolls)
    pairs = [
        ("pack check, against 1,000 entries", large, small, 12),
        ("check, against western", ours, western, 2),
    ]
    ratios = [
        Ratio(what, run.seconds, peer.seconds, slower=most, megabytes=run.megabytes)
        for what, run, peer, most in pairs
    ]
    return report("A pack of 10,000 entries", ratios)


if __name__ == "__main__":
    sys.exit(main())
