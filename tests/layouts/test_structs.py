"""A struct must read and write just what the pydantic model that is derived from it does."""

import copy
import random
import tomllib
from collections import Counter
from itertools import product

import pytest
from pydantic import BaseModel, ValidationError

from tests.support.random_rules import random_rule_file
from winnable.layouts.display.places import Place
from winnable.layouts.games.registry import RULE_FILES
from winnable.layouts.rules.schema import RuleFile
from winnable.layouts.structs.models import as_model
from winnable.layouts.structs.plain_input import NotPlainError, read_fields
from winnable.solvers.verbs import SOLITAIRE_VERBS, VERBS

#: Values of every type, and on both sides of the limits that fields have.
VALUES = [
    *(None, True, False, -1, 0, 1, 2, 4, 7, 8, 64, 65, 105, 2**62 + 1, 2**64, 10**400),
    *(0.0, 1.0, 1.5, 31.0, float("inf"), float("nan")),
    *("", "1", "up", "Rows", "easy", "A2", "a\n", "é", "\udc80", "x" * 81, "2026-01-01", b"up"),
    *([], [1], (1, 2), [1, 2.0], [1] * 21, ["draw"], ["# #"], {}, {"draw": 1}, {1: 1}),
]


def compare(struct, data):
    """Whether the data was plain. If so, pydantic must take it, and give the same values."""
    try:
        plain = read_fields(struct, data)
    except NotPlainError:
        return False
    model = struct.pydantic_model().model_validate(data)
    assert plain.keys() == model.model_fields_set
    # Unlike `==`, `repr` tells 1 from 1.0 and from True.
    assert repr(plain) == repr({name: getattr(model, name) for name in plain}), data
    return True


@pytest.mark.parametrize("verb", VERBS.values(), ids=VERBS)
def test_a_plain_request_means_the_same_to_pydantic(verb):
    struct = verb.request_struct
    tally = Counter(
        compare(struct, {"game": "klondike", key: value})
        for key in [*struct.model_fields, "unknown"]
        for value in VALUES
    )
    assert min(tally[True], tally[False]) > 50
    assert not compare(struct, {})


def with_one_value_changed(rules, rng):
    rules = inner = copy.deepcopy(rules)
    while True:
        key = rng.choice(list(inner) if isinstance(inner, dict) else range(len(inner)))
        if not (inner[key] and isinstance(inner[key], dict | list)) or rng.random() < 0.1:
            inner[key] = rng.choice(VALUES)
            return rules
        inner = inner[key]


def test_a_plain_rule_file_means_the_same_to_pydantic():
    rng, tally = random.Random(1), Counter()
    built_in = [tomllib.loads(path.read_text("utf-8")) for path in sorted(RULE_FILES.values())]
    for rules in [*built_in, *(random_rule_file(rng) for _ in range(30))]:
        assert compare(RuleFile, rules)
        file = RuleFile.model_validate(rules)
        model = RuleFile.pydantic_model().model_validate(rules)
        assert file.model_dump(exclude_defaults=True) == model.model_dump(exclude_defaults=True)
        assert file.model_dump_json() == model.model_dump_json()
        tally.update(compare(RuleFile, with_one_value_changed(rules, rng)) for _ in range(30))
    assert min(tally[True], tally[False]) > 100


def test_what_is_not_plain_is_converted_or_refused_by_pydantic():
    rules = {"format": 1, "name": "Mine", "tableau": {"columns": 3}}
    spelt_otherwise = RuleFile.model_validate(rules | {"tableau": {"columns": "3"}})
    assert spelt_otherwise == RuleFile.model_validate(rules)
    with pytest.raises(ValidationError):
        RuleFile.model_validate(rules | {"tableau": {"columns": "three"}})


@pytest.mark.parametrize(
    ("name", "game"),
    [
        *product(SOLITAIRE_VERBS, ["klondike", "pyramid", "puzzle"]),
        *product(["tricks"], ["whist", "thousand", "drunkard"]),
        *product(["melds", "score"], ["gin-rummy"]),
    ],
)
def test_a_result_is_written_as_its_model_writes_it(name, game):
    verb = VERBS[name]
    keys = {"deal": 68} if "deal" in verb.request_struct.model_fields else {}
    keys |= {"survey": {"count": 2}, "hint": {"all": True}}.get(verb.name, {})
    keys |= {"max_nodes": 300} if verb.name == "rate" else {}
    keys |= {"samples": 3} if game == "thousand" else {}
    result = verb.answer({"game": game, "id": ["é\n", 1e-7, {"a": None}], **keys})
    model = as_model(result)
    assert isinstance(model, BaseModel)
    assert result.model_dump_json() == model.model_dump_json(warnings="error")
    assert result.model_dump(exclude={"id"}) == model.model_dump(exclude={"id"})


def test_a_struct_can_be_a_field_of_an_ordinary_model():
    class Table(BaseModel):
        places: list[Place]

    place = Place(pile="t1", name="column 1", path=("tableau", 0), x=1)
    table = Table(places=[place])
    assert isinstance(table.places[0], BaseModel)
    table.places.append(place)
    assert table.model_dump(mode="json")["places"] == [place.to_json()] * 2


def test_a_struct_is_frozen_and_needs_its_fields():
    place = Place(pile="t1", name="column 1", path=())
    moved = place.model_copy(update={"x": 2.0})
    assert (place.x, moved.x, moved.model_fields_set) == (0, 2, {"pile", "name", "path", "x"})
    with pytest.raises(AttributeError):
        place.x = 1
    with pytest.raises(TypeError, match="path"):
        Place(pile="t1", name="column 1")
