import gzip
import io
import json
from pathlib import Path

import openpyxl
import pytest

from graphwords.errors import InputError
from graphwords.readers import limits


@pytest.mark.parametrize("depth", [limits.NESTING + 1, 100_000])
@pytest.mark.parametrize(("opening", "closing"), [("[", "]"), ('{"a":', "}")])
def test_deep_json_is_refused(read, depth, opening, closing):
    with pytest.raises(InputError, match="limit of 50 levels"):
        read('{"text": "a", "x": ' + opening * depth + "1" + closing * depth + "}", "in.json")


@pytest.mark.parametrize("role", ["id", "label"])
def test_a_key_too_long_to_index_is_refused(read, role):
    assert read(f"{role},text\n{'é' * 1000},a\n").read == 1
    with pytest.raises(InputError, match=f"row 3: the {role} is over the limit of 1,000"):
        read(f"{role},text\nx,a\n{'x' * 1001},a\n")


def test_too_many_columns_are_refused(read):
    names = ["text", *map(str, range(limits.COLUMNS))]
    for content, name in ((",".join(names), "in.csv"), (json.dumps(dict.fromkeys(names, "a")), "in.json")):
        with pytest.raises(InputError, match="limit of 5,000 columns"):
            read(content, name)


@pytest.mark.parametrize("limit", ["FILE_BYTES", "LINE_CHARACTERS", "CELL_CHARACTERS"])
@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_sizes_are_limited_after_unpacking(read, monkeypatch, limit, pack):
    monkeypatch.setattr(limits, limit, 2000)
    with pytest.raises(InputError, match="limit of 2,000"):
        read(pack(b"id,text\n1," + b"a" * 3000))


def test_a_value_in_the_far_corner_of_a_sheet_is_refused(read):
    book = openpyxl.Workbook()
    book.active["A1"], book.active["ZZ1000000"] = "text", "stray"
    book.save(content := io.BytesIO())
    with pytest.raises(InputError, match="limit of 100,000,000 cells"):
        read(content.getvalue(), "in.xlsx")


def test_the_manual_states_every_limit():
    manual = (Path(__file__).parents[2] / "docs" / "input.md").read_text(encoding="utf-8")
    values = [value for name, value in vars(limits).items() if name.isupper()]
    assert [value for value in values if f"| {value:,} " not in manual] == []
