import json

import jsonschema
import pytest

from dplus.campaign.registry import ACTIONS

ONE = "/api/campaigns/saga"
SHOT = {"who": "gunslinger", "skill": "pistol", "vs": "hard"}


def test_a_bot_plays_and_each_answer_fits_its_description(client):
    description = client.get("/openapi.json").json()

    def call(method, path, body=None, **query):
        answer = client.request(method, path.format(campaign="saga"), json=body, params=query)
        operation = description["paths"][path][method]
        assert answer.is_success, answer.text
        described = [(answer.json(), operation["responses"][str(answer.status_code)])]
        described += [(body, operation["requestBody"])] if body else []
        for data, it in described:
            schema = it["content"]["application/json"]["schema"]
            jsonschema.validate(data, schema | {"components": description["components"]})
        return answer.json()

    one = "/api/campaigns/{campaign}"
    new = {"name": "saga", "universe": "western", "ready_made": True}
    assert call("post", "/api/campaigns", new)["characters"]["Gunslinger"]["life"] == 7
    assert call("get", "/api/campaigns") == {"campaigns": ["saga"]}
    # D10 + 6 reaches 10 on a 4 or more.
    assert call("post", f"{one}/odds/check", SHOT)["success"] == pytest.approx(0.7)
    facts = call("post", f"{one}/actions/check", SHOT, dice="4")["event"]["facts"]
    assert (facts["total"], facts["outcome"]) == (10, "success")

    hurt = call("post", f"{one}/actions/hurt", {"who": "Gunslinger", "amount": 3})
    states = (hurt, call("post", f"{one}/undo"), call("post", f"{one}/redo"))
    assert [it["campaign"]["characters"]["Gunslinger"]["life"] for it in states] == [4, 7, 4]
    assert call("get", f"{one}/revision") == {"revision": 5}
    events = call("get", f"{one}/log", limit=2, before=hurt["event"]["id"])["events"]
    assert [it["action"] for it in events] == ["spawn", "check"]

    duel = call("post", f"{one}/odds/duel", {"who": "bandit", "other": "bandit"})["odds"]
    assert duel["first"] == pytest.approx(duel["second"])
    fight = {"side": ["Gunslinger"], "against": "bandit", "tactics": {"target": "weakest"}}
    assert call("post", f"{one}/odds/fight", fight, runs=20, seed=1)["runs"] == 20
    assert "medieval" in json.dumps(
        call("post", f"{one}/previews/switch", {"universe": "medieval"})
    )
    assert client.post(f"{ONE}/previews/upgrade", json={}).json()["packs"] == []
    call("post", f"{one}/actions/start_combat", {"who": ["Gunslinger", "2 bandits"]})
    state = call("get", one)
    assert (state["universe"], len(state["encounter"]["initiative"])) == ("western", 3)


def test_every_action_is_described_with_its_fields(client):
    paths = client.get("/openapi.json").json()["paths"]
    bodies = {
        path.rpartition("/")[2]: it["post"]["requestBody"]["content"]["application/json"]["schema"]
        for path, it in paths.items()
        if "/actions/" in path
    }
    assert bodies.keys() == ACTIONS.keys()
    assert bodies["check"]["required"] == ["who", "skill"]
    assert "$ref" not in json.dumps(bodies)
    assert all(path.startswith("/api/") for path in paths)


def test_guards_stop_a_repeat_and_a_stale_call(client, saga):
    def hurt(**guards):
        body = {"who": "Gunslinger", "amount": 1}
        return client.post(f"{ONE}/actions/hurt", json=body, params=guards)

    answers = [hurt(request_id="a", expected_revision=1).json() for _ in range(2)]
    assert [it["repeated"] for it in answers] == [False, True]
    assert (hurt(expected_revision=1).status_code, saga.revision) == (409, 2)


@pytest.mark.parametrize(
    ("query", "body", "words"),
    [
        ("", "{", "not a JSON object"),
        ("", "[" * 100_000, "not a JSON object"),
        ("", json.dumps({"who": "Gunslinger"}), "skill: This field is missing"),
        ("", json.dumps(SHOT | {"skil": 1}), "Did you mean skill?"),
        ("", json.dumps(SHOT | {"will": "1"}), "will: This value is of the wrong kind"),
        ("", json.dumps(SHOT | {"who": "\ud800"}), "cannot be played as given"),
        ("dice=11", json.dumps(SHOT), "cannot show 11"),
        ("dice=", json.dumps(SHOT), "Too few dice"),
        ("dice=4&seed=1", json.dumps(SHOT), "Keep one"),
        ("expected_revision=x", json.dumps(SHOT), "expected_revision"),
        ("lang=fr&dice=4,4", json.dumps(SHOT), "Trop de d"),
    ],
    ids=lambda it: it[:24],
)
def test_bad_input_is_refused_in_plain_words(client, saga, query, body, words):
    answer = client.post(f"{ONE}/actions/check?{query}", content=body)
    assert (answer.status_code, answer.json()["ok"], saga.revision) == (422, False, 1)
    assert words in answer.text


def test_the_description_is_enough_for_a_bot(client, saga):
    description = client.get("/openapi.json").json()
    operations = [it for path in description["paths"].values() for it in path.values()]
    assert [it["operationId"] for it in operations if not it.get("description")] == []
    state = client.post(f"{ONE}/actions/start_combat").json()["campaign"]
    shapes = description["components"]["schemas"]
    assert set(state["encounter"]) == set(shapes["Encounter"]["properties"])


@pytest.mark.parametrize(
    ("path", "body", "words"),
    [
        ("/api/campaigns", '{"name": "a"}', "universe: Ce champ manque"),
        ("/api/campaigns", '{"name": "a", "universe": "b", "x": 1}', "x: Ce champ est inconnu"),
        ("/api/campaigns", "{", "pas un objet JSON"),
        (f"{ONE}/previews/switch", '{"choices": 1}', "choices: Il faut ici un objet JSON"),
        (f"{ONE}/odds/fight?runs=0", "{}", "Mettez au moins 1"),
        (f"{ONE}/undo?expected_revision=x", "", "Il faut un nombre entier"),
    ],
)
def test_a_malformed_request_is_explained_in_french(client, saga, path, body, words):
    headers = {"Accept-Language": "fr", "Content-Type": "application/json"}
    (problem,) = client.post(path, content=body, headers=headers).json()["problems"]
    assert words in problem["message"]


def test_a_bot_can_learn_what_there_is_to_name(client, saga):
    packs = client.get("/api/packs").json()
    assert (packs["western"]["kind"], packs["mooks"]["kind"]) == ("universe", "house_rule")
    content = client.get(f"{ONE}/content", params={"lang": "fr"}).json()
    assert content["skills"]["dodge"]["name"] == "Esquive"
    assert content["weapons"]["fists"]["skill"] == "brawl"
