"""The strip under a filling: play, step, scrub, speed and record."""

from strewn.web import controls, markup
from strewn.web.dom import by_id
from strewn.web.tabs.fill.playback import SPEEDS, Playback

KEYS = {"k": "play", ",": "step-back", ".": "step", "end": "skip"}
SHORTCUTS = (("K", "Play or pause"), (",", "Step back"), (".", "Step"), ("End", "Skip to the end"))


def bar() -> str:
    """The strip's markup."""
    return (
        '<div class="transport">'
        '<button type="button" id="play" data-action="play" class="primary"></button>'
        + markup.button("step-back", "Step back", symbol="step-back", bare=True)
        + markup.button("step", "Step", symbol="step", bare=True)
        + markup.button("skip", "Skip to the end", symbol="skip", bare=True)
        + '</div><input type="range" id="scrub" data-setting="scrub" min="0" max="1" step="0.001" '
        'aria-label="Attempts shown">' + markup.select("speed", "Speed", SPEEDS, chosen="normal")
    )


def act(playback: Playback, action: str, value: str) -> None:
    """Do what one of the strip's controls asks."""
    match action:
        case "play":
            playback.toggle()
        case "step" | "step-back":
            playback.step(1 if action == "step" else -1)
        case "skip":
            playback.seek(playback.total)
        case "scrub":
            playback.scrub(float(value))
        case "speed":
            playback.speed = value


def show(playback: Playback) -> None:
    """Bring the strip up to date."""
    label, button = "Pause" if playback.playing else "Play", by_id("play")
    if button.title != label:
        button.innerHTML = markup.icon(label.lower())
        button.title = button.ariaLabel = label
    controls.show_slider(by_id("scrub"), playback.share)
