import csv
import gzip
import hashlib
import io
import random
import unicodedata

import pytest

from dayclose.errors import Refused

COLUMNS = {"txn_id": "bigint", "account": "text", "booked_on": "date", "memo": "text", "amount": "numeric(18,2)"}
HEADER = "txn_id,account,booked_on,memo,amount\n"
CLEAN = HEADER + (
    "1,0071000123,2026-01-15,Chuyển khoản,1250000.50\n"
    '2,0000000042,2026-01-03,"Phí, ""VIP""",-19.90\n'
    "3,0451000777,2026-01-15,,9007199254740993.01\n"
)
ROWS = [
    ("1", "0071000123", "2026-01-15", "Chuyển khoản", "1250000.50"),
    ("2", "0000000042", "2026-01-03", 'Phí, "VIP"', "-19.90"),
    ("3", "0451000777", "2026-01-15", None, "9007199254740993.01"),
]


def saved(change=lambda row: row, **dialect):
    out = io.StringIO()
    csv.writer(out, **dialect).writerows(map(change, csv.reader(io.StringIO(CLEAN))))
    return out.getvalue()


@pytest.fixture
def small_blocks(monkeypatch):
    monkeypatch.setattr("dayclose.sources.text.BATCH_BYTES", 150)


SAME_FILE = {
    "clean": CLEAN,
    "bom": "\ufeff" + CLEAN,
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "doubled cr": CLEAN.replace("\n", "\r\r\n"),
    "dos end mark": CLEAN + "\x1a",
    "semicolons": saved(delimiter=";"),
    "tabs": saved(delimiter="\t"),
    "bars": saved(delimiter="|"),
    "excel's hint": "sep=;\n" + saved(delimiter=";"),
    "all quoted": saved(quoting=csv.QUOTE_ALL),
    "all quoted, no last line end": saved(quoting=csv.QUOTE_ALL).rstrip(),
    "no last line end, all decimals there": CLEAN.rstrip(),
    "zeros kept from a spreadsheet": CLEAN.replace("0071000123", '="0071000123"'),
    "reversed": saved(reversed),
    "more columns": saved(lambda row: ["", *row, "note", ""]),
    "padded": saved(lambda row: [f" {cell}\xa0" for cell in row]),
    "blank after commas": CLEAN.replace(',"Phí', ', "Phí'),
    "headings": CLEAN.replace(HEADER, ' TXN ID ,Account,"Booked\non",MEMO,Amount\n'),
    "blank rows": CLEAN.replace("\n", "\n\n,,,,\n  \n"),
    "title": 'NGÂN HÀNG ABC,,,,\nSao kê "ngày 15/01/2026; amount\n\n' + CLEAN,
    "accents apart": unicodedata.normalize("NFD", CLEAN),
}


@pytest.mark.parametrize("form", SAME_FILE)
def test_each_form_gives_the_clean_files_rows(load_file, form):
    assert load_file(SAME_FILE[form], COLUMNS) == ROWS


DECLARED = {
    "utf-16": (CLEAN.encode("utf-16"), {"encoding": "utf-16"}, "line 1: is not utf-8 text; set encoding"),
    "utf-16 with no mark": (CLEAN.encode("utf-16-be"), {"encoding": "utf-16-be"}, "set encoding"),
    "windows-1258": (
        CLEAN.replace("ể", "ê\u0309").replace("ả", "a\u0309").encode("cp1258"),
        {"encoding": "cp1258"},
        "line 2: is not utf-8 text; set encoding",
    ),
    "day first": (
        CLEAN.replace("2026-01-15", "15/01/2026").replace("2026-01-03", "3/1/2026"),
        {"date_format": "%d/%m/%Y"},
        "line 2, column booked_on: '15/01/2026' .*set date_format",
    ),
    "decimal comma": (
        saved(delimiter=";").replace(".", ",").replace("1250000", "1.250.000"),
        {"decimal_mark": ","},
        "line 2, column amount: '1.250.000,50' .*set decimal_mark to \",\"",
    ),
    "null words": (CLEAN.replace(",,", ",NULL,"), {"null_values": ["NULL"]}, None),
    "tildes": (saved(delimiter="~"), {"delimiter": "~"}, "line 1: .*names none of the columns.*delimiter"),
    "trailer": (CLEAN + "\nT,3\nEnd\n\n", {"trailer_rows": 2}, "line 6: 'T,3' has 2 fields.*set trailer_rows"),
    "total": (CLEAN + ",Tổng cộng:,,,12.00\n", {"trailer_rows": 1}, "line 5: .*looks like a total.*trailer_rows"),
    "no last line end": (saved(reversed).rstrip(), {"final_newline": "optional"}, "line 4: .*cut off.*final_newline"),
    "row-like title": ("7,1,2026-01-15,x,5\n" + CLEAN, {"title_rows": 1}, "line 1: reads as a row.*title_rows"),
}


@pytest.mark.parametrize("form", DECLARED)
def test_a_refusal_names_the_setting_that_then_settles_it(load_file, form):
    content, settings, refusal = DECLARED[form]
    assert load_file(content, COLUMNS, **settings) == ROWS
    if refusal:
        with pytest.raises(Refused, match=f"source txn: txn.csv, .*{refusal}"):
            load_file(content, COLUMNS)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", " has no header"),
        (HEADER, ", and min_rows is 1"),
        (CLEAN.replace("amount", "amt"), ", line 1: no column amount among 'txn_id'.*'amt'.*`from`"),
        ("Title\n" + CLEAN.replace("amount", "amt"), ", line 2: no column amount"),
        (saved(lambda row: [*row, row[1].upper()]), ", line 1: the column account appears 2 times"),
        (CLEAN.replace("0071000123", "7.1E+11"), ", line 2, column account: .*a spreadsheet rounded"),
        (CLEAN + CLEAN, ", line 5: repeats the header"),
        (CLEAN.replace("Chuyển ", "Chuyển, "), ", line 2: .* has 6 fields, and the header has 5"),
        (CLEAN.replace("Chuyển", '"Chuyển'), ", line 2: .*stray or unclosed quote"),
        (CLEAN.replace(",,", ',"a,'), ", line 4: a quote is never closed"),
        (CLEAN.replace("-01-03", "-02-30"), ", line 3, column booked_on: .*out of range"),
        ("\n\n" + CLEAN.replace("\n3,", "\n\n99999999999999999999,"), ", line 7, column txn_id: .*out of range"),
        (CLEAN.replace("Phí", "P\0"), ", line 3: has a zero byte"),
    ],
)
def test_broken_files_are_refused_by_line(load_file, content, message):
    with pytest.raises(Refused, match=f"txn.csv{message}"):
        load_file(content, COLUMNS)


def test_a_file_cut_inside_any_row_is_refused(load_file):
    content = CLEAN.encode()
    for end in range(len(HEADER) + 1, len(content)):
        if b"\n" not in content[end - 1 : end + 1]:
            with pytest.raises(Refused):
                load_file(content[:end], COLUMNS)


def test_a_file_with_a_trailer_is_refused_wherever_it_is_cut(load_file):
    content = (CLEAN + "END OF FILE\n").encode()
    for end in range(len(HEADER), len(content)):
        with pytest.raises(Refused):
            load_file(content[:end], COLUMNS, trailer_rows=1)


def test_trailer_pattern_tells_a_trailer_that_reads_as_a_row(load_file):
    content = CLEAN + "999,TRAILER,2026-01-15,3,0\n"
    assert load_file(content, COLUMNS, trailer_rows=1, trailer_pattern="999,TRAILER") == ROWS
    with pytest.raises(Refused, match=r"line 5: .*reads as a row.*set trailer_pattern"):
        load_file(content, COLUMNS, trailer_rows=1)
    with pytest.raises(Refused, match=r"line 4: .*does not match trailer_pattern"):
        load_file(CLEAN, COLUMNS, trailer_rows=1, trailer_pattern="999,TRAILER")


def test_a_sparse_row_is_not_taken_for_a_missing_trailer(load_file):
    with pytest.raises(Refused, match=r"line 5: .*reads as a row"):
        load_file(CLEAN + "4,,,,\n", COLUMNS, trailer_rows=1)


def test_a_row_that_looks_like_a_total_can_be_declared_a_row(load_file):
    assert load_file("shop,memo\nTotal,\n", {"shop": "text"}, trailer_rows=0) == [("Total",)]


def test_gzip(load_file, load):
    content = gzip.compress(saved(reversed).rstrip().encode())
    assert load_file(content, COLUMNS, "txn.csv.gz") == ROWS
    checksum = hashlib.sha256(content).hexdigest()
    assert load.inputs == [{"name": "txn.csv.gz", "sha256": checksum, "bytes": len(content), "rows": 3}]
    for broken in (content[:-1], content[:-20], content[:-8] + bytes(8), CLEAN):
        with pytest.raises(Refused, match=r"txn\.csv\.gz is cut off or is not gzip"):
            load_file(broken, COLUMNS, "txn.csv.gz")


def test_renamed_and_optional_columns(load_file):
    columns = {"amount": {"type": "int", "from": "Số tiền"}, "fee": {"type": "int", "optional": True}}
    assert load_file("SỐ TIỀN;x\n5;\n;y\n", columns) == [("5", None), (None, None)]


def test_padding_can_be_kept(load_file):
    assert load_file("a,n\n x , 1 \n", {"a": "text", "n": "int"}, trim=False) == [(" x ", "1")]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("cell", "value"),
    [
        ("e\u0302\u0303", "e\u0302\u0303"),
        ('"a\r\nb\rc\n\r\r\n"', "a\r\nb\rc\n\r\r\n"),
        ('""', ""),
        ('""""', '"'),
        (" \t\xa0", " \t\xa0"),
        ('"\r\n"', "\r\n"),
        ("\x1a", "\x1a"),
        ('="007"', '="007"'),
        ("1.2E+11", "1.2E+11"),
    ],
)
def test_without_trim_text_is_taken_as_it_stands(load_file, cell, value, line_end):
    def lines(*texts):
        return "".join(text + line_end for text in texts)

    assert load_file(lines("a", cell, "", cell), {"a": "text"}, trim=False) == [(value,)] * 2
    columns = {"a": "text", "b": "text", "n": "int"}
    row, stored = f'{cell},,""', (value, None, None)
    assert load_file(lines("a,b,n", row), columns, trim=False) == [stored]
    # A stray quote sends the block to the other parser.
    assert load_file(lines("a,b,n", f'5" x,{cell},1', " ", row), columns, trim=False) == [('5" x', value, "1"), stored]


def test_without_trim_the_end_of_a_file_is_still_checked(load_file):
    columns = {"a": "text", "b": "text"}
    assert load_file("a,b\nx,y\n\x1a", columns, trim=False) == [("x", "y")]
    assert load_file("a,b\nx,y\x1a", columns, trim=False, final_newline="optional") == [("x", "y\x1a")]
    with pytest.raises(Refused, match=r"line 3: .*has no line end"):
        load_file("a,b\nx,y\n , ", columns, trim=False)
    with pytest.raises(Refused, match="looks like a total"):
        load_file(unicodedata.normalize("NFD", "a,b\nx,y\nTổng cộng,\n"), columns, trim=False)


def test_a_line_past_the_limit_is_refused(load_file):
    with pytest.raises(Refused, match="line 2: is longer than the limit of 8 MB"):
        load_file("a\n" + "x" * (10 << 20), {"a": "text"})


@pytest.mark.parametrize("seed", range(20))
def test_any_text_survives_any_block_boundary_and_faults_keep_their_line(load_file, small_blocks, seed):
    rng = random.Random(seed)
    pieces = ["a", "ễ", ",", ";", '"', "\\", "\\N", "\\.", "\t", " ", "\u2028", "\ufeff", *["\n"] * (seed % 3)]
    rows = [("".join(rng.choices(pieces, k=rng.randrange(6))) or None, str(number)) for number in range(80)]
    out = io.StringIO()
    csv.writer(out, delimiter=rng.choice(",;\t"), lineterminator="\n").writerows([("memo", "n"), *rows])
    content, columns = out.getvalue(), {"memo": "text", "n": "int"}
    for line_end, encoding in (("\n", "utf-8"), ("\r\n", "utf-8"), ("\r", "utf-16")):
        loaded = load_file(content.replace("\n", line_end).encode(encoding), columns, trim=False, encoding=encoding)
        assert loaded == [(memo and memo.replace("\n", line_end), number) for memo, number in rows]
    bad = rng.randrange(10, 80)
    line = 2 + bad + sum((memo or "").count("\n") for memo, _ in rows[:bad])
    for value in ("x", "99999999999"):  # the first is refused here, the second by PostgreSQL
        with pytest.raises(Refused, match=f"line {line}, column n"):
            load_file(content.replace(f"{bad}\n", f"{value}\n").replace("\n", "\r\n"), columns, trim=False)
