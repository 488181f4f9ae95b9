"""Starting, importing and bringing back a campaign, in a real browser."""

import os

import pytest
from playwright.sync_api import expect

from dplus import DplusError, build_action, export_campaign, import_campaign


def hurt(saga):
    saga.perform(build_action("hurt", {"who": "Gunslinger", "amount": 1}))


def life_lost(site, name="saga"):
    return site.campaign(name).view().characters["Gunslinger"].state.life_lost


def prose(page):
    """What the screen says, outside its deliberate literals."""
    return page.evaluate("""() => {
        const main = document.querySelector("main").cloneNode(true);
        main.querySelectorAll("code").forEach((it) => it.remove());
        return main.textContent;
    }""")


def test_a_new_campaign_has_nothing_to_undo(page, site):
    page.goto("/campaigns")
    page.locator("#new-western").get_by_role("button", name="Begin").click()
    expect(page.locator("#undo")).to_be_disabled()
    (name,) = site.files()
    assert "Gunslinger" in site.campaign(name).view().characters


def test_undo_stops_at_the_ready_made_cast_even_after_an_export(saga, tmp_path):
    hurt(saga)
    (export := tmp_path / "saga.toml").write_text(export_campaign(saga), "utf-8")
    for campaign in (saga, import_campaign(export, tmp_path / "copy.dplus")):
        campaign.undo()
        with pytest.raises(DplusError, match="nothing to undo"):
            campaign.undo()
        assert campaign.redo().action == "hurt"


def test_a_house_rule_is_offered_only_under_its_editions(page):
    page.goto("/campaigns")
    card = page.locator("#new-western")
    card.locator("summary").click()
    criticals = card.locator("[value=criticals]")
    criticals.check()
    card.locator("[value=classic]").check(force=True)
    expect(criticals).to_be_disabled()
    expect(criticals).not_to_be_checked()
    card.locator("[value=v2]").check(force=True)
    expect(criticals).to_be_enabled()


def test_a_house_rule_of_another_edition_is_refused_in_plain_words(client, site):
    form = {"universe": "western", "ruleset": "classic", "house_rules": "criticals", "name": "Saga"}
    answer = client.post("/campaigns", data=form)
    assert (answer.status_code, site.files()) == (422, {})
    assert "Criticals" in answer.text and "pack.toml" not in answer.text


def upload(page, file):
    page.goto("/campaigns")
    page.get_by_text("Open an exported campaign").click()
    page.get_by_label("Export (.toml)").set_input_files(file)
    page.get_by_role("button", name="Open the export").click()


def test_an_export_opens_by_upload_beside_its_original(page, saga, site, tmp_path):
    hurt(saga)
    (export := tmp_path / "saga.toml").write_text(export_campaign(saga), "utf-8")
    upload(page, export)
    page.wait_for_url("**/campaigns/saga%202")
    assert life_lost(site, "saga 2") == 1


@pytest.mark.parametrize(("size", "words"), [(10, "not the export"), (10 * 2**20, "9 MB")])
def test_an_upload_that_cannot_open_says_what_to_do(page, site, tmp_path, size, words):
    (export := tmp_path / "saga.toml").write_text("#" * size)
    upload(page, export)
    expect(page.locator("#import-form .refusal")).to_contain_text(words)
    expect(page.locator("#import-form")).to_contain_text("dplus campaign import")
    assert ("dplus campaign" in prose(page), site.files()) == (False, {})


def restore_the_latest(page):
    page.get_by_role("button", name="Restore this backup").first.click()
    page.wait_for_url("**/campaigns/saga?restored=yes")


def test_a_damaged_campaign_is_restored_from_its_card(page, saga, site):
    hurt(saga)
    os.truncate(saga.path, 20_000)
    page.goto("/campaigns")
    expect(page.locator(".saved")).to_contain_text("damaged")
    assert "dplus campaign" not in prose(page) and str(site.folder) not in prose(page)
    page.get_by_role("link", name="Backups").click()
    restore_the_latest(page)
    assert life_lost(site) == 1


def test_the_page_of_a_damaged_campaign_offers_its_backups(saga, client):
    os.truncate(saga.path, 20_000)
    text = client.get("/campaigns/saga").text
    assert 'href="/campaigns/saga/backups"' in text and str(saga.path) not in text


def test_a_deleted_campaign_is_brought_back(page, saga, site):
    hurt(saga)
    saga.path.unlink()
    page.goto("/campaigns")
    page.get_by_text("Bring back a deleted campaign").click()
    page.get_by_role("link", name="saga").click()
    restore_the_latest(page)
    assert life_lost(site) == 1


def test_an_open_tab_follows_a_restore(page, saga, site):
    hurt(saga)
    page.goto("/campaigns/saga")
    expect(page.locator("#undo")).to_be_enabled()
    other = page.context.new_page()
    other.goto("/campaigns/saga/backups")
    other.get_by_role("button", name="Restore this backup").last.click()
    other.wait_for_url("**/campaigns/saga?restored=yes")
    page.bring_to_front()
    expect(page.locator("#undo")).to_be_disabled()
    assert life_lost(site) == 0


def test_an_unlisted_universe_is_not_offered_as_a_setting(client, saga):
    for url in ("/campaigns", "/campaigns/saga/settings"):
        text = client.get(url).text
        assert 'value="medieval"' in text
        assert "cookbook" not in text
