"""Small damage to valid samples, which keeps enough of their structure to get past the first check."""

import copy
from xml.etree import ElementTree

NUMBERS = [0, 1, -1, 2, 0.5, -0.0, 1e-3, 1e-9, 5e-324, 255, 4097, 1e6, -1e7, 4e7, 2**31, 2**32 - 1, 2**53]
WRONG = [
    *NUMBERS,
    *(1e308, 10**400, float("nan"), float("inf"), None, True, False),
    *("", " ", "x", "7", "-", "nan", "²", "\0", "\ud800", "\uffff", "<&\"'>", "../x", "j.", "a" * 300),
    *([], [[]], [None], [0], [0, 0], [[0, 0]], ["a", "b"], [{}], [[[0]]], {}, {"": None}, {"x": []}),
]
_MARKS = [*"&=#%?+\\.,_-[]{}<>\"' \n\0é", "%25", "%26", "%00", "%ED%A0%80", "&amp;", "tool=", "v=2", "1e999"]


def places(value):
    """Each field of nested data as (container, key). Only the first few entries of a list count."""
    keys = value if isinstance(value, dict) else range(min(len(value), 4)) if isinstance(value, list) else ()
    for key in keys:
        yield value, key
        yield from places(value[key])


def every_wrong_field(data):
    """`data` itself, with each field in turn holding each wrong value."""
    for holder, key in list(places(data)):
        right = holder[key]
        for holder[key] in WRONG:
            yield data
        holder[key] = right


def mutated_data(data, chance):
    """A copy with a few fields replaced, dropped or repeated."""
    data = copy.deepcopy(data)
    for _ in range(chance.choice([1, 1, 2, 3])):
        fields = list(places(data))
        holder, key = chance.choice(fields)
        roll = chance.random()
        if roll < 0.1:
            del holder[key]
        elif roll < 0.2 and isinstance(holder, list):
            holder.append(copy.deepcopy(holder[key]))
        elif roll < 0.3:
            other, field = chance.choice(fields)
            holder[key] = copy.deepcopy(other[field])
        else:
            stays_number = roll < 0.8 and isinstance(holder[key], int | float)
            holder[key] = copy.deepcopy(chance.choice(NUMBERS if stays_number else WRONG))
        if not data:
            break
    return data


def mutated_text(text, chance):
    for _ in range(chance.randint(1, 3)):
        start = chance.randint(0, len(text))
        end = start + chance.choice([0, 0, 1, 1, 5, 40])
        text = text[:start] + chance.choice([chance.choice(_MARKS), "", text[start:end] * 2]) + text[end:]
    return text


def mutated_bytes(data, chance):
    return mutated_text(data.decode("latin-1"), chance).encode("latin-1")


def mutated_xml(data, chance):
    """With a few attributes or elements changed, and still well formed."""
    root = ElementTree.fromstring(data)
    elements = list(root.iter())
    names = sorted({name for element in elements for name in element.attrib})
    for _ in range(chance.choice([1, 1, 2, 3])):
        element, other, roll = chance.choice(elements), chance.choice(elements), chance.random()
        value = ascii(chance.choice(NUMBERS if chance.random() < 0.7 else WRONG)).strip("'")
        name = chance.choice(sorted(element.attrib) if element.attrib and roll < 0.8 else names)
        if roll < 0.08:
            element.attrib.pop(name, None)
        elif roll < 0.14:
            element.tag = other.tag
        elif roll < 0.2:
            element.append(copy.deepcopy(other))
        elif roll < 0.25:
            element.text = value
        else:
            element.set(name, value)
    return ElementTree.tostring(root)
