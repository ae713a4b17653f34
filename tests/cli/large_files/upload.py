"""Uploads FILE to a moto server of its own on the loopback address, once for each part size in
MiB, with the checksum ALGORITHM or "default". Prints the size, and the ETag and ALGORITHM:CHECKSUM
that the server reports."""

import sys

import boto3
from boto3.s3.transfer import TransferConfig
from moto.server import ThreadedMotoServer


def main(path: str, algorithm: str, sizes: list[str]) -> None:
    server = ThreadedMotoServer(ip_address="127.0.0.1", port=0, verbose=False)
    server.start()
    try:
        client = boto3.client(
            "s3",
            endpoint_url=f"http://127.0.0.1:{server.get_host_and_port()[1]}",
            region_name="us-east-1",
            aws_access_key_id="testing",
            aws_secret_access_key="testing",
        )
        client.create_bucket(Bucket="parts")
        for mib in sizes:
            size = int(mib) << 20
            client.upload_file(
                path,
                "parts",
                mib,
                ExtraArgs={} if algorithm == "default" else {"ChecksumAlgorithm": algorithm},
                Config=TransferConfig(multipart_threshold=size, multipart_chunksize=size),
            )
            head = client.head_object(Bucket="parts", Key=mib, ChecksumMode="ENABLED")
            [key] = [it for it in head if it.startswith("Checksum") and it != "ChecksumType"]
            print(mib, head["ETag"], f"{key.removeprefix('Checksum')}:{head[key]}")
    finally:
        server.stop()


main(sys.argv[1], sys.argv[2], sys.argv[3:])
