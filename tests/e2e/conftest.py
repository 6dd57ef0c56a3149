"""Fixtures for browser tests: one build a run, one browser a worker, and a fresh context for each page."""

import os

import pytest
from filelock import FileLock

from e2e import harness
from strewn.cli.site import build_site


@pytest.fixture(scope="session")
def site_root(tmp_path_factory):
    """The folder that holds the built site, under harness.SUB_PATH."""
    base = tmp_path_factory.getbasetemp()
    shared = base.parent if "PYTEST_XDIST_WORKER" in os.environ else base
    with FileLock(shared / "site.lock"):
        if not (shared / "site" / harness.SUB_PATH / "index.html").exists():
            build_site(shared / "site" / harness.SUB_PATH)
    return shared / "site"


@pytest.fixture(scope="session")
def site(site_root):
    with harness.hosting(site_root) as host:
        yield host


@pytest.fixture(scope="session")
def browser():
    with harness.chromium() as browser:
        yield browser


@pytest.fixture
def watch(site):
    """Fails the test on any problem that it has not declared with `watch.expect(pattern)`."""
    watch = harness.Watch({site.origin})
    yield watch
    watch.check()


@pytest.fixture
def open_page(browser, site, watch):
    """`open_page(fragment, state="ready", before=None, url=None, **context_options)` gives a page."""
    earlier = browser.contexts

    def open_page(fragment="", *, url=None, **options):
        address = (url or site.url) + (f"#{fragment.removeprefix('#')}" if fragment else "")
        return harness.open_page(browser, address, watch, **options)

    yield open_page
    for context in browser.contexts:
        if context not in earlier:
            context.close()
