"""How this hall is reached."""

from dataclasses import dataclass
from ipaddress import IPv4Network, IPv6Network, ip_network
from urllib.parse import urlsplit

from atoll.games.refusal import Refusal, quote, quote_path

Network = IPv4Network | IPv6Network


@dataclass(frozen=True)
class Site:
    origin: str | None = None
    """As browsers see it, where a proxy hides that from the server."""
    path: str = ""
    """The sub-path, with no slash at its end."""
    ssh_port: int | None = None
    metrics_from: tuple[Network, ...] = ()
    """Who may read the metrics, besides this computer."""

    @classmethod
    def at(cls, url: str | None, ssh_port: int | None = None) -> "Site":
        if url is None:
            return cls(ssh_port=ssh_port)
        try:
            parts = urlsplit(url.strip())
            default = parts.port == {"http": 80, "https": 443}[parts.scheme]
            if not parts.hostname or parts.username or parts.query or not url.isascii():
                raise ValueError(url)
        except (ValueError, KeyError):
            why = f"The address {quote_path(url)} is not like https://example.org/games."
            raise Refusal("bad_url", why) from None
        host = parts.netloc.rpartition(":")[0] if default else parts.netloc
        return cls(f"{parts.scheme}://{host.lower()}", parts.path.rstrip("/"), ssh_port)


def networks(typed: str) -> tuple[Network, ...]:
    """From addresses and networks with commas between."""
    try:
        return tuple(ip_network(one.strip(), strict=False) for one in typed.split(",") if one)
    except ValueError:
        why = f"The addresses {quote(typed)} are not like 192.0.2.7,10.0.0.0/8."
        raise Refusal("bad_usage", why) from None
