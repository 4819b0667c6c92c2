"""The address rule alone: nothing here opens a connection."""

import socket
from ipaddress import IPv6Address, ip_network

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sitedex.fetch.http.guard import is_permitted, is_permitted_through_a_proxy

NOT_PUBLIC = """
    0.0.0.0 0.1.2.3 10.0.0.1 100.64.0.1 127.0.0.1 127.255.255.254 169.254.1.1 172.16.0.1 172.31.255.255 192.0.0.100
    192.0.2.1 192.168.1.1 198.18.0.1 224.0.0.1 239.1.1.1 240.0.0.1 255.255.255.255
    :: ::1 ::10.0.0.1 fc00::1 fd12::1 fe80::1 fe80::1%eth0 fec0::1 ff02::1 ff0e::1 2001:db8::1 2001::1 64:ff9b:1::1
""".split()


@pytest.mark.parametrize("address", NOT_PUBLIC)
def test_refused(address):
    assert not is_permitted(address, ())


@pytest.mark.parametrize("address", "11.0.0.1 100.128.0.1 172.15.255.255 172.32.0.1 223.1.1.1 2a00::1".split())
def test_public(address):
    assert is_permitted(address, ())


@given(st.ip_addresses(v=4), st.sampled_from([(), (ip_network("10.0.0.0/8"),)]))
def test_an_ipv4_address_is_judged_alike_in_every_ipv6_wrapping(address, allowed):
    six_to_four = IPv6Address(b"\x20\x02" + address.packed + bytes(10))
    for wrapped in (f"::ffff:{address}", f"64:ff9b::{address}", str(six_to_four)):
        assert is_permitted(wrapped, allowed) == is_permitted(str(address), allowed)


def test_allowed_networks_open_those_ranges_alone():
    allowed = [ip_network("10.1.0.0/16"), ip_network("fd00::/64")]
    addresses = ["10.1.255.255", "fd00::5", "10.2.0.0", "fd01::5", "127.0.0.1"]
    assert [is_permitted(address, allowed) for address in addresses] == [True, True, False, False, False]


@pytest.mark.parametrize(
    ("hostname", "allowed", "is_let_through"),
    [
        ("public.test", [], True),
        ("unknown.test", [], True),
        ("2a00::1", [], True),
        ("::ffff:a00:1", [], False),
        ("inner.test.", [], False),
        ("inner.test", ["10.0.0.0/8"], True),
        ("mixed.test", [], False),
        ("localhost.", [], False),
        ("shop.localhost", [], False),
        ("unknown", ["10.0.0.0/8"], False),
        ("public", [], False),
        ("inner", ["10.0.0.0/8"], True),
    ],
)
def test_a_name_for_a_proxy(monkeypatch, hostname, allowed, is_let_through):
    known = {"public": ["11.0.0.1"], "inner": ["10.0.0.1"], "mixed": ["11.0.0.1", "10.0.0.1"], "localhost": ["::1"]}

    def resolve(name, port, **_):
        if addresses := known.get(name.removesuffix(".test")):
            return [(0, 0, 0, "", (address, port)) for address in addresses]
        raise socket.gaierror

    monkeypatch.setattr(socket, "getaddrinfo", resolve)
    assert is_permitted_through_a_proxy(hostname, list(map(ip_network, allowed))) is is_let_through
