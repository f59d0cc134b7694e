"""`atoll serve`."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

import click

from atoll.cli import options
from atoll.local.data import LocalData

if TYPE_CHECKING:
    from atoll.hall.accounts.provider import Provider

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
    "--oidc-issuer", metavar="URL", help="Offer company login by this OpenID Connect provider."
)
@click.option(
    "--oidc-client-id",
    metavar="ID",
    help="The hall's client there. Its secret is ATOLL_OIDC_SECRET.",
)
@click.option("--oidc-domain", metavar="DOMAIN", help="For Google: your organisation's domain.")
@click.option(
    "--backups",
    type=click.IntRange(0, 365),
    default=7,
    metavar="N",
    help="How many daily backups to keep. Default: 7. 0 takes none.",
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
    oidc_issuer: str | None,
    oidc_client_id: str | None,
    oidc_domain: str | None,
    backups: int,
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
    provider = _provider(oidc_issuer, oidc_client_id, oidc_domain)
    start_logging(log_format == "json")
    run_hall(
        local_data,
        ServerOptions(
            host,
            port,
            url,
            trust_proxy,
            lan,
            not no_ssh,
            ssh_port,
            tls,
            metrics_from,
            provider,
            backups,
        ),
    )


def _provider(issuer: str | None, client_id: str | None, domain: str | None) -> "Provider | None":
    from atoll.hall.accounts.provider import Provider

    if issuer is None:
        if client_id is not None or domain is not None:
            given = "domain" if client_id is None else "client-id"
            raise click.UsageError(f"'--oidc-{given}' needs '--oidc-issuer' too.")
        return None
    if not (client_id and client_id.strip()):
        raise click.UsageError("'--oidc-issuer' needs '--oidc-client-id' too.")
    provider = Provider.at(issuer, client_id, os.environ.get("ATOLL_OIDC_SECRET", ""), domain)
    if not provider.secret:
        raise click.UsageError("'--oidc-issuer' needs the client's secret in ATOLL_OIDC_SECRET.")
    return provider
