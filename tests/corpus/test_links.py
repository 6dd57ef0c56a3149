import math

import pytest

import strewn
from corpus.links import digest, entries
from strewn.api.tools import TOOLS
from strewn.recipe.link import from_link


@pytest.mark.parametrize("entry", entries(), ids=lambda entry: entry.name)
def test_a_link_keeps_its_result(entry):
    assert digest(strewn.run(entry.link).to_dict()) == entry.digest


def test_the_corpus_covers_every_tool_with_distinct_results():
    assert {from_link(entry.link).tool for entry in entries()} == set(TOOLS)
    assert len({entry.digest for entry in entries()}) == len(entries()) >= 40


def test_a_digest_sees_the_last_bit_but_not_how_a_number_is_spelt():
    def of(x, y, **more):
        return digest({"circles": [{"x": x, "y": y, "r": 2, "neighbour": None, **more}], **more})

    assert of(1, 0) == of(1.0, -0.0) == of(1, 0, reach=4)
    assert of(1, 0) != of(math.nextafter(1, 2), 0)
    assert of(1, 0) != of(0, 1)
