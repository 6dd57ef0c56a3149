"""A recipe as a link's fragment, and back."""

import re
from urllib.parse import quote, unquote, unquote_plus

from strewn.recipe.art import fits_link
from strewn.recipe.declarations import PARAMS
from strewn.recipe.errors import RecipeError, shown
from strewn.recipe.model import VERSION, Recipe, check_version, param_of

MAX_LINK = 32 << 20
_MAX_MARKS = 200_000
_TRACKING = re.compile(r"utm_\w*|mc_[ce]id|_hs\w+|_gl?a?|\w*clid|[gw]braid|igsh(id)?|mkt_tok|ref(_src)?|si")
# What a sentence or Markdown leaves stuck to the end of a link.
_TRAILING = ".,;:!?)]}>'\"*_~`\u2019\u201d\u2026\u3002"


def to_link(recipe: Recipe, *, whole: bool = False) -> str:
    """The fragment, `#` included. `tool` comes last, so that a cut-off link shows.

    Large art is left out, unless the link is to be `whole`, as it is inside a saved picture.
    """
    if not (whole or fits_link(recipe.values.get("art"))):
        recipe = recipe.changed({"art": None})
    pairs = [f"{key}={quote(recipe.params[key].spell(v), safe='')}" for key, v in recipe.chosen().items()]
    return "&".join([f"#v={VERSION}", *pairs, f"tool={recipe.tool}"])


def from_link(link: str) -> Recipe:
    """The recipe in a whole address, or in its fragment with or without the `#`."""
    texts = read_pairs(link)
    version = texts.pop("v", str(VERSION)).rstrip(_TRAILING)
    if version or "tool" in texts:
        check_version(int(version) if re.fullmatch("[0-9]{1,9}", version) else version)
    tool = texts.pop("tool", "").rstrip(_TRAILING).lower()
    if tool not in PARAMS and any(name.startswith(tool) for name in PARAMS):
        raise RecipeError(
            f"The link is possibly cut off: its tool is {shown(tool) if tool else 'missing'}, "
            f"and must be one of {', '.join(PARAMS)}. Copy the whole link again."
        )
    return Recipe.of(tool, {key: param_of(tool, key).parse(text) for key, text in texts.items()})


def read_pairs(link: str) -> dict[str, str]:
    """A link's keys and their decoded text, less what chat apps and trackers add."""
    if len(link) > MAX_LINK:
        raise RecipeError(f"The link has {len(link):,} characters; the limit is {MAX_LINK:,}.")
    if sum(map(link.count, "&?%\\")) > _MAX_MARKS:
        raise RecipeError(f"The link has too many keys and escapes; the limit is {_MAX_MARKS:,}.")
    pairs: dict[str, str] = {}
    for part in re.split(r"&(?:amp;|#0?38;){0,9}|\?(?=\w+=)", _fragment(link.strip())):
        key, _, text = (unquote_plus(side) for side in part.partition("="))
        if not key or _TRACKING.fullmatch(key):
            continue
        if pairs.setdefault(key, text) != text:
            raise RecipeError(f"The link gives {shown(key)} twice, with different values.")
    return pairs


def _fragment(link: str) -> str:
    if not re.match(r"\w+=(?!\w+://)", link):
        link = re.split("#|%23" if "#" not in link else "#", link, maxsplit=1)[-1]
    for _ in range(2):  # Some apps percent-encode the whole fragment, and a redirect may do so again.
        if "=" not in link:
            link = unquote(link)
    return re.sub(r"\\(?=[_&*~.=-])", "", link)  # Markdown's backslash escapes.
