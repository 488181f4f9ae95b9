"""A switch there and back restores everyone, whatever play has changed before and between."""

from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from dplus.base.errors import DplusError
from dplus.campaign.actions.members import AddCharacter, Spawn
from dplus.campaign.actions.settings import ChangeRules
from dplus.campaign.campaign import Campaign
from dplus.campaign.moving.conversion import convert
from dplus.campaign.moving.previews import preview_switch, preview_upgrade
from dplus.campaign.moving.switching import Switch
from dplus.packs.content import Setting
from dplus.rules.actions.gm.conditions import ApplyCondition
from dplus.rules.actions.gm.experience import AwardXp, SpendXp
from dplus.rules.actions.gm.gear import Give, Take
from dplus.rules.actions.gm.overruling import Overrule
from dplus.rules.actions.gm.pools import Heal, Hurt
from dplus.rules.character.character import Advance, Measure, Trace
from dplus.rules.character.state import State

GAMES = [(u, r) for u in ("western", "medieval", "futurist") for r in ("v2", "classic")]
DICE = ("physique", "social", "mental")
RULES = [
    ChangeRules(options={"starting_pools.life": 9}),
    ChangeRules(options={"life_per_physique": 3, "will_per_mental": 4}),
    ChangeRules(options={"levels": "initiate=1, good=5, expert=7"}),
    ChangeRules(options={"power_will_per_tier": 0, "life_above_maximum": 4}),
    ChangeRules(reset=("levels",)),
    ChangeRules(reset=("life_above_maximum",)),
    ChangeRules(add=("wound_penalties",)),
    ChangeRules(add=("leeching",)),
]


def happening(random, view):
    """The actions of one thing that befalls one of the cast."""
    who, sheet = random.choice(list(view.characters.items()))
    content, (life, will) = view.content, view.game.pools(sheet)
    skill = random.choice([*sheet.skills, "stealth"])
    gear = random.choice(sorted({*content.items, *content.weapons}))
    return random.choice(
        [
            [AwardXp(who, 30), SpendXp(who, random.choice(DICE))],
            [AwardXp(who, 30), SpendXp(who, skill)],
            [Overrule(who, f"skills.{skill}", random.randint(0, 8))],
            [Overrule(who, random.choice(DICE), random.choice((4, 6, 8, 10, 12)))],
            [Overrule(who, "physique", random.choice((6, 12)))],
            [Overrule(who, "max_life", random.randint(life // 2 + 1, 2 * life))],
            [Overrule(who, "max_will", random.randint(0, 2 * will + 2))],
            [Overrule(who, "will", random.randint(0, max(will, 0)))],
            [Overrule(who, f"counters.{random.choice(sorted(content.counters))}", 2)],
            [Hurt(who, random.randint(1, life // 2 + 1))],
            [Heal(who, random.randint(1, 6))],
            [Give(who, gear)],
            [Take(who, random.choice([*sheet.items, *sheet.weapons, gear]))],
            [ApplyCondition(who, random.choice(sorted(content.conditions)), days=2)],
            [random.choice(RULES)],
            [random.choice(RULES)],
        ]
    )


def table(campaign):
    """All that can be seen of it. A dormant entry bears the name that it last had awake."""
    view = campaign.view()
    sheets = {
        name: (
            replace(it, traces=(), dormant=(), origin=None),
            sorted((one.section, one.detail) for one in it.dormant),
            view.game.pools(it),
        )
        for name, it in view.characters.items()
    }
    return view.setting, sheets


@pytest.mark.parametrize("seed", range(8))
def test_there_and_back_restores_everyone_whatever_changed_in_play(tmp_path, seed):
    random = Random(seed)
    here = random.choice(GAMES)
    campaign = Campaign.create(tmp_path / "saga.dplus", Setting(*here))
    content = campaign.view().content
    cast = random.sample(sorted(content.archetypes), 2) + random.sample(sorted(content.npcs), 1)
    campaign.perform(Spawn(tuple(cast)))
    for who in campaign.view().characters:
        campaign.perform(Hurt(who, 1))
    for _leg in range(3):
        here, *detour = random.sample([it for it in GAMES if it != here], random.randint(2, 3))
        campaign.perform(Switch(*here))
        for _event in range(8):
            for action in happening(random, campaign.view()):
                # Such as an option of the other edition, or a skill that can rise no further.
                with suppress(DplusError):
                    campaign.perform(action)
        before = table(campaign)
        for stop in (*detour, here):
            campaign.perform(Switch(*stop))
        assert table(campaign) == before


def gauge(campaign):
    (sheet,) = campaign.view().to_json()["characters"].values()
    return sheet["life"], sheet["max_life"]


def western(tmp_path, who):
    campaign = Campaign.create(tmp_path / "saga.dplus", Setting("western", "v2"))
    campaign.perform(Spawn(who, name="Ada"))
    return campaign


def test_wounds_outlast_a_die_raised_abroad(tmp_path):
    campaign = western(tmp_path, "hex_gambler")
    for action in (Hurt("Ada", 3), Switch(ruleset="classic"), AwardXp("Ada", 20)):
        campaign.perform(action)
    campaign.perform(SpendXp("Ada", "physique"))
    assert gauge(campaign) == (21, 40)
    campaign.perform(Switch("medieval"))
    campaign.perform(Switch("western"))
    assert gauge(campaign) == (21, 40)


def test_an_npc_keeps_their_own_maximum_in_each_edition(tmp_path):
    campaign = western(tmp_path, "captain_tench")
    at_home = gauge(campaign)
    campaign.perform(Switch(ruleset="classic"))
    campaign.perform(Overrule("Ada", "physique", 6))
    abroad = gauge(campaign)
    for stop in [("medieval", "classic"), ("western", "v2")] * 2 + [("western", "classic")]:
        campaign.perform(Switch(*stop))
        assert gauge(campaign) == (at_home if "v2" in stop else abroad)


def test_a_stored_measure_counts_only_while_the_sheet_still_follows_from_it(game, anne):
    """3 lost of 5 was 19 of 32. On a D10 it would be 24 of 40, which the sheet does not show."""
    stored = Trace(section="pools", id="life_lost", measures=(Measure(0, 3, {"maximum": 5}, 19),))
    anne = replace(anne, ruleset="classic", trades={}, state=State(life_lost=19), traces=(stored,))
    slighter = replace(anne, characteristics={**anne.characteristics, "physique": 8})
    classic, v2 = game("sea", "classic"), game("sea")
    assert convert(anne, classic, game("stars", "classic")).after.state.life_lost == 19
    assert convert(anne, classic, v2).after.state.life_lost == 2
    assert convert(slighter, classic, v2).after.state.life_lost == 3


def test_a_skill_lowered_after_an_advance_stays_lowered(game, anne):
    advance = Advance("skill", "dodge", 1, 2, 4)
    anne = replace(anne, ruleset="classic", trades={}, skills={"dodge": 1}, advances=(advance,))
    classic, v2 = game("sea", "classic"), game("sea")
    assert convert(convert(anne, classic, v2).after, v2, classic).after.skills == {"dodge": 1}


def test_a_move_that_would_fell_someone_says_so_first(
    campaign, anne, reopen, write_pack, rewrite_sea
):
    campaign.perform(AddCharacter(replace(anne, name="Mary", kind="npc", trades={})))
    lifeless = "[rules.v2]\nstarting_pools.life = 0"
    write_pack("stars", lifeless)
    rewrite_sea(more=lifeless)
    for preview in (preview_switch(reopen(), "stars"), preview_upgrade(reopen(), odds=False)):
        traded, mary = preview.characters
        assert (traded.after.state.status, mary.after.state.status) == ("ok", "out")
        assert any("Mary is now out" in str(it) for it in mary.warnings)
