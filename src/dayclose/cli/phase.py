from argparse import _SubParsersAction


def register(commands: _SubParsersAction) -> None:
    pass
