"""Tells the application the path under which a proxy publishes it."""

import re
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from winnable.api.settings import PATH_PREFIX


class Prefixed:
    """The prefix is that of `--path-prefix`, or else that of the header `X-Forwarded-Prefix`.

    The header may be trusted, since it changes only the links in the response to its own request.
    """

    def __init__(self, application: WSGIApplication, prefix: str) -> None:
        self._application, self._prefix = application, prefix.rstrip("/")

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        forwarded = environ.get("HTTP_X_FORWARDED_PREFIX")
        if self._prefix:
            environ["SCRIPT_NAME"] = self._prefix
            path = environ["PATH_INFO"]
            if f"{path}/".startswith(f"{self._prefix}/"):  # The proxy has not taken it off.
                environ["PATH_INFO"] = path.removeprefix(self._prefix) or "/"
        elif forwarded and re.fullmatch(PATH_PREFIX, forwarded):
            environ["SCRIPT_NAME"] = forwarded.rstrip("/")
        return self._application(environ, start_response)
