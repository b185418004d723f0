"""Where the box can be reached. The device knows, and the web layer is told."""

import ipaddress
from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import lru_cache


@dataclass(frozen=True, kw_only=True)
class Site:
    page_url: Callable[[], str]  # asked each time: the hotspot comes up after the daemon does
    addresses: Callable[[], Collection[str]] = tuple
    names: Collection[str] = ()
    wifi_name: str = ""
    wifi_password: str = ""
    wifi_code: str = ""  # the text of the Wi-Fi QR code


@lru_cache(maxsize=1024)
def is_loopback(address: str | None) -> bool:
    try:
        parsed = ipaddress.ip_address(address or "")
    except ValueError:
        return False
    return (getattr(parsed, "ipv4_mapped", None) or parsed).is_loopback
