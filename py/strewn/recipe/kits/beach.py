"""Palms, rocks and dune grass, and what the tide and the bathers leave among them."""

from strewn.core.flotsam import Kit
from strewn.recipe.kits.table import row

_ROCKY = (
    "cobble cobble cobble cobble sprig sprig starfish crab",
    "damp damp shingle wrack",
    "starlet limpets limpets weed weed",
)
_WASHED_UP = "cobble sprig starfish conch crab", "damp wrack wrack", "limpets limpets cockle"
_GRASSY = "sprig sprig sprig cobble", "drift drift damp", "thrift"
_PLAYED_WITH = "starfish conch scallop scallop", "drift damp", ""

# fmt: off
BEACH = Kit("beach", (
    # Up to three slots wide
    row("palm", 9, 1.4, 3.2, (0.82, 1.06), ("coconut coconut sprig sprig cobble", "drift damp", "")),
    row("boulder", 2, 1.12, 1.9, (0.92, 1.14), (*_ROCKY[:2], "starlet limpets limpets weed weed gull")),
    row("parasol", 1.1, 1.05, 2.2, (0.97, 1.06), ("bucket ball starfish conch", "drift", "")),
    row("rowboat", 0.8, (2.55, 1.1), 1.3, (0.94, 1.06), ("float float cobble crab", "damp wrack", "coil")),
    # Up to two
    row("rock", 4, 0.68, 1.15, (0.8, 1.2), _ROCKY),
    row("marram", 5, 0.66, 1.05, (0.82, 1.15), _GRASSY),
    row("driftwood", 1.3, (1.65, 0.44), 0.6, (0.8, 1.12), _WASHED_UP),
    row("sandcastle", 0.35, (1.1, 1.1), 0.95, (0.9, 1.1), ("bucket starfish scallop", "damp", "cockle")),
    row("surfboard", 0.3, (1.75, 0.52), 0.5, (0.95, 1.05), _PLAYED_WITH),
    row("creel", 0.35, (1.0, 0.7), 0.75, (0.92, 1.08), ("float crab cobble", "damp wrack", "starlet weed")),
    # Within one
    row("stone", 3.6, 0.4, 0.52, (0.78, 1.2), ("cobble cobble starfish conch", *_ROCKY[1:])),
    row("tuft", 4.4, 0.42, 0.55, (0.8, 1.15), _GRASSY),
    row("lifebuoy", 0.2, 0.46, 0.3, (0.95, 1.05), ("starfish scallop pebble", "damp wrack", "")),
    row("stick", 0.8, (0.86, 0.2), 0.2, (0.85, 1.1), ("pebble scallop glass", "wrack", "")),
    row("ball", 0.15, 0.3, 0.45, (0.9, 1.1), _PLAYED_WITH),
    row("bucket", 0.2, 0.27, 0.42, (0.92, 1.08), _PLAYED_WITH),
    row("starfish", 1, 0.27, 0.14, (0.8, 1.25), ("scallop pebble glass", "damp", "")),
    row("crab", 0.6, (0.52, 0.4), 0.18, (0.85, 1.05), ("pebble mussel", "damp", "")),
    row("conch", 0.7, (0.48, 0.3), 0.22, (0.85, 1.15), ("scallop pebble mussel", "drift", "")),
    # Barnacles, and theirs
    row("cobble", 0, 0.22, 0.28, (0.75, 1.25), ("pebble pebble pebble mussel scallop", "shingle", "limpets")),
    row("sprig", 0, 0.25, 0.3, (0.8, 1.25), ("pebble scallop", "drift", "")),
    row("coconut", 0, 0.18, 0.3, (0.9, 1.1), ("pebble scallop", "", "")),
    row("float", 0, 0.19, 0.3, (0.9, 1.1), ("pebble mussel glass", "wrack", "")),
    row("pebble", 0, 0.105, 0.08, (0.75, 1.25)),
    row("scallop", 0, 0.13, 0.06, (0.85, 1.2)),
    row("mussel", 0, (0.24, 0.13), 0.06, (0.85, 1.15)),
    row("glass", 0, 0.085, 0.05, (0.9, 1.2)),
    # Footing
    row("damp", 0, 0.5, 0, (0.75, 1.0)),
    row("drift", 0, 0.5, 0, (0.75, 1.0)),
    row("shingle", 0, 0.45, 0, (0.8, 1.1)),
    row("wrack", 0, 0.42, 0, (0.75, 1.15)),
    # Greebles
    row("starlet", 0, 0.15, 0.03, (0.8, 1.2)),
    row("limpets", 0, 0.12, 0.03, (0.8, 1.25)),
    row("weed", 0, 0.17, 0.02, (0.8, 1.25)),
    row("gull", 0, (0.56, 0.26), 0.25, (0.95, 1.1)),
    row("coil", 0, 0.15, 0.05, (0.9, 1.1)),
    row("cockle", 0, 0.08, 0.02, (0.9, 1.15)),
    row("thrift", 0, 0.09, 0.04, (0.8, 1.2)),
))
