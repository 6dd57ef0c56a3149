"""HTML for controls, made from the parameters' declarations."""

import math
from collections.abc import Iterable, Mapping
from html import escape

from strewn.picture.palettes import PALETTES
from strewn.recipe.params import Choice, Flag, Number, Param, Seed

_LOG_STEPS = 400
_MOST_SEGMENTS = 4


def counted(count: int, noun: str) -> str:
    """Words such as "1 circle" and "2,000 circles"."""
    return f"{count:,} {noun}{'s' * (count != 1)}"


def icon(name: str) -> str:
    """One of index.html's icons."""
    return f'<svg class="icon" aria-hidden="true"><use href="#icon-{name}"/></svg>'


def button(
    action: str, label: str, *, value: str = "", symbol: str = "", tip: str = "", bare: bool = False
) -> str:
    """A button that sends an action. A `bare` one shows only its symbol."""
    words = "" if bare else f"<span>{escape(label)}</span>"
    name = f' aria-label="{escape(label)}"' if symbol else ""
    return (
        f'<button type="button" data-action="{action}" data-value="{escape(value)}"{name} '
        f'title="{escape(tip or label)}">{icon(symbol) if symbol else ""}{words}</button>'
    )


def setting(name: str, label: str, value: float, low: float, high: float) -> str:
    """A slider for something that belongs to the tab rather than to the recipe."""
    return (
        f'<label class="setting">{label}'
        f'<input type="range" data-setting="{name}" min="{low}" max="{high}" value="{value}"></label>'
    )


def select(action: str, label: str, choices: Mapping[str, str], *, chosen: str = "", name: str = "") -> str:
    """A list of choices that belongs to the tab rather than to the recipe."""
    listed = "".join(
        f'<option value="{escape(value)}"{" selected" * (value == chosen)}>{escape(title)}</option>'
        for value, title in choices.items()
    )
    tie = f'id="{name or f"setting-{action}"}" data-setting="{action}"'
    return f'<select {tie} aria-label="{escape(label)}" title="{escape(label)}">{listed}</select>'


def group(title: str, content: str) -> str:
    """A titled group of controls."""
    return f'<fieldset class="group"><legend>{escape(title)}</legend><div>{content}</div></fieldset>'


def panel(params: Iterable[Param], extras: Mapping[str, str], first: Iterable[str] = ()) -> str:
    """The `first` groups, then the rest as declared. `extras` adds a group, or markup to the top of one."""
    groups = {title: extras.get(title, "") for title in first}
    for param in params:
        if param.group:
            groups[param.group] = groups.get(param.group, extras.get(param.group, "")) + control(param)
    groups |= {title: content for title, content in extras.items() if title not in groups}
    return "".join(group(title, content) for title, content in groups.items())


def control(param: Param) -> str:
    """The labelled control for one parameter."""
    label = f'<label for="key-{param.name}">{escape(param.title)}</label>'
    tie = f'id="key-{param.name}" data-key="{param.name}"'
    tie += ' placeholder="auto"' * (param.default is None)
    text = f'<input type="text" {tie} autocomplete="off" spellcheck="false">'
    match param:
        case Seed():
            reroll = button("reroll", "Reroll", symbol="dice", tip="Try another seed (R)")
            compare = button("seeds", "Compare 12 seeds", symbol="sheet", bare=True)
            style, content = "seed", label + text + reroll + compare
        case Number():
            typed = f'<span class="typed">{text}<span data-unit="{escape(param.unit)}"></span></span>'
            style, content = ("", label + typed + _slider(param)) if param.slider else ("half", label + typed)
        case Flag():
            style, content = "flag", f'{label}<input type="checkbox" role="switch" {tie}>'
        case Choice() if param.name == "palette" or (param.name != "kit" and _is_short(param)):
            style, content = "stacked", _radios(param)
        case Choice():
            listed = "".join(f'<option value="{name}">{_title(name)}</option>' for name in param.choices)
            style, content = "", f"{label}<select {tie}>{listed}</select>"
        case _:
            return ""
    tip = escape(param.help)
    return f'<div class="control {style}" data-control="{param.name}" title="{tip}">{content}</div>'


def slider_position(param: Number, value: float) -> float:
    """Where a slider stands for a value."""
    if not (param.slider and param.logarithmic):
        return value
    low, high, _ = param.slider
    return round(_LOG_STEPS * math.log(max(value, low) / low) / math.log(high / low))


def slider_value(param: Number, position: float) -> float:
    """The value, as round as a person would type it, for where a slider stands."""
    if not (param.slider and param.logarithmic):
        return position
    low, high, _ = param.slider
    exact = low * (high / low) ** (position / _LOG_STEPS)
    roundest = float(f"{exact:.1g}")  # Or the steps could stride over 1,000, from 990 to 1,100.
    fits = roundest >= low and slider_position(param, roundest) == position
    return roundest if fits else float(f"{exact:.2g}")


def _slider(param: Number) -> str:
    low, high, step = param.slider if param.slider and not param.logarithmic else (0, _LOG_STEPS, 1)
    return (
        f'<input type="range" data-key="{param.name}" min="{low}" max="{high}" step="{step}" '
        f'aria-label="{escape(param.title)} slider">'
    )


def _is_short(param: Choice) -> bool:
    return 1 < len(param.choices) <= _MOST_SEGMENTS


def _radios(param: Choice) -> str:
    swatches = param.name == "palette"
    radios = "".join(
        f'<label title="{_title(name)}"><input type="radio" name="{param.name}" data-key="{param.name}" '
        f'value="{name}" aria-label="{_title(name)}">'
        f"{_swatch(name) if swatches else f'<span>{_title(name)}</span>'}</label>"
        for name in param.choices
    )
    return (
        f'<span>{escape(param.title)}</span><div role="radiogroup" aria-label="{escape(param.title)}" '
        f'class="{"swatches" if swatches else "segments"}">{radios}</div>'
    )


def _swatch(name: str) -> str:
    palette = PALETTES[name]
    dots = zip(((13, 13, 8), (27, 12, 5), (24, 24, 6.5), (12, 27, 4.5)), palette.colours, strict=False)
    circles = "".join(f'<circle cx="{x}" cy="{y}" r="{r}" fill="{colour}"/>' for (x, y, r), colour in dots)
    return f'<svg viewBox="0 0 36 36"><path d="M0 0h36v36H0z" fill="{palette.ground}"/>{circles}</svg>'


def _title(name: str) -> str:
    return name if name in ("px", "mm", "in") else name.replace("_", " ").capitalize()
