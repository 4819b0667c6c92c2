from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st

from sitedex import urls
from sitedex.inputs.folders import LocalFolder, file_url, path_in

ROOT = Path("/srv/sitedex-tests-no-such-folder")
FOLDER = LocalFolder(file_url(ROOT) + "/", file_url(ROOT) + "/")
NAMES = st.text(st.characters(exclude_characters="/\0", exclude_categories=["Cs"]), min_size=1, max_size=12).filter(
    lambda name: not name.startswith((".", "~$"))
)


@given(st.lists(NAMES, min_size=1, max_size=4))
def test_a_file_and_its_url_lead_to_each_other(names):
    path = ROOT.joinpath(*names)
    url = file_url(path)
    assert (FOLDER.path_of(url), path_in(url)) == (path, path)
    published = "https://example.org" + url.removeprefix("file://")
    assert urls.resolve(published) == published


@given(st.lists(st.sampled_from(["..", "%2e%2E", "%2F", "/", "a", ".", "%00", "etc", "?", ".git"]), max_size=10))
def test_no_url_leads_out_of_the_folder(parts):
    path = FOLDER.path_of(FOLDER.url + "".join(parts))
    assert path is None or (path.is_relative_to(ROOT) and not any(part.startswith(".") for part in path.parts))
