"""demo."""

from argparse import Namespace, _SubParsersAction


def register(commands: _SubParsersAction) -> None:
    summary = "close the bank example on a private PostgreSQL: good days, a bad day held back, and its repair"
    parser = commands.add_parser("demo", help=summary, description=f"{summary[0].upper()}{summary[1:]}.")
    parser.set_defaults(handler=demo)


def demo(args: Namespace) -> None:
    from dayclose.demo.story import tell

    tell()
