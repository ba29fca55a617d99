"""A text's encoding is detected unless it is given."""

import pytest

from perceptron_lab.files.tables.limits import Refusal
from tests.files.tables.formats.writers import sheet_of


def test_units_in_a_windows_header_are_read(tmp_path):
    text = "temp (°C);size (µm);label\n1,0;0,5;no\n2,1;3,5;yes\n"
    sheet = sheet_of(tmp_path, text.encode("cp1252"))
    assert sheet.data.decode() == text.encode("cp1252").decode(sheet.encoding) == text


@pytest.mark.parametrize("encoding", ["cp1252", "mac-roman", "cp850", "UTF-16-BE"])
def test_a_given_encoding_is_used(encoding, tmp_path):
    text = "año,£,label\n1,2,0\n"
    sheet = sheet_of(tmp_path, text.encode(encoding), encoding=encoding)
    assert (sheet.data.decode(), sheet.encoding) == (text, encoding)


@pytest.mark.parametrize(
    "encoding", ["klingon", "", "\0", "zlib", "rot13", "punycode", "undefined"]
)
def test_what_is_no_encoding_of_text_is_refused(encoding, tmp_path):
    with pytest.raises(Refusal, match="not an encoding of text"):
        sheet_of(tmp_path, b"1,2,0\n", encoding=encoding)


def test_a_wrong_encoding_is_refused(tmp_path):
    with pytest.raises(Refusal, match="not utf-8 text"):
        sheet_of(tmp_path, "1,2,café\n".encode("cp1252"), encoding="utf-8")


def test_asking_a_text_for_a_sheet_gets_a_note(tmp_path):
    assert "no sheets" in sheet_of(tmp_path, b"1,2,0\n", page="OR").notes[0]
