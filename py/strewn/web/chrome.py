"""Everything around the canvas that follows the open tab: headings, toolbars, presets and theme."""

from html import escape

from strewn.api.export import formats_for
from strewn.api.tools import TOOLS
from strewn.recipe.model import Recipe
from strewn.recipe.presets import presets
from strewn.web import markup, storage
from strewn.web.dom import by_id, data, document, mark, prefers, root, window
from strewn.web.history import History
from strewn.web.tabs.base import Tab


def show_tab(tab: Tab) -> None:
    """Lay the page out for a newly opened tab."""
    name = tab.recipe.tool
    tool = TOOLS[name]
    root.dataset.tool = name
    document.title = f"{tool.title} · Strewn"
    for element in document.querySelectorAll('[role="tab"]'):
        chosen = data(element, "value") == name
        element.setAttribute("aria-selected", str(chosen).lower())
        element.tabIndex = 0 if chosen else -1
    by_id("work").setAttribute("aria-labelledby", f"tab-{name}")
    by_id("title").textContent = tool.title
    by_id("summary").textContent = tool.summary
    by_id("modes").innerHTML = "".join(
        markup.button(
            "mode", m.title, value=m.name, symbol=m.name, tip=f"{m.title} ({m.key.upper()})", bare=True
        )
        for m in tab.modes
    )
    by_id("bar").innerHTML = tab.bar()
    by_id("controls").innerHTML = markup.panel(tab.recipe.params.values(), tab.extras(), tab.groups)
    if not tab.app.embedded:
        by_id("presets").innerHTML = _presets(name)
        by_id("formats").innerHTML = _formats(tab)
    tab.choose_mode(tab.mode.name)


def show_recipe(recipe: Recipe, changed: set[str], *, embedded: bool) -> None:
    """Bring the page's theme and its marks up to date."""
    if "theme" in changed:
        chosen = recipe["theme"] if recipe["theme"] != "auto" else storage.read("theme")
        system = "dark" if prefers("prefers-color-scheme: dark") else "light"
        root.dataset.theme = chosen if chosen in ("light", "dark") else system
    if not embedded:
        showing = (preset.name for preset in presets(recipe.tool) if not recipe.differences(preset.recipe))
        mark(by_id("presets"), "preset", next(showing, ""))


def show_history(history: History) -> None:
    """Enable undo and redo when they have somewhere to go."""
    for name, possible in (("undo", history.can_undo), ("redo", history.can_redo)):
        # A button that is truly disabled drops the focus.
        by_id(name).disabled = False
        by_id(name).setAttribute("aria-disabled", str(not possible).lower())


def _presets(tool: str) -> str:
    return "".join(
        f'<button type="button" data-action="preset" data-value="{preset.name}">'
        f'<img src="{window.strewnStatic}thumbs/{tool}-{preset.name}.webp" alt="" width="96" height="64">'
        f"<span>{escape(preset.title)}</span></button>"
        for preset in presets(tool)
    )


def _formats(tab: Tab) -> str:
    files = [(form.extension, form.title, form.hint) for form in formats_for(tab.recipe.tool) if form.on_page]
    return "".join(
        f'<button type="button" data-action="{action}" data-value="{value}" popovertarget="formats" '
        f'popovertargetaction="hide"><b>{escape(title)}</b><small>{escape(hint)}</small></button>'
        for action, entries in (("export", files), ("own-export", tab.own_exports))
        for value, title, hint in entries
    )
