"""The memory of a crawl of a large bucket, against a stand-in for S3 on loopback. It needs the extra `s3`.

Every object is a video. So each is listed, but none is requested, as in a recrawl.
"""

import json
import os
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

from benchmarks.harness import print_machine, print_table, temporary_home
from benchmarks.meter import SITE_DEFAULTS, SITEDEX, measure

SIZES = 10_000, 100_000
ENTRY = "<Contents><Key>talks/{:07}.mp4</Key><ETag>1</ETag><Size>1000</Size></Contents>"


class StandIn(BaseHTTPRequestHandler):
    """A bucket's name is its number of objects."""

    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    requests = 0

    def do_GET(self) -> None:
        url = urlsplit(self.path)
        query, total = dict(parse_qsl(url.query)), int(url.path.strip("/"))
        start = int(query.get("continuation-token", 0))
        end = min(total, start + int(query["max-keys"]))
        contents = "".join(map(ENTRY.format, range(start, end)))
        rest = (
            f"<IsTruncated>{str(end < total).lower()}</IsTruncated><NextContinuationToken>{end}</NextContinuationToken>"
        )
        body = f"<ListBucketResult>{contents}{rest}</ListBucketResult>".encode()
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        StandIn.requests += 1
        self.wfile.write(body)

    def log_message(self, *_: object) -> None:
        pass


def row_for(size: int) -> list[str]:
    StandIn.requests = 0
    with temporary_home() as home:
        site = {"name": "bucket", "start_urls": [f"s3://{size}/talks/"], "conn_id": "bucket"}
        (home / "sites.yaml").write_text(json.dumps({"defaults": SITE_DEFAULTS, "sites": [site]}))
        cost = measure(home, [SITEDEX, "crawl", "--direct", "--quiet", "--config", home / "sites.yaml"])
    return [f"{size:,}", f"{StandIn.requests:,}", f"{cost.peak_megabytes:.0f}", f"{cost.cpu:.0f}"]


if __name__ == "__main__":
    server = ThreadingHTTPServer(("127.0.0.1", 0), StandIn)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    extra = {"endpoint_url": f"http://127.0.0.1:{server.server_port}", "region_name": "us-east-1"}
    connection = {"conn_type": "aws", "login": "reader", "password": "secret", "extra": extra}
    os.environ |= {"AIRFLOW_CONN_BUCKET": json.dumps(connection), "AWS_EC2_METADATA_DISABLED": "true"}
    print_machine()
    print_table(["Objects", "Requests", "Peak memory, MB", "CPU s"], map(row_for, SIZES))
