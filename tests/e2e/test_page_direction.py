"""Directing flotsam by hand, and the endless level."""

import math

import pytest

import strewn
from e2e.driving import difference

SCENE = {"kit": "beach", "seed": 3, "threshold": 0.2, "width": 24, "height": 16, "camera": [12, 8, 30]}
_KEEP_READY_PICTURE = """() => {
    const root = document.documentElement;
    globalThis.seen = {picture: () => document.getElementById("view").toDataURL()};
    const watch = new MutationObserver(() => {
        if ("draft" in root.dataset && !seen.draft) seen.draft = seen.picture();
        if (root.dataset.state === "ready") seen.ready = seen.picture();
    });
    watch.observe(root, {attributeFilter: ["data-state", "data-draft"]});
    addEventListener("pointerup", () => watch.disconnect(), {once: true});
}"""
DRESSED = {**SCENE, "hierarchy": 1, "barnacles": 1, "footing": 0.5, "greebles": 0.5}


def props(result, inside=(0, 0, 24, 16)):
    x, y, right, bottom = inside
    return [
        o
        for o in result["objects"]
        if o["role"] == "prop" and x <= o["slot"][0] < right and y <= o["slot"][1] < bottom
    ]


def tallest(app):
    return max(props(app.result(), (5, 4, 19, 12)), key=lambda prop: prop["height"])


def test_a_dragged_prop_becomes_a_placed_one_with_barnacles_in_one_step(app):
    app.show("flotsam", **DRESSED)
    before, prop = app.result(), tallest(app)
    app.click("Select and move")
    app.drag(
        app.at(prop["x"], prop["y"]), app.at(prop["x"] + 1, prop["y"]), app.at(prop["x"] + 2, prop["y"] + 1)
    )
    (placed,) = app.address["placed"]
    assert (placed["kind"], placed["rotation"]) == (prop["kind"], prop["rotation"])
    assert math.dist((placed["x"], placed["y"]), (prop["x"] + 2, prop["y"] + 1)) < 0.1
    after = app.result()["objects"]
    assert prop["id"] not in {o["id"] for o in after}
    assert any(o["parent"] == placed["id"] and o["role"] == "barnacle" for o in after)
    app.click("Undo")
    assert app.result() == before


def test_a_pin_survives_a_reroll_which_forgets_deletions(app):
    app.show("flotsam", **DRESSED)
    prop = tallest(app)
    app.click("Select and move")
    app.drag(app.at(prop["x"], prop["y"]))
    assert not app.address["placed"]
    app.click("Pin")
    before = app.address
    app.click("Reroll")
    assert app.address.differences(before) == {"seed", "removed"}
    assert app.address["removed"] == ()
    (pinned,) = (o for o in app.result()["objects"] if o["role"] == "placed")
    assert all(pinned[key] == prop[key] for key in ("kind", "x", "y", "rotation", "footprint"))


def test_deleting_takes_a_prop_and_its_children_and_nothing_else(app):
    app.show("flotsam", **DRESSED)
    before, prop = app.result()["objects"], tallest(app)
    app.click("Select and move")
    app.drag(app.at(prop["x"], prop["y"]))
    app.keys("Delete")
    assert app.result()["objects"] == [o for o in before if o["id"].split("/")[0] != prop["id"]]


def test_placing_turning_and_the_warning_about_overlap(app):
    app.show("flotsam", **{**SCENE, "density": 0})
    app.click("Place an object")
    kind = app.page.locator("#options button").nth(1)
    kind.click()
    name = kind.get_attribute("data-value")
    app.drag(app.at(8, 8), app.at(8, 10))
    assert [(e["kind"], e["rotation"]) for e in app.address["placed"]] == [(name, 90)]
    app.drag(app.at(8.2, 8))
    assert len(app.result()["objects"]) == 2
    assert "overlap" in app.text("#hint")
    app.click("Select and move")
    app.drag(app.at(8.2, 8))
    turns = sum(e["rotation"] for e in app.address["placed"])
    app.keys("]")
    assert sum(e["rotation"] for e in app.address["placed"]) == turns + 15


def test_placed_objects_follow_a_change_of_kit(app):
    app.show("flotsam", kit="boxes", placed=[{"kind": "plank", "x": 4, "y": 5}])
    app.page.select_option("#key-kit", "forest")
    assert [(o["x"], o["y"]) for o in app.result()["objects"] if o["role"] == "placed"] == [(4, 5)]


@pytest.mark.parametrize(("tool", "sign"), [("Thicken", 1), ("Thin", -1), ("Reroll an area", 0)])
def test_a_brush_changes_its_own_area_and_the_eraser_takes_it_off(app, tool, sign):
    app.show("flotsam", seed=3, threshold=0, width=40, height=16, camera=[12, 8, 30])
    before = app.result()
    app.click(tool)
    app.drag(app.at(5.5, 8.5), app.at(14.5, 8.5))
    after, under, far = app.result(), (4, 6, 16, 11), (26, 0, 40, 16)
    assert props(after, under) != props(before, under)
    assert props(after, far) == props(before, far)
    assert not sign or sign * (len(props(after, under)) - len(props(before, under))) > 0
    app.click("Erase brushwork")
    app.slide('[data-setting="size"]', 0.1, 0.6)
    app.drag(app.at(5.5, 8.5), app.at(14.5, 8.5))
    assert app.result() == before


def test_the_profile_shows_two_different_skylines(app):
    app.show("flotsam", **DRESSED)
    app.click("Side profile")
    skylines = "() => [...document.querySelectorAll('#inset canvas')].map((canvas) => canvas.toDataURL())"
    first = app.page.evaluate(skylines)
    app.drag(app.at(12, 3))
    assert len({*first, *app.page.evaluate(skylines)}) == 4


def test_a_level_panned_in_strips_equals_one_painted_at_once(app):
    app.show("flotsam", **{**DRESSED, "x": 1e6, "camera": [1e6, 8, 30]})
    app.drag(*(app.spot_on("#view", 0.9 - step / 10, 0.7 - step / 30) for step in range(8)), button="right")
    panned = app.pixels()
    app.set(stage="noise")
    assert difference(panned, app.pixels()) > 0.2
    app.set(stage="final")
    assert difference(panned, app.pixels()) < 0.001


def test_a_slider_shows_a_draft_and_is_ready_only_with_the_exact_picture(app):
    app.show("flotsam", **DRESSED)
    app.page.evaluate(_KEEP_READY_PICTURE)
    app.slide('input[type="range"][data-key="density"]', 0.9, 0.7, release=False)
    app.page.wait_for_selector("html[data-state=ready]:not([data-draft])")
    assert app.page.evaluate("seen.draft && seen.draft !== seen.ready")
    app.page.mouse.up()
    app.repainted()
    assert app.page.evaluate("seen.ready === seen.picture()")


def test_a_far_view_shows_brushwork(app):
    def far(*brushes):
        app.show("flotsam", **{**DRESSED, "camera": [0, 0, 900], "brushes": list(brushes)})
        return app.pixels()

    plain = far()
    for effect in ("thicken", "thin"):
        brushed = far({"effect": effect, "amount": 1, "area": [[0, -900, 900, 1800]]})
        half = plain.shape[1] // 2
        assert difference(plain[:, : half - 4], brushed[:, : half - 4]) == 0
        assert difference(plain[:, half:], brushed[:, half:]) > 0.05


def test_a_far_view_draws_something_and_leaves_the_result_alone(app):
    app.show("flotsam", **{**DRESSED, "camera": [0, 0, 900]})
    assert app.pixels()[..., :3].std(axis=(0, 1)).max() > 5
    assert app.result()["objects"] == strewn.scatter(**DRESSED).to_dict()["objects"]
