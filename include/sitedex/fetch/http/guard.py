"""The rule on which addresses a crawl may connect to."""

from collections.abc import Sequence
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address

from sitedex.reasons import Reason, Rejected

Networks = Sequence[IPv4Network | IPv6Network]

EVERYWHERE: Networks = (IPv4Network("0.0.0.0/0"), IPv6Network("::/0"))
_NAT64 = IPv6Network("64:ff9b::/96")
_GLOBAL_UNICAST = IPv6Network("2000::/3")
# These are not public, although some Python versions call them global.
_SPECIAL = (IPv4Network("192.0.0.0/24"), IPv4Network("224.0.0.0/4"))


def is_permitted(text: str, allowed: Networks) -> bool:
    """Whether an address is public, or inside one of the allowed networks."""
    address = _destination(ip_address(text))
    if any(address in network for network in allowed):
        return True
    if isinstance(address, IPv6Address):
        return address.is_global and address in _GLOBAL_UNICAST
    return address.is_global and not any(address in network for network in _SPECIAL)


def check_literal(hostname: str, allowed: Networks) -> None:
    """Checks a host that is written as an IP address. Used with a proxy, which resolves names itself."""
    try:
        permitted = is_permitted(hostname, allowed)
    except ValueError:
        return
    if not permitted:
        raise Rejected(Reason.PRIVATE_ADDRESS, hostname)


def _destination(address: IPv4Address | IPv6Address) -> IPv4Address | IPv6Address:
    """Some IPv6 addresses are another way of writing an IPv4 one."""
    if isinstance(address, IPv4Address):
        return address
    if address in _NAT64:
        return IPv4Address(address.packed[-4:])
    return address.ipv4_mapped or address.sixtofour or address
