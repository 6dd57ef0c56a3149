"""The command's entry point, and how it ends."""

import os
import sys
from collections.abc import Sequence

from strewn.cli.parser import parse
from strewn.recipe.errors import RecipeError

FAILED, BAD_INPUT, INTERRUPTED, PIPE_CLOSED = 1, 2, 130, 141


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command and return its exit status."""
    try:
        try:
            options = parse(sys.argv[1:] if arguments is None else arguments)
            options.action(options)
        finally:
            sys.stdout.flush()
    except RecipeError as error:
        return _fail(str(error), BAD_INPUT)
    except BrokenPipeError:
        # Python flushes again as it exits, and would complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return PIPE_CLOSED
    except OSError as error:
        about = f"{error.filename}: " if error.filename else ""
        return _fail(f"{about}{error.strerror or error}.", BAD_INPUT)
    except MemoryError:
        return _fail("There is not enough memory for this. Try a smaller piece of it.", FAILED)
    except KeyboardInterrupt:
        return INTERRUPTED
    return 0


def _fail(message: str, status: int) -> int:
    print(f"strewn: {message}", file=sys.stderr)
    return status
