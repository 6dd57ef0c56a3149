"""The page's results equal CPython's, bit for bit."""

import json

from corpus.links import digest, entries
from e2e.harness import wait_for_state
from strewn.recipe.link import from_link

# The page's own listener was added first, so it has run by the time that this one does.
FOLLOW = """link => new Promise(done => {
    addEventListener("hashchange", () => setTimeout(done), {once: true});
    location.hash = link;
})"""


def test_every_link_in_the_corpus_gives_its_digest(open_page):
    page = open_page("#v=1&seed=1&tool=grid")
    found = {}
    for entry in entries():
        page.evaluate(FOLLOW, entry.link)
        wait_for_state(page)
        result = json.loads(page.evaluate("async () => JSON.stringify(await strewn.result())"))
        assert result["recipe"] == from_link(entry.link).to_dict(), entry.name
        found[entry.name] = digest(result)
    assert found == {entry.name: entry.digest for entry in entries()}
