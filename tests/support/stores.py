"""Object stores on loopback. Every client gets explicit keys, so none asks the machine for its credentials."""

import json
import os
import socket
import subprocess
from base64 import b64encode
from contextlib import closing, contextmanager
from uuid import uuid4

import requests

from scripts.prepare_stores import AZURITE, MINIO, PATH
from tests.support.command import wait_until

USER, PASSWORD = "reader", "hunter2hunter2"
AZURE_KEY = b64encode(PASSWORD.encode()).decode()


def s3_filesystem(endpoint, password=PASSWORD):
    from s3fs import S3FileSystem

    options = {"region_name": "us-east-1", "retries": {"total_max_attempts": 1}}
    filesystem = S3FileSystem(
        key=USER, secret=password, endpoint_url=endpoint, config_kwargs=options, skip_instance_cache=True
    )
    filesystem.retries = 1
    return filesystem


class MinioBucket:
    scheme = "s3"

    def __init__(self, endpoint):
        import boto3

        self._endpoint = endpoint
        self.name = f"b{uuid4().hex}"
        keys = {"aws_access_key_id": USER, "aws_secret_access_key": PASSWORD, "region_name": "us-east-1"}
        self._client = boto3.client("s3", endpoint_url=endpoint, **keys)
        self._client.create_bucket(Bucket=self.name)

    def put(self, key, text):
        self._client.put_object(Bucket=self.name, Key=key, Body=text.encode())

    def delete(self, key):
        self._client.delete_object(Bucket=self.name, Key=key)

    def filesystem(self, password=PASSWORD):
        return s3_filesystem(self._endpoint, password)

    def connection(self, password=PASSWORD):
        extra = {"endpoint_url": self._endpoint, "region_name": "us-east-1"}
        return json.dumps({"conn_type": "aws", "login": USER, "password": password, "extra": extra})

    def environment(self):
        keys = {"AWS_ACCESS_KEY_ID": USER, "AWS_SECRET_ACCESS_KEY": PASSWORD}
        return keys | {"AWS_ENDPOINT_URL": self._endpoint, "AWS_DEFAULT_REGION": "us-east-1"}


class AzuriteContainer:
    scheme = "abfs"

    def __init__(self, endpoint):
        from azure.storage.blob import ContainerClient

        self._endpoint = endpoint
        self.name = f"b{uuid4().hex}"
        self.client = ContainerClient.from_connection_string(self._connection_string(PASSWORD), self.name)
        self.client.create_container()

    def put(self, key, text, **options):
        self.client.upload_blob(key, text, overwrite=True, **options)

    def delete(self, key):
        self.client.delete_blob(key)

    def filesystem(self, password=PASSWORD):
        from adlfs import AzureBlobFileSystem

        return AzureBlobFileSystem(connection_string=self._connection_string(password))

    def connection(self, password=PASSWORD):
        return json.dumps({"conn_type": "wasb", "extra": {"connection_string": self._connection_string(password)}})

    def _connection_string(self, password):
        key = b64encode(password.encode()).decode()
        return (
            f"DefaultEndpointsProtocol=http;AccountName={USER};AccountKey={key};BlobEndpoint={self._endpoint}/{USER};"
        )


def running_minio(folder):
    address = _free_address()
    settings = {"MINIO_ROOT_USER": USER, "MINIO_ROOT_PASSWORD": PASSWORD, "MINIO_BROWSER": "off", "MINIO_UPDATE": "off"}
    command = [MINIO / "bin/minio", "server", "--quiet", "--address", address, "--certs-dir", "certs", "data"]
    return _running(command, folder, settings, address, "/minio/health/cluster")


def running_azurite(folder):
    address = _free_address()
    host, port = address.split(":")
    options = "--silent", "--disableTelemetry", "--inMemoryPersistence", "--skipApiVersionCheck"
    command = [AZURITE / "node_modules/.bin/azurite-blob", "--blobHost", host, "--blobPort", port, *options]
    return _running(command, folder, {"AZURITE_ACCOUNTS": f"{USER}:{AZURE_KEY}"}, address, "/")


@contextmanager
def _running(command, folder, settings, address, health_path):
    def is_ready():
        assert server.poll() is None, "the server has ended"
        try:
            return requests.get(f"http://{address}{health_path}", timeout=5).status_code < 500
        except requests.RequestException:
            return False

    assert command[0].exists(), f"{command[0]} is missing: run scripts/prepare_stores.py, as `make test` does"
    with subprocess.Popen(command, cwd=folder, env=os.environ | settings | {"PATH": PATH}) as server:
        try:
            wait_until(is_ready, pause=0.1)
            yield f"http://{address}"
        finally:
            server.kill()


def _free_address():
    with closing(socket.create_server(("127.0.0.1", 0))) as server:
        return f"127.0.0.1:{server.getsockname()[1]}"
