"""Reads numbers exactly, as text: no value passes through a float, and none is rounded."""

import re
from decimal import Decimal

from dayclose.spec.columns import ColumnType

_INTEGERS = ("smallint", "integer", "bigint")
_FLOATS = ("real", "double precision")
NUMBER_TYPES = ("numeric", *_INTEGERS, *_FLOATS)

_EITHER_WAY = re.compile(r"[1-9][0-9]{0,2}[.,][0-9]{3}")
_SIGNED = re.compile(r"\((?P<bracketed>.+)\)|[-−](?P<led>.+)|(?P<trailed>.+)-|\+?(?P<positive>.+)", re.DOTALL)
_UNSIGNED = {
    mark: re.compile(
        rf"(?=[{mark}]?[0-9])(?P<whole>[0-9]*|[1-9][0-9]{{0,2}}(?P<group>[{other} \xa0\u202f'’])[0-9]{{3}}"
        rf"(?:(?P=group)[0-9]{{3}})*)(?:[{mark}](?P<fraction>[0-9]+))?(?P<exponent>[eE][-+]?[0-9]{{1,3}})?"
    )
    for mark, other in ((".", ","), (",", "."))
}
_DECLARE_MARK = 'set decimal_mark to "." or ","'


class NumberReader:
    """Reads one column of one input.

    With no declared mark, 1.234 is taken as written only if another value of the column, such as 12.5, shows that
    the point is the decimal mark. Until then it is `in_doubt`.
    """

    def __init__(self, kind: ColumnType, mark: str | None, *, typed: bool = False) -> None:
        self._kind, self._typed = kind, typed
        self._scale = 0 if kind.name in _INTEGERS else kind.sizes[1] if kind.sizes else None
        self._declared = typed or mark is not None
        self.mark = "." if typed else mark or "."
        self.settled = self._declared

    @property
    def plain(self) -> str:
        """Matches the values that need nothing but their mark replaced."""
        whole = "-?(?:0|[1-9][0-9]*)"
        if self._scale == 0 or not self.settled:
            return whole
        return rf"{whole}(?:[{self.mark}][0-9]{{1,{self._scale or ''}}})?"

    def in_doubt(self, text: str) -> bool:
        return not self.settled and bool(_EITHER_WAY.fullmatch(text.strip("()+-− ")))

    @staticmethod
    def doubt() -> str:
        return f"could have three decimals or a thousands separator; {_DECLARE_MARK}"

    def read(self, text: str) -> str:
        signed = _SIGNED.fullmatch(text)
        digits = signed[signed.lastgroup or 0] if signed else ""
        parts = _UNSIGNED[self.mark].fullmatch(digits)
        if not signed or not parts:
            raise ValueError(self._why_not(digits))
        whole, fraction = parts["whole"].replace(parts["group"] or " ", ""), parts["fraction"] or ""
        sign = "" if signed["positive"] else "-"
        if (fraction or parts["group"] == ",") and not _EITHER_WAY.fullmatch(digits):
            self.settled = True
        if parts["exponent"]:
            if not self._typed and self._kind.name not in _FLOATS:
                raise ValueError("has an exponent, so a spreadsheet may have rounded it; have it sent in full")
            whole, _, fraction = f"{Decimal(f'{whole}.{fraction}{parts[4]}'):f}".partition(".")
        if self._kind.name in _INTEGERS and len(whole) > 1 and whole[0] == "0":
            raise ValueError("would lose its leading zeros; declare the column text, or numeric if they are padding")
        if self._scale is not None:
            if fraction[self._scale :].strip("0"):
                hint = "" if self._declared or not _EITHER_WAY.fullmatch(digits) else ', or set decimal_mark to ","'
                raise ValueError(f"would be rounded to fit {self._kind}; declare a type with more decimals{hint}")
            fraction = fraction[: self._scale]
        return sign + (whole or "0") + (f".{fraction}" if fraction else "")

    def _why_not(self, digits: str) -> str:
        other = "," if self.mark == "." else "."
        if self._typed:
            return "is not a number"
        if _UNSIGNED[other].fullmatch(digits):
            return f'is not a number with the decimal mark "{self.mark}"; set decimal_mark to "{other}"'
        return "is not a number; if it means that there is none, list it under null_values"
