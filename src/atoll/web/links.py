"""Links that are meant for another device."""

import re
from functools import lru_cache

_LOCAL = re.compile(r"https?://(localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1\])[:/]", re.IGNORECASE)


def is_local(link: str) -> bool:
    """
    >>> is_local("http://localhost:8080/"), is_local("http://192.168.1.5:8080/")
    (True, False)
    """
    return bool(_LOCAL.match(link))


@lru_cache(maxsize=100)
def qr_code(link: str) -> str:
    """A picture, as a `data:` URL. A whole class asks for the same one."""
    import segno

    return segno.make(link, micro=False).svg_data_uri(light="white", omitsize=True)
