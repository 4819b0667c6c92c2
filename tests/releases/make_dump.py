"""Has the latest release's own code fill a database, and saves it here: `python -m tests.releases.make_dump COMMIT`."""

import os
import re
import subprocess
import sys
import tarfile
from contextlib import closing
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

import yaml

from tests.releases.sites import ORCHARD, READER, WAITING, serve, settings
from tests.support.postgres import execute, run_client
from tests.support.website import Website

COMMAND = "from sitedex.cli.main import main; main()"
CRAWL_UP_TO_A_STAGE = """
import pathlib, sys
from sitedex.inputs.sites_file import read_sites_file
from sitedex.job import Job
from sitedex.pipeline import STAGES
from sitedex.store.runs import Context, open_run
from sitedex.store.schema import open_database

url, first_left_out = sys.argv[1:]
site = read_sites_file(pathlib.Path("sites.yaml")).site("office")
run = open_run(Context(open_database(url), lambda _: site, {}.__getitem__), Job(site="office"))
for name, stage in STAGES.items():
    if name == first_left_out:
        break
    stage(run)
"""
APP = f"""
create role {READER};
create view public.app_pages as select site, url, title from sitedex.documents;
create view public.app_pears as select url, title, snippet from sitedex.search('pears');
grant select on public.app_pages, public.app_pears to {READER};
"""


def dump_of(commit, folder, website):
    with tarfile.open(fileobj=BytesIO(subprocess.check_output(["git", "archive", commit, "include"]))) as archive:
        archive.extractall(folder, filter="data")
    environment = {
        "PATH": os.environ["PATH"],
        "PYTHONPATH": str(folder / "include"),
        "SITEDEX_HOME": str(folder / "home"),
        "SITEDEX_CONFIG": "sites.yaml",
    }

    def release(code, *arguments):
        return subprocess.check_output([sys.executable, "-c", code, *arguments], cwd=folder, env=environment, text=True)

    def configure(waiting):
        (folder / "sites.yaml").write_text(yaml.safe_dump(settings(website, waiting)))

    serve(website)
    configure(waiting=0)
    url = release(COMMAND, "db", "url").strip()
    try:
        release(COMMAND, "crawl", "--direct")
        for _ in range(2):  # The wiki gives each crawl another session.
            release(COMMAND, "crawl", "--direct", "--site", "wiki")
        release(COMMAND, "add", f"{ORCHARD}/quince", "--tag", "recipes", "--site", "orchard", "--direct")
        release(COMMAND, "remove", f"{ORCHARD}/members")
        release(COMMAND, "topic", "quinces", "--start", f"{ORCHARD}/quince", "--direct")
        execute(url, APP)
        release(COMMAND, "db", "grant", READER, "--site", "orchard")
        for count, stage in enumerate(WAITING, 1):
            configure(waiting=count)
            release(CRAWL_UP_TO_A_STAGE, url, stage)
        dump = run_client("pg_dump", "--no-owner", url).replace(str(folder), "/srv/sitedex")
        return re.sub(r"(?m)^\\(un)?restrict .*\n", "", dump)  # Only the newer versions of psql know \restrict.
    finally:
        release(COMMAND, "db", "stop")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch, closing(Website()) as server:
        Path(scratch).chmod(0o755)  # Under root, the cluster runs as another account.
        Path(__file__).with_name(f"{sys.argv[1]}.sql").write_text(dump_of(sys.argv[1], Path(scratch), server), "utf-8")
