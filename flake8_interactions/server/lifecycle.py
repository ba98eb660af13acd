"""What the protocol says about messages before `initialize` and after `shutdown`, which pygls leaves to us."""

from typing import Any

from lsprotocol import types
from pygls.protocol import LanguageServerProtocol

NOT_YET = types.ResponseError(types.ErrorCodes.ServerNotInitialized, "The server has not been initialized")
AGAIN = types.ResponseError(types.ErrorCodes.InvalidRequest, "The server has been initialized already")
TOO_LATE = types.ResponseError(types.ErrorCodes.InvalidRequest, "The server has been shut down")


class Lifecycle(LanguageServerProtocol):
    """A request that is out of turn gets an error, and a notification is dropped."""

    def handle_message(self, message: Any) -> None:
        method = getattr(message, "method", None)
        refusal = None if method in (None, types.EXIT) else self._refusal(method == types.INITIALIZE)
        if refusal is None:
            super().handle_message(message)
        elif hasattr(message, "id"):
            self._send_response(message.id, error=refusal)

    def _refusal(self, is_initialize: bool) -> types.ResponseError | None:
        if self._shutdown:
            return TOO_LATE
        if self._workspace is None:
            return None if is_initialize else NOT_YET
        return AGAIN if is_initialize else None
