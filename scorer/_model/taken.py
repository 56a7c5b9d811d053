"""When a photo was taken, by the camera's own clock."""

from contextlib import suppress
from datetime import datetime

EXIF_TAGS = {"DateTimeOriginal": 0x9003, "SubSecTimeOriginal": 0x9291, "OffsetTimeOriginal": 0x9011}


def time_taken(*tags: object) -> str:
    """From the values of `EXIF_TAGS` to ISO 8601, or to nothing. Editors and messengers set a photo's other times."""
    time, fraction, zone = (str(tag or "").strip(" :\0") for tag in tags)
    with suppress(ValueError):
        return datetime.fromisoformat(f"{time.replace(':', '-', 2)}.{fraction or 0}{zone}").isoformat()
    return ""


def seconds_between(earlier: str, later: str) -> float:
    """0 unless both are known. A time without a zone is taken to be in the other's."""
    if not earlier or not later:
        return 0.0
    start, end = map(datetime.fromisoformat, (earlier, later))
    zone = start.tzinfo or end.tzinfo
    return (end.replace(tzinfo=end.tzinfo or zone) - start.replace(tzinfo=zone)).total_seconds()
