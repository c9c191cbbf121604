import subprocess
import sys

import pytest

from pytest_nlsense.decoding import DecodingError, decode_text
from pytest_nlsense.tasks.parser import read_document

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize(
    "text",
    [
        "a\n1",
        '[{"a":"hall"}]',
        "room,temp\nKüche,21 °C\n",
        "room,drink\nhall,café",  # the last byte could start a UTF-8 sequence
        "ID3,room\n1,Größe\n",  # starts like an MP3 file
        "a:\n\xa0\xa0\xa0\xa0b: 1 # ——————\n",
        "room,n\n" + "hall,1\n" * 50_000 + "Küche,2\n",
    ],
    ids=["tiny", "json", "short", "final accent", "magic number", "dashes", "late accent"],
)
def test_supported_encodings_round_trip(text, encoding):
    assert decode_text(text.encode(encoding)) == text


@pytest.mark.parametrize("first", ["utf-8", "utf-8-sig"])
def test_rows_appended_in_another_encoding_are_decoded(first):
    data = "room\nKüche\n".encode(first) + "Büro\n".encode("cp1252")
    assert decode_text(data) == "room\nKüche\nBüro\n"


@pytest.mark.parametrize(
    ("word", "encoding"),
    [
        ("Кухня", "cp1251"),
        ("Кухня", "koi8-r"),
        ("Κουζίνα", "cp1253"),
        ("キッチン", "shift_jis"),
        ("厨房", "gbk"),
        ("Küche", "mac_roman"),
        ("Küche", "cp850"),
    ],
)
def test_other_code_pages_are_refused_with_the_line(word, encoding):
    with pytest.raises(DecodingError, match="neither UTF-8 nor Windows-1252") as raised:
        decode_text(f"room\nhall\n{word}\n".encode(encoding))
    assert raised.value.line == 3


def test_a_task_file_in_another_code_page_opens_with_a_warning(tmp_path):
    (tmp_path / "t.yaml").write_bytes("nlsense: 1\n# Кухня\n".encode("cp1251"))
    with pytest.warns(UserWarning, match=r"t\.yaml:2: .* Save it as UTF-8"):
        assert read_document(tmp_path / "t.yaml") == {"nlsense": 1}


def test_chardet_is_imported_only_when_needed():
    script = (
        "import sys; from pytest_nlsense.decoding import decode_text\n"
        "for data in (b'caf\\xc3\\xa9', b'caf\\xe9s'):\n"
        "    decode_text(data); print('chardet' in sys.modules)"
    )
    printed = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert printed.split() == ["False", "True"]


def test_final_padding_is_not_taken_for_utf16():
    text = "n,drink\n1,café\n\0\0\0"
    assert decode_text(text.encode("cp1252")) == text


def test_one_stray_nul_is_not_taken_for_utf16():
    text = "a\0,room\n" + "1,hall\n" * 20
    assert decode_text(text.encode()) == text


@pytest.mark.parametrize("encoding", ["utf-32-le", "utf-32-be"])
def test_utf32_needs_no_byte_order_mark(encoding):
    assert decode_text("room,temp\nKüche,21\n".encode(encoding)) == "room,temp\nKüche,21\n"
