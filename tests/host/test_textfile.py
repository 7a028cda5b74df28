import codecs

import pytest

from tapref.textfile import TextError, read_text

TEXT = "Étoile du shérif\n\ncœur €\n"


def read(tmp_path, data, limit=1000, **options):
    (tmp_path / "file").write_bytes(data)
    return read_text(tmp_path / "file", limit, **options)


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_every_usual_encoding_and_line_end_reads_alike(tmp_path, encoding, end):
    text = TEXT.replace("\n\n", "\n \n")
    assert read(tmp_path, text.replace("\n", end).encode(encoding)) == text


@pytest.mark.parametrize(
    ("data", "line"),
    [
        (b"one\r\ntwo\r\n\x00\x01", 3),
        (codecs.BOM_UTF8 + b"one\n\xff", 2),
        (b"a\n\x81\xff", 2),
        (b"PK\x03\x04", 1),
    ],
)
def test_what_is_not_text_is_refused_at_its_line(tmp_path, data, line):
    with pytest.raises(TextError, match=f"file:{line}: this is not text"):
        read(tmp_path, data)


def test_a_legacy_encoding_can_be_refused(tmp_path):
    with pytest.raises(TextError, match="UTF-8"):
        read(tmp_path, TEXT.encode("cp1252"), legacy=False)


def test_the_limit_is_stated_and_exact(tmp_path):
    assert read(tmp_path, b"x" * 1000) == "x" * 1000
    with pytest.raises(TextError, match="limit of 1,000 bytes"):
        read(tmp_path, b"x" * 1001)


@pytest.mark.parametrize("name", ["absent", "."])
def test_a_file_that_cannot_be_opened_fails_at_line_one(tmp_path, name):
    with pytest.raises(TextError, match=":1: the file cannot be opened"):
        read_text(tmp_path / name, 1000)
