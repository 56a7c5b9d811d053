"""The calls that the page makes to the referee, with JSON and files in and out.

They know no transport and start no thread, so the server and the phone's worker run the same ones.
"""

from scorer._web.calls.catalogue import LANGUAGES, words
from scorer._web.calls.desk import Download
from scorer._web.calls.switchboard import Switchboard

__all__ = ["LANGUAGES", "Download", "Switchboard", "words"]
