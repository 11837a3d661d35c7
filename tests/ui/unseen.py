"""The real screens in a real Flet session, with no browser at the other end: thousands of taps in seconds."""

import asyncio
import json
from datetime import UTC, datetime, time

import flet as ft
import msgpack
from flet.messaging.connection import Connection
from flet.messaging.protocol import MessageAction, configure_encode_object_for_msgpack
from flet.messaging.session import Session
from flet.pubsub.pubsub_hub import PubSubHub

from tusen_scorer.hosts.flet_shortcuts import take_shortcuts
from tusen_scorer.ui.shell.host import Host
from tusen_scorer.ui.start import open_session


def used_device(pad="cards", lessons="barrel zero write_off"):
    """The storage of a browser that has chosen its pad, and has had these first-time explanations."""
    return {"tusen.preferences": json.dumps({"pad": pad, "lessons": lessons})}


class _Wire(Connection):
    """Encodes every message as the server would, and answers calls as a browser that lacks the service."""

    def __init__(self, storage):
        super().__init__()
        self.storage = storage
        self.loop = asyncio.get_running_loop()
        self.pubsubhub = PubSubHub(self.loop)
        self.session = Session(self)
        self.page_url = "http://127.0.0.1"
        self.calls = []
        self.answers = {"pick_files": [], "capture": b"picture"}

    def send_message(self, message):
        assert message.action != MessageAction.SESSION_CRASHED, message.body
        self.encode(message.body)
        if message.action == MessageAction.INVOKE_METHOD:
            self.calls.append(message.body)
            self.loop.call_soon(self._answer, message.body)

    def encode(self, body):
        return msgpack.packb(body, default=configure_encode_object_for_msgpack(ft.BaseControl))

    def _answer(self, call):
        if call.control_id in self.session.index:
            result = self.answers.get(call.name)
            lacking = ("get_device_info", "get_accessibility_features", "share_files", "share_text")
            error = "not available" if call.name in lacking and result is None else None
            if isinstance(self.session.index[call.control_id], ft.SharedPreferences):
                if call.name == "set":
                    self.storage[call.args["key"]] = call.args["value"]
                result = self.storage.get(call.args["key"])
            self.session.handle_invoke_method_results(call.control_id, call.call_id, result, error)


class UnseenPhone:
    def __init__(self, access, size=(390, 844), route="/", storage=None, host=None):
        take_shortcuts()
        self.storage = used_device() if storage is None else storage
        """The browser's own. Give it to another phone to be the same device again."""
        self._host = host or Host()
        self._wire = _Wire(self.storage)
        self.answers = self._wire.answers
        """What the browser answers to each call, by the call's name."""
        self._session = self._wire.session
        self._session.apply_page_patch({"width": size[0], "height": size[1], "route": route, "web": True})
        self._wire.encode(self._session.get_page_patch())
        self._access = access
        self.page = self._session.page

    async def open(self, drawn=True):
        self._session.attach_connection(self._wire)
        await open_session(self.page, self._access, self._host)
        if self.page.controls == []:  # The session closed before it had a screen.
            return self
        self.ui = self.page.controls.args[0]
        await self.settle()
        if drawn:
            await self.draw()
        return self

    async def draw(self):
        """Report the size of the line that measures text, as a browser does after its first frame."""
        texts = (control for control in self.controls() if isinstance(control, ft.Text))
        await self.send(
            next(control for control in texts if control.on_size_change), "size_change", {"w": 25, "h": 100}
        )

    async def close(self):
        self._session.close()
        await self.settle()

    async def settle(self):
        for _ in range(8):
            await asyncio.sleep(0)

    def buttons(self):
        """(label, control) for all that can be tapped."""
        return [
            (control.content.label, control)
            for control in self.controls()
            if isinstance(control, ft.Container) and control.on_click
        ]

    def controls(self):
        """All that is shown, from the top down."""
        return self._showing(self.page.controls)

    def fields(self):
        return [control for control in self.controls() if isinstance(control, ft.TextField)]

    def asked(self, *names):
        """The calls of these names that the browser has had, in order."""
        return [call for call in self._wire.calls if call.name in names]

    def layers(self):
        """The layers of the page, the lowest first."""
        return next(control for control in self.controls() if isinstance(control, ft.Stack)).controls

    def topmost(self):
        """The layer that a finger meets first."""
        return self.layers()[-1]

    def words(self):
        shown = self.controls()
        return [
            words
            for control in shown
            if (words := control.value if isinstance(control, ft.Text) else getattr(control, "label", None))
        ]

    async def send(self, control, event="click", data=None):
        await asyncio.create_task(self._session.dispatch_event(control._i, event, data))
        await self.settle()

    def button(self, label):
        """The one with this label, or else the first whose label starts so."""
        found = [(said != label, control) for said, control in self.buttons() if said.startswith(label)]
        assert found, f"No {label!r} among {[said for said, _ in self.buttons()]}"
        return min(found, key=lambda pair: pair[0])[1]

    async def tap(self, *labels):
        for label in labels:
            await self.send(self.button(label))

    def calendar(self):
        return next(control for control in self.controls() if isinstance(control, ft.DatePicker))

    async def pick(self, day, zone=None):
        """Choose a day in the open calendar, as a phone in this time zone reports it."""
        calendar = self.calendar()
        assert calendar.first_date <= day <= calendar.last_date
        await self.send(calendar, "change", datetime.combine(day, time(), zone).astimezone(UTC))
        await self.send(calendar, "dismiss", False)

    async def disconnect(self):
        await self._session.disconnect(60)

    async def reconnect(self):
        """Gives what Flet sends to a page that is back, before the app has drawn anything."""
        sent = self._wire.encode(self.page)
        await self._session.connect(self._wire)
        await self.settle()
        return sent

    def _showing(self, control):
        if isinstance(control, list):
            for child in control:
                yield from self._showing(child)
        elif isinstance(control, ft.BaseControl) and not getattr(control, "disabled", False):
            yield control
            # A reel names the one frame that is in its window.
            for holder in (
                ("data",)
                if isinstance(control.data, ft.BaseControl)
                else ("_b", "content", "controls", "suffix_icon")
            ):
                yield from self._showing(getattr(control, holder, None))
