"""The stage switch, and what each step adds."""

from strewn.web import markup

STAGES = {
    "uniform": ("Uniform", "The same props at uniformly random places: even, and lifeless."),
    "slots": ("Slots", "Each slot can hold one prop. Full slots stay empty."),
    "noise": ("Noise", "Noise gives every slot a value, much like its neighbours'."),
    "threshold": ("Threshold", "Slots whose noise is below the threshold spawn, in clumps."),
    "thinned": ("Thinned", "A second, random value thins each clump to the density."),
    "pulled": ("Pulled", "Neighbours are pulled together, but never intersect."),
    "turned": ("Turned", "Each prop takes a random turn."),
    "hierarchy": ("Hierarchy", "Tall things take the hearts of clumps, short ones the rims."),
    "barnacles": ("Barnacles", "Shorter things gather at the foot of taller ones."),
    "footing": ("Footing", "Litter collects underneath, most where things crowd."),
    "final": ("Greebles", ""),
}
HOLD = (
    '<button type="button" data-hold aria-label="Hold to compare with uniform random" '
    f'title="Hold to see the same props placed uniformly at random">{markup.icon("compare")}'
    "<span>Hold to compare</span></button>"
)


def bar() -> str:
    """The hold-to-compare button, then a step for each stage."""
    steps = "".join(
        f'<label><input type="radio" name="stage" data-key="stage" value="{name}">'
        f"<span>{title}</span></label>"
        for name, (title, _) in STAGES.items()
    )
    return f'{HOLD}<div class="segments steps" role="radiogroup" aria-label="Stage">{steps}</div>'
