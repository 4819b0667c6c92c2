"""Which hosts a request may trust, and which may see the site's credentials."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from sitedex import urls
from sitedex.fetch.secret_values import cookies_in, may_be_a_session
from sitedex.job import Assignment
from sitedex.store.state.frontier import AddedBy


@dataclass(frozen=True)
class Access:
    """The default is for untrusted input: public addresses only, and no credentials."""

    trusted_hosts: frozenset[str] = frozenset()
    credential_origins: frozenset[str] = frozenset()
    credentials: Mapping[str, str] = field(default_factory=dict, repr=False, compare=False)
    is_logged_out: bool = False  # Tells it from the site's own access, which is a key of shared responses.

    @classmethod
    def of_site(cls, run: Assignment) -> "Access":
        if run.job.from_stranger and run.job.start_urls:
            return cls()
        site = run.site
        credentials = {name: value.get_secret_value() for name, value in site.headers.items()}
        if site.web_conn_id and not site.login:
            credentials |= run.login_for(site.web_conn_id).headers()
        own = site.web_start_urls + ((site.login.address,) if site.login else ())
        return cls(
            frozenset({*map(urls.host_of, own + site.sitemaps + site.feeds), *site.render_hosts}),
            frozenset({*map(urls.origin_of, own), *(f"https://{urls.host_of(url)}" for url in own)}),
            credentials,
        )

    def for_added(self, url: str, added_by: AddedBy) -> "Access":
        if added_by == AddedBy.STRANGER:
            return Access()
        return replace(self, trusted_hosts=self.trusted_hosts | {urls.host_of(url)})

    def logged_out(self) -> "Access":
        """Without the cookies that may be a session. The other credentials stay."""
        credentials = dict(self.credentials)
        for header in [name for name in credentials if name.lower() == "cookie"]:
            cookies = cookies_in(credentials[header])
            if len(kept := ["=".join(each) for each in cookies if not may_be_a_session(*each)]) < len(cookies):
                credentials[header] = "; ".join(kept)
        return replace(self, credentials=credentials, is_logged_out=True)

    def trusts(self, url: str) -> bool:
        return urls.host_of(url) in self.trusted_hosts

    def trusts_a_twin_of(self, url: str) -> bool:
        host = urls.host_of(url)
        return not self.trusted_hosts.isdisjoint([f"www.{host}", host.removeprefix("www.")])

    def may_see_credentials(self, url: str) -> bool:
        return urls.origin_of(url) in self.credential_origins
