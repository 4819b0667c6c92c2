"""The rule on which addresses a crawl may connect to."""

import socket
from collections.abc import Sequence
from contextlib import suppress
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address

Networks = Sequence[IPv4Network | IPv6Network]

EVERYWHERE: Networks = (IPv4Network("0.0.0.0/0"), IPv6Network("::/0"))
_NAT64 = IPv6Network("64:ff9b::/96")
_GLOBAL_UNICAST = IPv6Network("2000::/3")
# These are not public, although some Python versions call them global.
_SPECIAL = (IPv4Network("192.0.0.0/24"), IPv4Network("224.0.0.0/4"))


def is_permitted(text: str, allowed: Networks) -> bool:
    """Whether an address is public, or inside one of the allowed networks."""
    if _is_inside(text, allowed):
        return True
    address = _destination(ip_address(text))
    if isinstance(address, IPv6Address):
        return address.is_global and address in _GLOBAL_UNICAST
    return address.is_global and not any(address in network for network in _SPECIAL)


def is_permitted_through_a_proxy(hostname: str, allowed: Networks) -> bool:
    """A proxy may use any of a name's addresses, so all must be permitted. It may know names that are unknown here."""
    name = hostname.rstrip(".")
    addresses = _addresses_of(name)
    if ("." not in name and ":" not in name) or name.endswith(".localhost"):  # Such a name is never public.
        return bool(addresses) and all(_is_inside(address, allowed) for address in addresses)
    return all(is_permitted(address, allowed) for address in addresses)


def _addresses_of(hostname: str) -> list[str]:
    with suppress(ValueError):
        return [str(ip_address(hostname))]
    try:
        return [str(info[4][0]) for info in socket.getaddrinfo(hostname, None, type=socket.SOCK_STREAM)]
    except (OSError, UnicodeError):
        return []


def _is_inside(text: str, networks: Networks) -> bool:
    return any(_destination(ip_address(text)) in network for network in networks)


def _destination(address: IPv4Address | IPv6Address) -> IPv4Address | IPv6Address:
    """Some IPv6 addresses are another way of writing an IPv4 one."""
    if isinstance(address, IPv4Address):
        return address
    if address in _NAT64:
        return IPv4Address(address.packed[-4:])
    return address.ipv4_mapped or address.sixtofour or address
