"""Five plain boxes, each of which fits a slot at any turn."""

from strewn.core.flotsam import Asset, Kit

BOXES = Kit(
    "boxes",
    (
        Asset("crate", weight=3, size=(0.68, 0.68), height=0.68, scale=(0.85, 1.0)),
        Asset("carton", weight=3, size=(0.58, 0.46), height=0.42, scale=(0.85, 1.1)),
        Asset("plank", weight=1.5, size=(0.94, 0.2), height=0.08, scale=(0.85, 1.0)),
        Asset("case", weight=2, size=(0.84, 0.44), height=0.3, scale=(0.85, 1.0)),
        Asset("cube", weight=2, size=(0.34, 0.34), height=0.34, scale=(0.8, 1.15)),
    ),
)
