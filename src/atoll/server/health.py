"""A container's health check: exit with 0 if the hall on this computer says that it is well."""

import os
import ssl
import sys
from urllib.request import HTTPSHandler, ProxyHandler, build_opener


def main() -> None:
    # A hall with a certificate redirects to HTTPS, and its certificate is not for this address.
    # Nothing secret is sent, and the request doesn't leave the computer.
    trusting = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    trusting.check_hostname, trusting.verify_mode = False, ssl.CERT_NONE
    opener = build_opener(ProxyHandler({}), HTTPSHandler(context=trusting))
    url = f"http://127.0.0.1:{os.environ.get('ATOLL_HTTP_PORT') or 8080}/healthz"
    try:
        opener.open(url, timeout=10).close()
    except OSError as error:
        sys.exit(f"{url} failed: {error}")


if __name__ == "__main__":
    main()
