from xml.etree import ElementTree

import pytest

from dplus.publish.charts import numbers
from dplus.publish.charts.balance_svg import BAND_COLOURS
from dplus.publish.charts.canvas import COLOURS, INK
from dplus.publish.charts.model import Chart, ChartRow, Value
from dplus.publish.charts.svg import chart_svg

SVG = "{http://www.w3.org/2000/svg}"
NAME = "<b>[red]&{{ 7 }}"
PEOPLE = f"""
[archetypes.knight]
name = "{NAME}"
characteristics = {{ physique = 10, social = 8, mental = 6 }}
skills = {{ magic = "good" }}
[npcs.rat]
characteristics = {{ physique = 4, social = 4, mental = 4 }}
life = 1
[spells.zap]
school = "magic"
tier = 1
difficulty = 7
effect = "damage target 1d2"
"""
LINES = [
    "odds check knight dodge --vs 7 --pack",
    "odds oppose knight dodge rat dodge --pack",
    "odds attack knight rat --compare classic --pack",
    "odds cast knight zap --target rat --pack",
    "odds duel knight rat --pack",
    "simulate knight --against '2 rats' --runs 20 --compare classic --pack",
    "pack balance",
]


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("line", LINES)
def test_every_command_draws_and_names_stay_text(ask, universe, tmp_path, line, language):
    folder, chart, page = universe(PEOPLE), tmp_path / "out.svg", tmp_path / "out.html"
    assert NAME[:8] in ask(line, folder, "--lang", language, "--output", chart).out
    root = ElementTree.parse(chart).getroot()
    assert any(NAME[:8] in it.text for it in root.iter(f"{SVG}text"))
    assert root.find(f"{SVG}title").text
    assert root.find(f"{SVG}desc").text
    assert not any("style" in it.attrib or it.tag.endswith("style") for it in root.iter())
    assert ask(line, folder, "--lang", language, "--output", page, "--json").json["output"]
    html = page.read_text("utf-8")
    assert f'<html lang="{language}">' in html
    assert "<b>" not in html
    assert "&lt;b&gt;[red]&amp;{{ 7 }}" in html
    assert "//" not in html.replace("http://www.w3.org/2000/svg", "")


@pytest.mark.parametrize("dice", ["7", "1d2", "1d6-4", "1d6!", "0-1d20!", "40d10", "1d4*1000"])
def test_any_roll_fits_its_picture(ask, tmp_path, dice):
    assert ask("odds roll", dice, "--output", tmp_path / "out.svg").status == 0
    root = ElementTree.parse(tmp_path / "out.svg").getroot()
    bars = [it for it in root.iter(f"{SVG}rect") if len(it)]
    assert 1 <= len(bars) <= 48
    assert all(0 <= float(it.get("x")) <= 720 - float(it.get("width")) for it in bars)


def test_an_embedded_chart_is_to_scale_and_takes_the_pages_colour():
    rows = tuple(ChartRow(n, str(n), (Value(chance),)) for n, chance in ((1, 0.25), (2, 0.75)))
    root = ElementTree.fromstring(chart_svg(Chart("total", "Total\x00", rows, numeric=True)))
    low, high = (float(it.get("height")) for it in root.iter(f"{SVG}rect"))
    assert high == pytest.approx(3 * low)
    assert (root.get("fill"), root.get("color")) == ("currentColor", None)
    assert root.find(f"{SVG}desc").text == "1: 25.0%. 2: 75.0%"


def test_only_the_impossible_and_the_certain_are_round():
    shown = [numbers.percent(chance) for chance in (0, 1e-9, 0.99999, 1)]
    assert shown == ["0.0%", "<0.1%", ">99.9%", "100.0%"]


def contrast(*colours):
    def luminance(colour):
        channels = (byte / 255 for byte in bytes.fromhex(colour[1:]))
        linear = (it / 12.92 if it <= 0.04045 else ((it + 0.055) / 1.055) ** 2.4 for it in channels)
        return sum(a * b for a, b in zip(linear, (0.2126, 0.7152, 0.0722), strict=True))

    dark, light = sorted(map(luminance, colours))
    return (light + 0.05) / (dark + 0.05)


def test_colours_have_enough_contrast():
    assert (
        min(contrast(it, page) for it in COLOURS.values() for page in ("#ffffff", "#191f29")) >= 3
    )
    assert min(contrast(it, INK) for it in BAND_COLOURS.values()) >= 7
