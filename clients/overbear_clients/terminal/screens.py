"""Where the fight is shown and commands come from: a live terminal, or plain streams."""

import asyncio
import sys
import threading
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from prompt_toolkit import ANSI, Application
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.key_binding import KeyBindings
from prompt_toolkit.layout import FormattedTextControl, HSplit, Layout, Window
from prompt_toolkit.patch_stdout import patch_stdout
from prompt_toolkit.widgets import TextArea
from rich.console import Console, RenderableType
from rich.segment import Segments
from rich.text import Text

PROMPT = "> "
_LINES_FOR_THE_LOG = 6


class Screen:
    """Plain streams: the panel is printed whenever it has changed."""

    interactive = False
    begun_under: RenderableType | None = None
    """The panel that was on show when the line last read was begun. Plain streams cannot tell."""

    def __init__(self) -> None:
        self._console = Console(markup=False, emoji=False, highlight=False)
        self._lines: asyncio.Queue[str | None] = asyncio.Queue()
        self._printed = ""

    def log(self, *lines: RenderableType) -> None:
        for line in lines:
            self._console.print(line, soft_wrap=isinstance(line, Text) and not self.interactive)

    def show(self, panel: RenderableType) -> None:
        with self._console.capture() as capture:
            self._console.print(panel)
        if (panel_text := capture.get()) != self._printed:
            self._printed = panel_text
            print("\n".join(line.rstrip() for line in panel_text.splitlines()), flush=True)

    async def read(self, prompt: str = PROMPT) -> str | None:
        """The next line, or None at the end of input."""
        if prompt != PROMPT:
            self.log(Text(prompt))
        return await self._next_line()

    async def _next_line(self) -> str | None:
        line = await self._lines.get()
        if line is None:
            self._lines.put_nowait(None)
        return line

    def listen(self) -> None:
        loop = asyncio.get_running_loop()

        def pass_on() -> None:
            # Unbuffered, since Python cannot exit while a thread holds a buffered stream's lock.
            with suppress(RuntimeError), open(sys.stdin.fileno(), "rb", 0, closefd=False) as stream:
                for line in stream:
                    loop.call_soon_threadsafe(self._lines.put_nowait, line.decode("utf-8-sig", "replace"))
                loop.call_soon_threadsafe(self._lines.put_nowait, None)

        threading.Thread(target=pass_on, daemon=True).start()


class LiveScreen(Screen):
    """A terminal: the log scrolls, while the panel and the line being typed stay put beneath it."""

    interactive = True

    def __init__(self) -> None:
        super().__init__()
        self._panel: RenderableType = Text()
        self._drawn: tuple[object, ANSI] | None = None
        self._prompt = PROMPT
        self._typing_under: RenderableType | None = None
        self._typed_under: deque[RenderableType | None] = deque()
        typing = TextArea(multiline=False, prompt=lambda: self._prompt, accept_handler=self._accept, height=1)
        typing.buffer.on_text_changed += self._note_typing
        panel = Window(FormattedTextControl(self._draw), dont_extend_height=True)
        keys = KeyBindings()
        for key in ("c-c", "c-d"):
            keys.add(key)(lambda event: event.app.exit())
        self.application: Application[None] = Application(
            Layout(HSplit([panel, typing]), typing), key_bindings=keys, erase_when_done=True
        )

    def show(self, panel: RenderableType) -> None:
        self._panel, self._drawn = panel, None
        self.application.invalidate()

    async def read(self, prompt: str = PROMPT) -> str | None:
        self._prompt = prompt
        self.application.invalidate()
        line = await self._next_line()
        self.begun_under = self._typed_under.popleft() if self._typed_under else None
        return line

    def _note_typing(self, buffer: Buffer) -> None:
        self._typing_under = (self._typing_under or self._panel) if buffer.text else None

    def _accept(self, buffer: Buffer) -> bool:
        self._typed_under.append(self._typing_under)
        self._typing_under = None
        self._lines.put_nowait(buffer.text)
        return False

    def _draw(self) -> ANSI:
        size = self.application.output.get_size()
        if self._drawn is None or self._drawn[0] != size:
            console = Console(
                force_terminal=True, color_system="standard", width=size.columns - 1, markup=False
            )
            options = console.options.update(height=max(size.rows - _LINES_FOR_THE_LOG, 1))
            with console.capture() as capture:
                console.print(Segments(console.render(self._panel, options)))
            self._drawn = size, ANSI(capture.get().rstrip("\n"))
        return self._drawn[1]


@asynccontextmanager
async def open_screen(*, listening: bool) -> AsyncIterator[Screen]:
    """The best screen that the streams allow. On a terminal, Ctrl-C and Ctrl-D cancel the caller."""
    if not (sys.stdin.isatty() and sys.stdout.isatty()) or Console().is_dumb_terminal:
        plain = Screen()
        if listening:
            plain.listen()
        yield plain
        return
    screen, caller = LiveScreen(), asyncio.current_task()
    assert caller is not None

    async def keep_open() -> None:
        with suppress(EOFError):
            await screen.application.run_async(set_exception_handler=False)
        caller.cancel()

    with patch_stdout(raw=True):
        running = asyncio.create_task(keep_open())
        try:
            yield screen
        finally:
            running.cancel()
            await asyncio.wait([running])
