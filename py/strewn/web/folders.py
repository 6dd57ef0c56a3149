"""The files of a drop or a choice, with those inside folders named by their paths."""

from typing import Any

from pyodide.ffi import JsException

from strewn.recipe.errors import RecipeError
from strewn.web.dom import window

MAX_FILES = 20_000
Named = list[tuple[str, Any]]


async def named_files(entries: list[Any], files: list[Any]) -> Named:
    """`entries` must be taken while the drop is being handled; the browser then forgets them."""
    if not any(entry and entry.isDirectory for entry in entries):
        return _chosen(files)
    found: Named = []
    waiting = [entry for entry in entries if entry]
    try:
        while waiting:
            entry = waiting.pop()
            path = str(entry.fullPath).lstrip("/")
            if entry.isDirectory:
                waiting += [] if _is_hidden(path) else await _inside(entry)
            elif _is_wanted(path):
                found.append((path, await _called(entry.file)))
            _check_count(len(found) + len(waiting))
    except JsException:
        raise RecipeError("That folder could not be read. Zip it, and drop the zip.") from None
    return _some(sorted(found, key=lambda named: named[0]))


def _chosen(files: list[Any]) -> Named:
    named = [(str(file.webkitRelativePath or file.name), file) for file in files]
    wanted = [(path, file) for path, file in named if _is_wanted(path)]
    _check_count(len(wanted))
    return _some(wanted) if named else []


async def _inside(folder: Any) -> list[Any]:
    reader, entries = folder.createReader(), []
    while batch := list(await _called(reader.readEntries)):
        entries += batch
        _check_count(len(entries))
    return entries


async def _called(method: Any) -> Any:
    return await window.Promise.new(lambda resolve, reject: method(resolve, reject))


def _is_hidden(path: str) -> bool:
    return any(step.startswith(".") or step == "node_modules" for step in path.split("/")[1:])


def _is_wanted(path: str) -> bool:
    """A game's folder also holds sound, code and much else that nothing here reads."""
    if "/" not in path:
        return True
    from strewn.formats.tiled.file_set import ENDINGS

    return path.lower().endswith(ENDINGS) and not _is_hidden(path)


def _some(found: Named) -> Named:
    if not found:
        raise RecipeError("That folder holds no maps or images.")
    return found


def _check_count(count: int) -> None:
    if count > MAX_FILES:
        raise RecipeError(
            f"That folder holds more than the limit of {MAX_FILES:,} files. Choose a smaller one."
        )
