"""`winnable serve`."""

import click


@click.command(context_settings={"auto_envvar_prefix": "WINNABLE", "show_default": True})
@click.option("--host", default="127.0.0.1", help="The address to listen on.")
@click.option("--port", default=8000, type=click.IntRange(1, 65535), help="The port.")
def serve(host: str, port: int) -> None:
    """Run the HTTP service."""
    from winnable.api.server import run_server  # slow to import

    run_server(host, port)
