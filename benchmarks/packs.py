"""A pack of 10,000 entries: checking it against one of 1,000, and playing it against western."""

import sys

from benchmarks.engines import DPLUS, Engine, checkout
from benchmarks.startup import WESTERN
from benchmarks.targets import Ratio, report
from benchmarks.workloads import command, medians

WORKLOADS = {
    "check_1000": command("pack", "check", "pack_1000", "--strict"),
    "check_10000": command("pack", "check", "pack_10000", "--strict"),
    "play_10000": command("check", "npc_7", "skill_7", "--vs", "7", "--universe", "pack_10000"),
}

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


def prepare(engine: Engine) -> None:
    for entries in (1_000, 10_000):
        folder = engine.folder / f"pack_{entries}"
        folder.mkdir()
        manifest = f'format = 1\n[pack]\nid = "{folder.name}"\nname = "Large"\nversion = "1.0.0"\n'
        content = "".join(TEN_ENTRIES.format(n=n) for n in range(entries // 10))
        (folder / "pack.toml").write_text(manifest, encoding="utf-8")
        (folder / "content.toml").write_text(content, encoding="utf-8")
    engine.run(*DPLUS, "pack", "install", "pack_10000")


def main() -> int:
    with checkout().at_home() as engine:
        prepare(engine)
        checks = (WORKLOADS["check_10000"], engine), (WORKLOADS["check_1000"], engine)
        large, small = medians(*checks, rounds=3)
        # Installing filled the large pack's cache, and this fills western's.
        engine.run(*WESTERN.arguments)
        ours, western = medians((WORKLOADS["play_10000"], engine), (WESTERN, engine))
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
