import io
import sys

import openpyxl
import pytest

from graphwords.readers import ReadOptions, read_documents


@pytest.fixture
def write(tmp_path):
    def write(content, name="in.csv"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture
def read(write):
    def read(content, name="in.csv", **options):
        return read_documents(write(content, name), ReadOptions(**options))

    return read


@pytest.fixture
def workbook():
    """The bytes of an .xlsx file that has a sheet for each keyword."""

    def workbook(**sheets):
        book = openpyxl.Workbook()
        book.remove(book.active)
        for name, rows in sheets.items():
            sheet = book.create_sheet(name)
            for row in rows:
                sheet.append(row)
        book.save(content := io.BytesIO())
        return content.getvalue()

    return workbook


@pytest.fixture
def stdin(monkeypatch):
    def stdin(content):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(content)))

    return stdin
