"""Five plain boxes, each of which fits a slot at any turn, and the small things that gather round them."""

from strewn.core.flotsam import Kit
from strewn.recipe.kits.table import row

# fmt: off
BOXES = Kit("boxes", (
    row("crate", 3, (0.68, 0.68), 0.68, (0.85, 1.0), ("parcel parcel tin", "dust dust straw", "label stamp")),
    row("carton", 3, (0.58, 0.46), 0.42, (0.85, 1.1), ("parcel tin", "dust dust straw", "label label stamp")),
    row("plank", 1.5, (0.94, 0.2), 0.08, (0.85, 1.0), ("washer", "dust straw", "stamp")),
    row("case", 2, (0.84, 0.44), 0.3, (0.85, 1.0), ("parcel tin tin", "dust", "label stamp stamp")),
    row("cube", 2, (0.34, 0.34), 0.34, (0.8, 1.15), ("tin packet", "dust", "stamp")),
    # Barnacles
    row("parcel", 0, (0.32, 0.24), 0.22, (0.85, 1.1), ("packet packet washer", "dust", "stamp")),
    row("tin", 0, 0.125, 0.18, (0.85, 1.1), ("packet washer", "", "")),
    row("packet", 0, (0.18, 0.13), 0.1, (0.9, 1.15)),
    row("washer", 0, 0.08, 0.04, (0.95, 1.15)),
    # Footing
    row("dust", 0, 0.5, 0, (0.7, 1.0)),
    row("straw", 0, 0.42, 0, (0.75, 1.1)),
    # Greebles
    row("label", 0, (0.2, 0.13), 0.01, (0.85, 1.1)),
    row("stamp", 0, 0.055, 0.01, (0.85, 1.15)),
))
