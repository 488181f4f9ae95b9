"""A small game for effects to be checked against, and a host that writes down what they do."""

from dataclasses import dataclass, field

from dplus.dice.sources import ScriptedDice
from dplus.effects.check.effect import check_effect
from dplus.effects.check.vocabulary import Signature, Vocabulary
from dplus.effects.host import Situation
from dplus.packs.schema.sections import BUILT_IN


def vocabulary_of(verbs=None, **ids):
    nothing = dict.fromkeys(("characteristics", *BUILT_IN.having("in_effects")), ())
    return Vocabulary(nothing | ids, verbs or {})


VOCABULARY = vocabulary_of(
    characteristics=["physique", "social", "mental"],
    skills=["dodge", "brawl", "shield"],
    spells=["bolt"],
    powers=["rage"],
    weapons=["sword"],
    items=["rope"],
    conditions=["stunned", "poisoned"],
    counters=["bullets", "shield"],
    damage=["non_lethal", "lethal", "very_lethal"],
    tables=["plunder"],
    verbs={
        "push": Signature(("character", "number")),
        "curse": Signature(("conditions", "tag", "boolean")),
        "is_night": Signature((), "boolean"),
        "distance": Signature(("character",), "number"),
    },
)


def program(text, place="power", vocabulary=VOCABULARY):
    checked, problems = check_effect(text, vocabulary, place)
    assert [str(problem.message) for problem in problems] == []
    return checked


@dataclass
class Entry:
    id: str
    tags: tuple = ()


@dataclass
class Person:
    name: str
    life: int = 3
    max_life: int = 6
    will: int = 2
    max_will: int = 5
    holds: tuple = ()

    def characteristic(self, id):
        return {"physique": 10, "social": 8, "mental": 6}[id]

    def skill(self, id):
        return {"dodge": 4, "shield": 2}.get(id, 0)

    def counter(self, id):
        return {"bullets": 5, "shield": 7}.get(id, 0)

    def has(self, id):
        return id in self.holds


@dataclass
class Recorder:
    dice: ScriptedDice
    situation: Situation
    slots: dict = field(default_factory=dict)
    line: int = 0
    ticks: int = 0
    done: list = field(default_factory=list)
    lines: list = field(default_factory=list)

    def tick(self):
        self.ticks += 1

    def call(self, verb, arguments):
        answers = {"is_night": True, "distance": 9}
        return answers[verb] if verb in answers else self._record(verb, *arguments)

    def change(self, who, kind, amount, id="", unit=None, by=None):
        """Written down as the verb that would ask for it."""
        if kind == "apply":
            return self._record(kind, who, id, amount, unit)
        if kind == "clear":
            return self._record(kind, who, id)
        verbs = {"life": ("heal", None), "will": ("restore", "drain"), "counter": ("gain", "spend")}
        return self._record(verbs[kind][amount < 0], who, *[id] * bool(id), abs(amount))

    def damage(self, who, amount, tags, damage_class):
        if damage_class:
            return self._record("damage_by_class", who, damage_class, amount, tags)
        return self._record("damage", who, amount, tags)

    def draw(self, table, who):
        assert who.name == "anne"
        self._record("draw", table)

    def __getattr__(self, action):
        return lambda *arguments: self._record(action, *arguments)

    def _record(self, *entry):
        self.done.append(tuple(part.name if isinstance(part, Person) else part for part in entry))
        self.lines.append(self.line)


def play(checked, trigger=None, faces=(), **facts):
    """Run the body, or the lines of one trigger, for Anne against Bob."""
    situation = Situation(**{"owner": Person("anne"), "target": Person("bob"), **facts})
    host = Recorder(ScriptedDice(faces), situation)
    for part in checked.passives(trigger) if trigger else [checked]:
        part.run(host)
    return host
