"""Text files as people save them."""

import codecs

from strewn.recipe.errors import RecipeError

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def decode_text(data: bytes, *, keep_space: bool = False) -> str:
    """The text of a UTF-8, UTF-16, UTF-32 or Windows-1252 file, less the space around it."""
    for encoding in _encodings(data):
        try:
            text = data.decode(encoding).strip("\ufeff\x1a\0" + ("" if keep_space else " \t\r\n"))
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text
    raise RecipeError("it is not a text file.")


def exact_text(data: bytes) -> tuple[str, str]:
    """All the text of a file that `decode_text` reads, and the encoding that gives its bytes back."""
    encoding = _encodings(data)[0]
    if encoding in ("utf-16", "utf-32"):
        encoding += "-le" if data.startswith(codecs.BOM_UTF16_LE) else "-be"
    try:
        return data.decode(encoding), encoding
    except UnicodeDecodeError:
        return data.decode("cp1252"), "cp1252"


def _encodings(data: bytes) -> tuple[str, ...]:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return (encoding,)
    if data[1:2] == b"\0":
        return ("utf-16-le",)
    if data[:1] == b"\0":
        return ("utf-16-be",)
    return ("utf-8", "cp1252")
