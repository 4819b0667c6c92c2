import csv
import io

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from sitedex.cli.url_list import read_url_list
from sitedex.errors import UsageError
from sitedex.job import Addition

A, B = "https://example.org/a", "https://example.org/map/@51.5,-0.1;z=3"


def read(folder, content, name="urls.txt"):
    path = folder / name
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_url_list(path)


@pytest.mark.parametrize("name", ["urls.txt", "urls.csv"])
@pytest.mark.parametrize(
    "content",
    [
        f"{A}\n{B}",
        f"\r\n  {A} \r\n\r\n{B}\r\n",
        f"{A}\r{B}\r",
        f"Reading list for May\n\n# to sort\n{A}\n# later\n{B}\n",
        f'URL\n"{A}"\n"{B}"\n',
        f"\ufeff{A}\n{B}\n".encode("utf-16-le"),
        f'rank,url\n#1,{A}\n#MeToo explained,"{B}"\n',
        f"First\t{A}\nSecond\t{B}\n",
        f'sep=;\nReading list;;\n;;\nTitle;Page URL;Note\nFür später;{A};\nMap;"{B}";see example.org\n;;\n'.encode(
            "cp1252"
        ),
    ],
)
def test_lists_as_people_save_them(tmp_path, content, name):
    assert read(tmp_path, content, name) == [Addition(A), Addition(B)]


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=60)
@given(
    st.sampled_from(",;\t|"),
    st.permutations(["Link", "TAGS", "Note"]),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    st.text('ab ,;"\n|é', max_size=8),
)
def test_any_table_gives_its_urls_and_tags(tmp_path, separator, columns, quoting, note):
    text = io.StringIO()
    writer = csv.DictWriter(text, columns, delimiter=separator, quoting=quoting)
    writer.writeheader()
    writer.writerows([{"Link": A, "TAGS": "jam, winter fruit", "Note": note}, {"Link": B}])
    assert read(tmp_path, text.getvalue(), "urls.csv") == [Addition(A, ("jam", "winter fruit")), Addition(B)]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (f"example.org/first\n{A}", "line 1: 'example.org/first' is not a web address"),
        (f"{A}\n\nhtp:/oops", "line 3"),
        (f"Good read {A}\n{B}", "line 1: .* has a space in it"),
        (f"<{A}>\n{B}", "line 1"),
        (f"{A} very good", "line 1: .* has a space in it"),
        (f"url,note\n{A},\n,forgot it", "line 3"),
        (f"url,note\n{B},x", "line 2: it has more cells than the header"),
        (f"{A}\t{B}", "several addresses"),
        (f"{A}\nfile:///etc/hostname", "line 2"),
        ("Nothing here\n", "holds no URL"),
        (b"PK\x03\x04", "save it as CSV"),
    ],
)
def test_a_doubtful_file_is_refused_with_the_cause(tmp_path, content, cause):
    with pytest.raises(UsageError, match=cause):
        read(tmp_path, content)
