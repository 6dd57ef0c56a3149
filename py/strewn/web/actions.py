"""What buttons and shortcuts do. A button names its action in `data-action`."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from strewn.api.tools import TOOLS
from strewn.recipe.errors import RecipeError
from strewn.recipe.presets import presets
from strewn.web import files, focus, sharing, storage
from strewn.web.controls import show_slider
from strewn.web.dom import Event, by_id, data, document, listen, random_seed, root

if TYPE_CHECKING:
    from strewn.web.app import App
    from strewn.web.contact_sheet import ContactSheet

_ZOOM_STEP = 1.5
_SHORTCUTS = {"r": "reroll", "+": "zoom-in", "=": "zoom-in", "-": "zoom-out", "0": "fit", "?": "help"}
_CAMERA_ACTIONS = ("zoom-in", "zoom-out", "fit")
_TAKES_TEXT = 'input[type="text"], input[type="number"], textarea, select'


def connect(app: "App") -> None:
    """Listen for clicks, keys and dropped files."""

    def clicked(event: Event) -> None:
        if button := event.target.closest("[data-action]"):
            perform(app, data(button, "action"), data(button, "value"))

    listen(document, "click", clicked)
    listen(document, "keydown", lambda event: _shortcut(app, event))
    listen(by_id("tabs"), "keydown", lambda event: _tab_arrows(app, event))
    listen(document, "pointerdown pointerup pointercancel keydown keyup focusout", lambda e: _hold(app, e))
    listen(document, "input change", lambda event: _setting(app, event))
    files.connect(app)


def perform(app: "App", action: str, value: str = "") -> None:
    """Do one of the page's actions, or else one of the open tab's."""
    common: dict[str, Callable[[], object]] = {
        "tab": lambda: _switch(app, value),
        "preset": lambda: app.open(next(p.recipe for p in presets(app.recipe.tool) if p.name == value)),
        "mode": lambda: app.tab.choose_mode(value),
        "reroll": lambda: app.change(app.tab.reroll(random_seed())),
        "undo": lambda: app.step(back=True),
        "redo": lambda: app.step(back=False),
        "reset": lambda: _reset(app),
        "zoom-in": lambda: app.viewport.zoom(_ZOOM_STEP),
        "zoom-out": lambda: app.viewport.zoom(1 / _ZOOM_STEP),
        "fit": app.viewport.fit,
        "theme": lambda: _toggle_theme(app),
        "dismiss": lambda: _dismiss(app),
        "help": lambda: _help(app),
        "copy": lambda: sharing.copy(app, value),
        "share": lambda: sharing.share(app),
        "export": lambda: files.export(app, value),
        "own-export": lambda: app.tab.act(value, ""),
        "open": lambda: files.choose(app),
        "cancel": app.tab.cancel,
        "seeds": lambda: _contact_sheet(app).show(more=value == "more"),
        "seed": lambda: _contact_sheet(app).choose(int(value)),
    }
    try:
        if action not in _CAMERA_ACTIONS:
            app.gestures.end_stroke()
        with focus.kept():
            if action in common:
                common[action]()
            else:
                app.tab.act(action, value)
    except RecipeError as error:
        app.notices.error(str(error))


def _contact_sheet(app: "App") -> "ContactSheet":
    from strewn.web.contact_sheet import contact_sheet

    return contact_sheet(app)


def _switch(app: "App", tool: str) -> None:
    app.gestures.end_stroke()
    app.change({"tool": tool})


def _reset(app: "App") -> None:
    app.open(app.first_recipe)
    app.viewport.fit()
    app.tab.update(set(), afresh=True)
    app.runner.wake()


def _toggle_theme(app: "App") -> None:
    theme = "light" if data(root, "theme") == "dark" else "dark"
    storage.write("theme", theme)
    if app.recipe["theme"] != "auto":
        app.change({"theme": theme})
    root.dataset.theme = theme


def _dismiss(app: "App") -> None:
    app.change({}, commit=False)
    app.commit(new_entry=False)


def _help(app: "App") -> None:
    keys = [(mode.key.upper(), mode.title) for mode in app.tab.modes] + list(app.tab.shortcuts)
    by_id("tab-keys").innerHTML = "".join(f"<dt><kbd>{key}</kbd></dt><dd>{does}</dd>" for key, does in keys)
    by_id("help").showModal()


def _shortcut(app: "App", event: Event) -> None:
    if event.defaultPrevented or event.altKey or event.target.closest(f"{_TAKES_TEXT}, dialog:modal"):
        return
    key = str(event.key).lower()
    modes = {mode.key: mode.name for mode in app.tab.modes}
    if event.ctrlKey or event.metaKey:
        if key not in ("z", "y"):
            return
        perform(app, "redo" if key == "y" or event.shiftKey else "undo")
    elif key in modes:
        if modes[key] != app.tab.mode.name:  # A held key repeats, and must not cut a stroke short.
            perform(app, "mode", modes[key])
    elif key in _SHORTCUTS:
        perform(app, _SHORTCUTS[key])
    else:
        with focus.kept():
            if not app.tab.key(key):
                return
    event.preventDefault()


def _tab_arrows(app: "App", event: Event) -> None:
    if step := {"ArrowLeft": -1, "ArrowRight": 1}.get(event.key):
        names = list(TOOLS)
        name = names[(names.index(app.recipe.tool) + step) % len(names)]
        _switch(app, name)
        by_id(f"tab-{name}").focus()


def _hold(app: "App", event: Event) -> None:
    """A `data-hold` button acts for as long as it is held, by pointer or by key."""
    if event.type in ("pointerdown", "keydown"):
        pressed = event.type == "pointerdown" or event.key in (" ", "Enter")
        if pressed and event.target.closest("[data-hold]"):
            app.tab.hold(held=True)
    elif event.type != "focusout" or event.target.closest("[data-hold]"):
        app.tab.hold(held=False)


def _setting(app: "App", event: Event) -> None:
    """A `data-setting` field belongs to the tab, not to the recipe: a brush's size, the speed of play."""
    field = event.target
    if (name := data(field, "setting")) and (event.type == "input") == (field.type == "range"):
        if field.type == "range":
            show_slider(field, float(field.value))
        perform(app, name, str(field.checked).lower() if field.type == "checkbox" else field.value)
