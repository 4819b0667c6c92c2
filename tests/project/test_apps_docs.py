"""Runs the examples in docs/apps.md, with the real model."""

import re
from pathlib import Path

from tests.support.command import Command
from tests.support.website import article

MANUAL = (Path(__file__).parents[2] / "docs" / "apps.md").read_text("utf-8")
PLANS = """<html><head><title>Plans</title></head><body><main>
    <h2 id="support">Support</h2><p>Write to us, and we answer within a day. This is version {version}.</p>
    <h2 id="seats">Seats</h2>
    <table><tr><th>Plan<th>Price<th>Seats<tr><td>Basic<td>$5<td>{seats}<tr><td>Team<td>$20<td>50</table>
</main></body></html>"""


def test_the_examples_lead_from_a_crawl_to_cited_passages(pgvector, index, website, database_url, tmp_path, capsys):
    def examples(language):
        manual = MANUAL.replace("https://example.org", website.origin)
        return re.findall(rf"```{language}\n(.*?)```", manual, re.DOTALL)

    website["/"] = article("home", links=["/v1/plans", "/v2/plans"])
    website["/v1/plans"], website["/v2/plans"] = PLANS.format(version=1, seats=1), PLANS.format(version=2, seats=3)
    [sites], [crawl], [printed] = examples("yaml"), examples("sh"), examples("text")
    (tmp_path / "sites.yaml").write_text(f"defaults: {{delay: 0, parser_processes: 1}}\n{sites}")
    sitedex = Command(tmp_path, SITEDEX_DATABASE_URL=database_url)
    done = sitedex(*crawl.split()[1:], "--direct")
    assert done.returncode == 0, done.stderr

    names = {"url": database_url}
    for example in examples("python"):
        exec(example, names)
    assert printed in capsys.readouterr().out
    assert set(names["copy"]) == {("docs", website.url(path)) for path in ("/", "/v1/plans", "/v2/plans")}
    for statement in examples("sql"):
        assert "| Basic | $5 |" in index.sql(statement)[0][-1]
    assert "/plans" in sitedex("search", "subscription", "cost").stdout
