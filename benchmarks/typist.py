"""A page with no browser: it speaks Flet's protocol, and enters deals as the keyboard does."""

import msgpack
from flet.messaging.protocol import MessageAction

from tests.hosts.client import PATIENCE

_PAGE = 1


class Typist:
    def __init__(self, socket, route, session_id=""):
        self._socket = socket
        page = {"route": route, "web": True, "width": 390, "height": 844}
        self._send(MessageAction.REGISTER_CLIENT, session_id=session_id, page_name="", page=page)
        self.session_id = self._receive()[1]["session_id"]

    def go(self, route, shows):
        self._event("route_change", route=route)
        self.wait_for(shows)

    def type(self, keys, shows):
        for key in keys:
            self._event("keyboard_event", key=key, shift=False, ctrl=False, alt=False, meta=False)
        self.wait_for(shows)

    def deal(self, number):
        self.type(f"{1 + number % 3}1002337", "Preview")
        self.type(["Enter"], f"Deal {number + 1}. ")

    def wait_for(self, words):
        while words.encode() not in self._receive()[0]:
            pass

    def _event(self, name, **data):
        self._send(MessageAction.CONTROL_EVENT, target=_PAGE, name=name, data=data)

    def _send(self, action, **body):
        self._socket.send(b"\0" + msgpack.packb([action.value, body]))

    def _receive(self):
        """The next message, packed and unpacked. A call is answered as by a browser that has nothing."""
        packed = self._socket.recv(PATIENCE)[1:]
        action, body = msgpack.unpackb(packed, strict_map_key=False)
        if action == MessageAction.INVOKE_METHOD.value:
            call = {key: body[key] for key in ("control_id", "call_id")}
            self._send(MessageAction.INVOKE_METHOD, **call, result=None, error="not available")
            if body["name"] == "push_route":
                self._event("route_change", route=body["args"]["route"])
        return packed, body
