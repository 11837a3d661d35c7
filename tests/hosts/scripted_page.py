"""A page with no browser, which speaks Flet's protocol to a real server."""

import time

import msgpack
from flet.messaging.protocol import MessageAction

from tests.hosts.client import PATIENCE
from tests.ui.unseen import used_device

PAGE = 1
"""The id of the page itself, as a control."""


class ScriptedPage:
    """It echoes the heartbeat, and answers calls as a browser that has chosen the card pad."""

    def __init__(self, socket, route, session_id=""):
        self._socket = socket
        page = {"route": route, "web": True, "width": 390, "height": 844}
        self._send(MessageAction.REGISTER_CLIENT, session_id=session_id, page_name="", page=page)
        self.session_id = self.find(lambda found: "session_id" in found)["session_id"]
        socket.send(str(time.time()))  # As the first beat's echo, without which a key is refused.

    def event(self, target, name, **data):
        self._send(MessageAction.CONTROL_EVENT, target=target, name=name, data=data)

    def wait_for(self, words):
        messages = self._messages()
        while words.encode() not in next(messages):
            pass

    def find(self, wanted):
        """The next dict that is `wanted`, at any depth of a message."""
        messages, dicts = self._messages(), []
        while not (found := next(filter(wanted, dicts), None)):
            dicts.clear()
            msgpack.unpackb(next(messages), strict_map_key=False, object_hook=dicts.append)
        return found

    def _send(self, action, **body):
        self._socket.send(b"\0" + msgpack.packb([action.value, body]))

    def _messages(self):
        """Flet's messages, still packed, until patience runs out."""
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            if isinstance(message := self._socket.recv(PATIENCE), str):
                self._socket.send(message)
                continue
            action, body = msgpack.unpackb(message[1:], strict_map_key=False)
            if action == MessageAction.INVOKE_METHOD.value:
                self._answer(body)
            yield message[1:]
        raise TimeoutError("The server never sent what the page waited for")

    def _answer(self, call):
        name, ids = call["name"], {key: call[key] for key in ("control_id", "call_id")}
        result = used_device().get(call["args"]["key"]) if name == "get" else None
        error = "not available" if name in ("get_device_info", "get_accessibility_features") else None
        self._send(MessageAction.INVOKE_METHOD, **ids, result=result, error=error)
        if name == "push_route":
            self.event(PAGE, "route_change", route=call["args"]["route"])
