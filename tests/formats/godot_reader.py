"""Reads and draws a `.tscn` by the rules in Godot's source. It shares nothing with Strewn's writer."""

import base64
import math
import re
import struct
from dataclasses import dataclass, field
from functools import cmp_to_key

import numpy as np
from PIL import Image, ImageDraw

_TOKEN = re.compile(
    rb'\s*(?:"((?:[^"\\\0]|\\.)*)"|(-?\d+(?:\.\d*)?(?:e[-+]?\d+)?)|([A-Za-z_]\w*)|([][(),=]))', re.S
)
_KEY = re.compile(rb"\s*([\w/:]+) *=")
_ARGUMENTS = {"Vector2": 2, "Vector2i": 2, "Color": 4}
_ITEM = {"position", "rotation", "scale", "texture_filter", "y_sort_enabled", "visible"}
_KNOWN = {
    "Node2D": _ITEM,
    "Sprite2D": _ITEM | {"texture"},
    "Polygon2D": _ITEM | {"color", "polygon"},
    "TileMapLayer": _ITEM | {"tile_set", "tile_map_data"},
}
_FILTERS = {1: Image.Resampling.NEAREST, 2: Image.Resampling.BILINEAR}


@dataclass
class Part:
    """A node or a resource."""

    type: str
    values: dict = field(default_factory=dict)
    children: dict = field(default_factory=dict)

    def at(self, path):
        return self if path == "." else self.children[path.split("/")[0]].at(path.partition("/")[2] or ".")


class _Parser:
    def __init__(self, data):
        self.data, self.at, self.known = data.rstrip(), 0, {"ExtResource": {}, "SubResource": {}}

    def token(self):
        found = _TOKEN.match(self.data, self.at)
        assert found, self.data[self.at :][:60]
        self.at = found.end()
        return found

    def takes(self, mark):
        found = _TOKEN.match(self.data, self.at)
        return bool(found and found[4] == mark and self.token())

    def value(self):
        string, number, word, _ = self.token().groups()
        if string is not None:
            return re.sub(rb"\\(u....|.)", _unescaped, string, flags=re.S).decode()
        if number:
            return int(number) if number.lstrip(b"-").isdigit() else float(np.float32(number))
        if word in (b"true", b"false"):
            return word == b"true"
        assert self.takes(b"(")
        arguments = [self.value()]
        while self.takes(b","):
            arguments.append(self.value())
        assert self.takes(b")")
        return self.built(word.decode(), arguments)

    def built(self, kind, arguments):
        if kind in self.known:
            return self.known[kind][arguments[0]]
        if kind == "PackedByteArray":
            return base64.b64decode(*arguments, validate=True)
        if kind == "PackedVector2Array":
            return list(zip(arguments[::2], arguments[1::2], strict=True))
        assert len(arguments) == _ARGUMENTS[kind]
        return tuple(arguments)

    def sections(self):
        while self.at < len(self.data):
            assert self.takes(b"[")
            tag, fields, values = self.token()[3].decode(), {}, {}
            while not self.takes(b"]"):
                name = self.token()[3].decode()
                assert self.takes(b"=")
                fields[name] = self.value()
            while key := _KEY.match(self.data, self.at):
                self.at = key.end()
                values[key[1].decode()] = self.value()
            yield tag, fields, values


def _unescaped(found):
    """Escapes are undone before the bytes are read as UTF-8."""
    if found[1].startswith(b"u"):
        return bytes([int(found[1][1:], 16)])
    return {b"b": b"\b", b"t": b"\t", b"n": b"\n", b"f": b"\f", b"r": b"\r"}.get(found[1], found[1])


def load(path):
    """The root node, with its images opened."""
    parser, root, tags = _Parser(path.read_bytes()), None, []
    for tag, fields, values in parser.sections():
        tags.append(tag)
        if tag == "gd_scene":
            assert fields["format"] == 4
        elif tag == "ext_resource":
            assert fields["type"] == "Texture2D"
            assert fields["id"] not in parser.known["ExtResource"]
            assert "/" not in fields["path"]
            with Image.open(path.parent / fields["path"]) as image:
                parser.known["ExtResource"][fields["id"]] = image.convert("RGBA")
        elif tag == "sub_resource":
            parser.known["SubResource"][fields["id"]] = Part(fields["type"], values)
        else:
            node, name = Part(fields["type"], values), fields["name"]
            assert re.fullmatch(r'[^.:@/"%]+', name)
            assert all(key in _KNOWN[node.type] or re.fullmatch(r"metadata/\w+", key) for key in values)
            assert ("parent" in fields) == (root is not None)
            assert root is None or root.at(fields["parent"]).children.setdefault(name, node) is node
            root = root or node
    assert tags == sorted(tags, key=["gd_scene", "ext_resource", "sub_resource", "node"].index)
    return root


def cells(layer):
    """Each cell's place in the atlas, and that tile's properties."""
    data, found = layer.values["tile_map_data"], {}
    assert data[:2] == b"\0\0"
    for x, y, source, column, row, alternative in struct.iter_unpack("<hhHHHH", data[2:]):
        found[x, y] = (column, row), tiles(layer, source)[column, row, alternative]
    return found


def tiles(layer, source=0):
    """The properties of every tile, by column, row and alternative."""
    atlas = layer.values["tile_set"].values[f"sources/{source}"]
    if not atlas.children:
        for key, value in atlas.values.items():
            if found := re.fullmatch(r"(\d+):(\d+)/(\d+)(?:/(.+))?", key):
                tile = tuple(map(int, found.groups()[:3]))
                if found[4]:
                    atlas.children[tile][found[4]] = value
                else:
                    atlas.children[tile] = {}
    return atlas.children


def _matrix(position=(0, 0), rotation=0, scale=(1, 1), **_):
    cos, sin = math.cos(rotation), math.sin(rotation)
    return np.array([[cos, -sin, position[0]], [sin, cos, position[1]], [0, 0, 1]]) @ np.diag([*scale, 1])


def _by_y(first, second):
    a, b = (node.values.get("position", (0, 0))[1] for _, node in (first, second))
    return first[0] - second[0] if abs(a - b) < max(1e-5 * abs(a), 1e-5) else a - b


def in_draw_order(node, above=None):
    """Each visible node with its transform: a parent, then its children, by y if it sorts them."""
    if not node.values.get("visible", True):
        return
    transform = _matrix(**node.values) if above is None else above @ _matrix(**node.values)
    yield node, transform
    children = list(enumerate(node.children.values()))
    if node.values.get("y_sort_enabled"):
        assert not any(child.values.get("y_sort_enabled") for _, child in children)
        children.sort(key=cmp_to_key(_by_y))
    for _, child in children:
        yield from in_draw_order(child, transform)


def drawn(root, size, corner=(0, 0)):
    """The RGBA of a view whose top left is at `corner`."""
    canvas = Image.new("RGBA", size)
    for node, transform in in_draw_order(root, _matrix((-corner[0], -corner[1]))):
        values = node.values
        if node.type == "Polygon2D":
            points = [tuple((transform @ (x, y, 1))[:2]) for x, y in values["polygon"]]
            ImageDraw.Draw(canvas).polygon(points, tuple(round(255 * part) for part in values["color"]))
        elif node.type == "Sprite2D":
            _stamp(canvas, values["texture"], transform, values["texture_filter"])
        elif node.type == "TileMapLayer":
            atlas = values["tile_set"].values["sources/0"].values
            (w, h), (across, down) = atlas["texture_region_size"], values["tile_set"].values["tile_size"]
            for (x, y), ((i, j), _) in cells(node).items():
                tile = atlas["texture"].crop((i * w, j * h, (i + 1) * w, (j + 1) * h))
                centre = _matrix(((x + 0.5) * across, (y + 0.5) * down))
                _stamp(canvas, tile, transform @ centre, values["texture_filter"])
    return np.asarray(canvas)


def _stamp(canvas, image, transform, texture_filter):
    """Draw an image centred on the transform's origin."""
    w, h = image.size
    transform = transform @ _matrix((-w / 2, -h / 2))
    corners = (transform @ [[0, w, w, 0], [0, 0, h, h], [1, 1, 1, 1]])[:2]
    low, high = np.maximum(np.floor(corners.min(axis=1)), 0).astype(int), np.ceil(corners.max(axis=1))
    if (high > low).all():
        back = (np.linalg.inv(transform) @ _matrix(low))[:2].ravel().tolist()
        size = tuple((high - low).astype(int).tolist())
        patch = image.transform(size, Image.Transform.AFFINE, back, _FILTERS[texture_filter])
        canvas.alpha_composite(patch, tuple(low.tolist()))
