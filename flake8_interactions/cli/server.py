"""`flake8-interactions server`"""

from argparse import Namespace
from importlib.util import find_spec

from flake8_interactions.findings import UsageError


def run(options: Namespace) -> int:
    if find_spec("pygls") is None:
        raise UsageError("the server needs the extra [server]: in a checkout of this tool, run pip install '.[server]'")
    from flake8_interactions.server.protocol import serve

    return serve()
