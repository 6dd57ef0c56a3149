"""The furniture of crypts and cellars, and the rock and crystal of the caves below them."""

from strewn.core.flotsam import Kit
from strewn.recipe.kits.table import row

_SACRED = "candles candles skull pot", "grime dust", "candle candle coin lichen"
_RUINED = "rubble rubble rubble bone skull", "grit grit moss grime", "lichen lichen crack"
_CAVE = "rubble rubble shard fungus", "grit moss moss", "lichen lichen crack"
_STORED = "pot pot pouch pouch bucket", "straw straw grime", "candle mug scroll"

# fmt: off
DUNGEON = Kit("dungeon", (
    # Up to three slots wide
    row("statue", 0.8, 1.05, 3.0, (0.97, 1.1), ("candles candles rubble pot", "moss grime", "lichen")),
    row("stalagmite", 0.7, 1.1, 2.6, (0.92, 1.15), _CAVE),
    row("well", 0.7, 1.1, 1.7, (0.95, 1.08), ("bucket pot rubble fungus", "moss moss grime", "coin")),
    row("altar", 0.7, (2.2, 1.3), 1.8, (0.96, 1.06), _SACRED, "quarter"),
    row("sarcophagus", 1.1, (2.35, 1.1), 1.6, (0.95, 1.06), (*_SACRED[:2], "lichen crack candle"), "quarter"),
    row("table", 1, (2.25, 1.25), 1.5, (0.94, 1.06),
        ("stool stool stool pot", "straw grime", "candle mug mug plate plate scroll")),
    # Up to two
    row("pillar", 1.3, 0.7, 2.2, (0.92, 1.08), _RUINED),
    row("brazier", 1.6, 0.58, 1.35, (0.95, 1.1), ("rubble pot bone", "grime grime grit", "")),
    row("crystals", 1.1, 0.62, 1.25, (0.85, 1.2), ("shard shard shard rubble", "grit dust", "")),
    row("boulder", 1.3, 0.66, 1.05, (0.82, 1.2), _CAVE),
    row("crate", 2.2, (1.1, 1.1), 1.1, (0.88, 1.1), _STORED),
    row("cask", 1.1, (1.3, 0.95), 1.0, (0.92, 1.1), (*_STORED[:2], "")),
    row("chest", 1.1, (1.1, 0.76), 0.8, (0.92, 1.1), ("pouch coins coins shield skull", "dust", "coin")),
    # Within one
    row("barrel", 3.6, 0.45, 0.78, (0.86, 1.08), (*_STORED[:2], "candle candle mug")),
    row("box", 2.4, (0.66, 0.66), 0.6, (0.84, 1.06), _STORED),
    row("sack", 1.8, 0.38, 0.5, (0.88, 1.15), ("pouch pouch pot", "straw", "")),
    row("urn", 1.8, 0.34, 0.62, (0.88, 1.15), ("pot pot candles", "dust grime", "")),
    row("block", 2.2, (0.74, 0.5), 0.44, (0.85, 1.1), _RUINED),
    row("stool", 0.7, 0.29, 0.42, (0.95, 1.08), ("bottle bone", "straw", "mug")),
    row("shield", 0.6, 0.32, 0.16, (0.92, 1.08), ("coins chip", "dust", "")),
    row("skull", 0.8, 0.2, 0.24, (0.9, 1.1), ("bone bone chip", "dust", "")),
    # Barnacles, and theirs
    row("rubble", 0, 0.22, 0.26, (0.75, 1.3), ("chip", "grit", "")),
    row("pot", 0, 0.2, 0.32, (0.82, 1.15), ("bottle chip stub", "dust", "")),
    row("pouch", 0, 0.21, 0.26, (0.85, 1.15), ("coins bottle", "straw", "")),
    row("bucket", 0, 0.24, 0.36, (0.92, 1.08), ("bottle chip", "grime", "")),
    row("candles", 0, 0.22, 0.3, (0.85, 1.15), ("stub stub coins", "dust", "")),
    row("shard", 0, 0.22, 0.36, (0.75, 1.25), ("gem gem chip", "grit", "")),
    row("fungus", 0, 0.21, 0.24, (0.8, 1.25), ("chip", "moss", "")),
    row("bone", 0, (0.46, 0.16), 0.08, (0.8, 1.15)),
    row("chip", 0, 0.1, 0.08, (0.75, 1.3)),
    row("coins", 0, 0.14, 0.05, (0.85, 1.2)),
    row("stub", 0, 0.09, 0.14, (0.9, 1.15)),
    row("bottle", 0, (0.32, 0.14), 0.13, (0.9, 1.1)),
    row("gem", 0, 0.09, 0.1, (0.85, 1.25)),
    # Footing
    row("grime", 0, 0.5, 0, (0.75, 1.0)),
    row("dust", 0, 0.5, 0, (0.75, 1.0)),
    row("moss", 0, 0.5, 0, (0.7, 1.0)),
    row("straw", 0, 0.45, 0, (0.8, 1.1)),
    row("grit", 0, 0.45, 0, (0.8, 1.1)),
    # Greebles
    row("candle", 0, 0.13, 0.15, (0.85, 1.15)),
    row("coin", 0, 0.06, 0.01, (0.9, 1.15)),
    row("mug", 0, 0.12, 0.12, (0.92, 1.08)),
    row("plate", 0, 0.19, 0.03, (0.9, 1.1)),
    row("scroll", 0, (0.34, 0.24), 0.02, (0.88, 1.1)),
    row("lichen", 0, 0.14, 0.01, (0.75, 1.3)),
    row("crack", 0, (0.3, 0.14), 0.01, (0.8, 1.2)),
))
