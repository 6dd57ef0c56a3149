"""The animation as a video file, played once on a canvas of its own for the browser to record."""

import asyncio
import time
from typing import Any

from pyodide.ffi import create_proxy

from strewn.picture.fill import fill_picture
from strewn.picture.model import Rect
from strewn.recipe.errors import RecipeError
from strewn.recipe.model import Recipe
from strewn.web import canvas, files
from strewn.web.camera import Camera
from strewn.web.dom import options, window
from strewn.web.tabs.fill.playback import Playback
from strewn.web.tabs.fill.run import Run

_TYPES = {"video/mp4;codecs=avc1": "mp4", "video/webm;codecs=vp8": "webm", "video/mp4": "mp4"}
_LONGER_SIDE = 1280
_FRAME_SECONDS = 1 / 30
_SECONDS = {"step": 30, "slow": 16, "normal": 7, "fast": 2.5}
_STILL_SECONDS = 1.5


class Recording:
    """One recording of a finished run."""

    def __init__(self, recipe: Recipe, run: Run, speed: str) -> None:
        self._recipe, self._run, self._seconds = recipe, run, _SECONDS[speed]
        self.cancelled = False

    async def save(self) -> str:
        """Record and download the video. Gives its name, or nothing if it was cancelled."""
        supported = hasattr(window, "MediaRecorder") and window.MediaRecorder.isTypeSupported
        kind = next((kind for kind in _TYPES if supported and supported(kind)), None)
        if kind is None:
            raise RecipeError("This browser cannot record video.")
        blank = fill_picture(self._recipe, self._run.circles, slice(0))
        scale = _LONGER_SIDE / max(blank.frame[2:])
        width, height = (
            max(16, 2 * round(side * scale / 2)) for side in blank.frame[2:]
        )  # Codecs want even.
        screen = canvas.offscreen(blank, width, height)
        stream = screen.captureStream()
        recorder = window.MediaRecorder.new(stream, options(mimeType=kind, videoBitsPerSecond=10_000_000))
        video: asyncio.Future[Any] = asyncio.get_running_loop().create_future()
        recorder.ondataavailable = hear = create_proxy(lambda event: video.set_result(event.data))
        recorder.start()
        await self._play(screen, Camera.fitting(blank.frame, width, height, 0), Rect(0, 0, width, height))
        recorder.stop()
        content = await video
        hear.destroy()
        stream.getTracks()[0].stop()
        if self.cancelled:
            return ""
        name = f"strewn-fill-{self._recipe.seed}.{_TYPES[kind]}"
        files.download(name, content)
        return name

    async def _play(self, screen: Any, camera: Camera, bounds: Rect) -> None:
        playback, painted, elapsed = Playback(), 0, 0.0
        playback.total = self._run.total
        while elapsed < self._seconds + _STILL_SECONDS and not self.cancelled:
            before = time.perf_counter()
            playback.scrub(min(elapsed / self._seconds, 1))
            first, painted = painted, self._run.placed_by(playback.position)
            added = fill_picture(self._recipe, self._run.circles, slice(first, painted), backdrop=False)
            canvas.paint(screen, added, camera, bounds, over=True)
            screen.getContext("2d").drawImage(screen, 0, 0, 1, 1, 0, 0, 1, 1)  # Only a change makes a frame.
            await asyncio.sleep(_FRAME_SECONDS)
            elapsed += min(time.perf_counter() - before, 4 * _FRAME_SECONDS)
