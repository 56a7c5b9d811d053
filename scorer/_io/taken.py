"""When a photo was taken, by the camera's own clock."""

import logging
from contextlib import suppress
from datetime import datetime

import exifread

from scorer._io.sources import Source

logging.getLogger("exifread").setLevel(logging.CRITICAL)  # it reports every file that has no EXIF


def time_taken(source: Source) -> str:
    """In ISO 8601, or empty. Only the time of the exposure counts: editors and messengers set the others anew."""
    with suppress(Exception), source.open() as file:  # broken metadata raises many types, and means no time
        tags = exifread.process_file(file, details=False, extract_thumbnail=False)
        time, fraction, zone = (
            str(tags.get(f"EXIF {name}Original", "")).strip(" :\0") for name in ("DateTime", "SubSecTime", "OffsetTime")
        )
        return datetime.fromisoformat(f"{time.replace(':', '-', 2)}.{fraction or 0}{zone}").isoformat()
    return ""


def seconds_between(earlier: str, later: str) -> float:
    """0 unless both are known. A time without a zone is taken to be in the other's."""
    if not earlier or not later:
        return 0.0
    start, end = map(datetime.fromisoformat, (earlier, later))
    zone = start.tzinfo or end.tzinfo
    return (end.replace(tzinfo=end.tzinfo or zone) - start.replace(tzinfo=zone)).total_seconds()
