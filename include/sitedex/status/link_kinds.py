"""The sections of the link report, in order, worded for a site's owner who does not know sitedex."""

from dataclasses import dataclass
from enum import Enum, auto


class Concern(Enum):
    FAULT = auto()
    UNCHECKED = auto()
    INFORMATION = auto()


@dataclass(frozen=True)
class FindingKind:
    name: str
    concern: Concern
    title: str
    meaning: str
    unit: str = "link"
    leaves_a_gap: bool = False  # True if it means that the crawl did not check all that it should.

    @property
    def section(self) -> str:
        """Its name in CSV and JSON."""
        return "unchecked" if self.concern is Concern.UNCHECKED else self.name


FAULT, UNCHECKED, INFORMATION = Concern

KINDS = (
    FindingKind("broken", FAULT, "Broken links", "Visitors who follow these get an error."),
    FindingKind("missing_asset", FAULT, "Missing images and other files", "Pages try to load these, and fail.", "file"),
    FindingKind(
        "missing_fragment",
        FAULT,
        "Links to a missing part of a page",
        "The page opens, but not at the place named after the #.",
    ),
    FindingKind("malformed", FAULT, "Blank and mistyped links", "These are not web addresses."),
    FindingKind("unreachable", FAULT, "Unreachable links", "The server failed or did not answer. It may recover."),
    FindingKind("blocked", FAULT, "Blocked links", "The server refused our check. Try these in a browser."),
    FindingKind("unfinished", UNCHECKED, "Not reached", "The check did not get to them.", leaves_a_gap=True),
    FindingKind("limit", UNCHECKED, "Past a limit", "The check stopped at a limit that was set.", leaves_a_gap=True),
    FindingKind(
        "too_many_links",
        UNCHECKED,
        "On pages with too many links",
        "These pages have more links than are checked or listed for one page.",
        "page",
        leaves_a_gap=True,
    ),
    FindingKind(
        "unreadable",
        UNCHECKED,
        "On pages that could not be read",
        "These pages and files could not be read in full, so they may have links that were not checked.",
        "page",
    ),
    FindingKind(
        "scripted",
        UNCHECKED,
        "Made by scripts",
        "Scripts on private pages link to these sites. Such an address could hold a secret, so it is left alone.",
    ),
    FindingKind("ftp", UNCHECKED, "On FTP servers", "Only web addresses are checked."),
    FindingKind("robots", UNCHECKED, "Closed by robots.txt", "Their server's robots.txt does not let programs in."),
    FindingKind(
        "robots_error",
        UNCHECKED,
        "Behind a failing robots.txt",
        "Their server gives an error for its robots.txt, so programs must stay out. They may work for people.",
    ),
    FindingKind("nofollow", UNCHECKED, "Marked nofollow", "Every link to them asks programs not to follow it."),
    FindingKind("rule", UNCHECKED, "Left out by a rule", "The check is set to leave these alone."),
    FindingKind(
        "external_off",
        UNCHECKED,
        "Outside the site",
        "Checking links that leave the site is turned off (the setting check_external_links).",
    ),
    FindingKind(
        "links_not_read",
        UNCHECKED,
        "On single pages",
        "These pages were added one by one, or found for a topic. The links on them are not checked.",
        "page",
    ),
    FindingKind("redirect", INFORMATION, "Redirects", "Linking to the final address saves visitors a step."),
    FindingKind("orphan", INFORMATION, "Only in the sitemap", "None of the checked pages links to these.", "page"),
    FindingKind("external", INFORMATION, "Links that leave the site", "Each with one page that has it."),
    FindingKind("file", INFORMATION, "Files", "Everything that is not a web page.", "file"),
    FindingKind("large", INFORMATION, "Largest pages", "By the size of their HTML, without images.", "page"),
    FindingKind(
        "viewstate",
        INFORMATION,
        "Pages with ViewState",
        "Hidden ASP.NET data, which every visitor downloads and sends back.",
        "page",
    ),
)
