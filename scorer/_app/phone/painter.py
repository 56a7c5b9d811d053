"""The browser's `_report.painter`: paints the ruling's picture on a canvas."""

from collections.abc import Mapping

from scorer._app.phone.encoder import rgba
from scorer._app.phone.errands import errand
from scorer._io.signatures import signed_png
from scorer._judge.verdict import Ruling
from scorer._recognise.views import View
from scorer._report import photos
from scorer._report.picture import plan


def png(ruling: Ruling, views: Mapping[str, View]) -> bytes:
    pixels = b"".join(rgba(photos.brightened(view.shown)) for view in views.values())
    sheets = [(name, *view.shown.shape) for name, view in views.items()]
    return signed_png(errand("paint", pixels, sheets=sheets, **plan(ruling, views)).to_bytes())
