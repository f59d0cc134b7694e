"""`atoll serve`."""

from pathlib import Path

import click

from atoll.cli import options
from atoll.local.data import LocalData

_PORT = click.IntRange(0, 65535)
_FILE = click.Path(path_type=Path, readable=False)


@click.command()
@click.option("--host", metavar="ADDRESS", help="The address to listen on. Default: 127.0.0.1.")
@click.option(
    "--port",
    type=_PORT,
    default=8080,
    envvar="ATOLL_HTTP_PORT",
    help="Default: ATOLL_HTTP_PORT, or 8080. 0 takes any free one.",
)
@click.option("--ssh-port", type=_PORT, help="Default: 2222 if it is free. 0 takes any free one.")
@click.option("--no-ssh", is_flag=True, help="Serve browsers only.")
@click.option("--lan", is_flag=True, help="Open to the local network, and show a QR code.")
@click.option(
    "--url",
    metavar="URL",
    envvar="ATOLL_URL",
    help="The hall's public address, behind a proxy or in a container. Default: ATOLL_URL.",
)
@click.option("--tls-cert", type=_FILE, metavar="FILE", help="Serve HTTPS with this certificate.")
@click.option("--tls-key", type=_FILE, metavar="FILE", help="Its private key. Both are PEM.")
@click.option(
    "--trust-proxy",
    metavar="ADDRESSES",
    default="127.0.0.1,::1",
    help="Whose X-Forwarded-For to trust. Default: this computer's.",
)
@click.option(
    "--metrics-from",
    metavar="ADDRESSES",
    default="",
    help="Who may read /metrics, besides this computer.",
)
@click.option(
    "--log-format", type=click.Choice(["text", "json"]), default="text", help="Default: text."
)
@options.db
@click.pass_obj
def serve(
    local_data: LocalData,
    host: str | None,
    port: int,
    ssh_port: int | None,
    no_ssh: bool,
    lan: bool,
    url: str | None,
    tls_cert: Path | None,
    tls_key: Path | None,
    trust_proxy: str,
    metrics_from: str,
    log_format: str,
) -> None:
    """Open the hall to browsers and SSH."""
    from atoll.server.logs import start_logging
    from atoll.server.run import ServerOptions, run_hall

    options.at_most_one(**{"ssh-port": ssh_port is not None, "no-ssh": no_ssh})
    if bool(tls_cert) != bool(tls_key):
        given, missing = ("cert", "key") if tls_cert else ("key", "cert")
        raise click.UsageError(f"'--tls-{given}' needs '--tls-{missing}' too.")
    tls = (tls_cert, tls_key) if tls_cert and tls_key else None
    host = host or ("0.0.0.0" if lan else "127.0.0.1")
    start_logging(log_format == "json")
    run_hall(
        local_data,
        ServerOptions(host, port, url, trust_proxy, lan, not no_ssh, ssh_port, tls, metrics_from),
    )
