"""What the readers are given: open files, paths, and records in any layout."""

import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import pens
from pens import Record, State, from_json, read_action, read_variant, to_data, to_json
from tests.helpers import bad_value, no_sets
from tests.saving.helpers import FORMAT_2

NAMES = ["Zoë 😀", 'B"o}']
SHORT = from_json(Record, (FORMAT_2 / "record.json").read_bytes())
LONG = Record(NAMES, pens.SPOONS, 1, [pens.Deal(), *[pens.Feint(0), pens.Feint(1)] * 600])
GRAB = '{"type": "grab"}'

READERS = {
    "state": (lambda source: from_json(State, source), to_json(no_sets()), no_sets()),
    "record": (lambda source: from_json(Record, source), to_json(SHORT), SHORT),
    "action": (lambda source: read_action(source, 1), GRAB, pens.Grab(1)),
    "toml": (read_variant, 'name = "Café"', pens.PENS.replace(name="Café")),
}
each_reader = pytest.mark.parametrize(("read", "text", "value"), READERS.values(), ids=READERS)


class Trickle(io.BytesIO):
    """A pipe that gives one byte at a time."""

    def read(self, size):
        return super().read(1)


class Endless:
    def __init__(self):
        self.asked = []

    def read(self, size):
        self.asked.append(size)
        return b" " * size


@each_reader
def test_each_reader_takes_an_open_file(read, text, value, tmp_path):
    path = tmp_path / "file"
    path.write_text(text, encoding="utf-8-sig")
    with path.open("rb") as binary, path.open(encoding="utf-8") as as_text:
        assert read(binary) == read(as_text) == value
        assert not binary.closed
    assert read(Trickle(text.encode("utf-16"))) == read(bytearray(text.encode())) == value


@each_reader
def test_a_path_or_a_files_name_is_answered_with_what_to_pass(read, text, value):
    path = FORMAT_2 / "state.json"
    for source in path, str(path), "game.json", "My rules.TOML", r"C:\games\save", "2024.json":
        with bad_value("read_bytes()"):
            read(source)


@each_reader
def test_a_file_that_cannot_be_read_says_why(read, text, value, tmp_path):
    path = tmp_path / "file"
    path.write_text(text, encoding="utf-16")
    with path.open(encoding="utf-8") as file, bad_value('Open it with "rb"'):
        read(file)
    with bad_value("cannot be read", "closed file"):
        read(file)
    with path.open("ab") as file, bad_value("cannot be read"):
        read(file)
    with bad_value("empty"):
        read(io.BytesIO())


def test_an_endless_file_is_read_a_little_at_a_time_and_only_up_to_the_limit():
    file = Endless()
    with bad_value("the limit is 4,194,304 bytes"):
        from_json(State, file)
    assert sum(file.asked) == 2**22 + 1
    assert max(file.asked) <= 2**16


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_long_record_reads_the_same_however_it_was_saved(encoding, newline):
    pretty = json.dumps(to_data(LONG), indent=2, ensure_ascii=False, sort_keys=True)
    assert from_json(Record, pretty.replace("\n", newline).encode(encoding)) == LONG


@given(st.permutations(list(to_data(SHORT).items())))
def test_a_records_keys_may_come_in_any_order(pairs):
    assert from_json(Record, json.dumps(dict(pairs))) == SHORT


def test_a_record_cut_off_anywhere_says_so():
    text = json.dumps(to_data(SHORT), indent=1)
    for end in range(1, len(text), 3):
        with bad_value("cut off"):
            from_json(Record, text[:end])


@given(st.data())
def test_a_damaged_record_is_judged_as_the_json_module_would_judge_it(data):
    text = json.dumps(to_data(SHORT), indent=data.draw(st.sampled_from([None, 1])))
    at = data.draw(st.sampled_from([at for at, letter in enumerate(text) if letter in '{}[],:"']))
    damaged = text[:at] + data.draw(st.text('{}[],:" 0', max_size=2)) + text[at + 1 :]
    try:
        expected = from_json(Record, json.loads(damaged))
    except ValueError:
        with bad_value():
            from_json(Record, damaged)
    else:
        assert from_json(Record, damaged) == expected


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize("stray", ["x", ",", "}"])
def test_a_fault_far_into_a_record_is_placed_by_line_and_column(indent, stray):
    text = json.dumps(to_data(LONG), indent=indent)
    at = text.rindex("{", 0, len(text) - 200)
    damaged = text[:at] + stray + text[at:]
    with pytest.raises(json.JSONDecodeError) as caught:
        json.loads(damaged)
    with bad_value("is broken", f"line {caught.value.lineno}, column {caught.value.colno}."):
        from_json(Record, damaged)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[]", "record must be an object, not []."),
        ("\nhello", "is broken (Expecting value) at line 2, column 1."),
        ("{}", "record lacks the key 'type'."),
        ('{"actions": [], "actions": []}', "the key 'actions' twice"),
        ('{"actions": [{"type": "deal", "type": "deal"}]}', "the key 'type' twice"),
        (json.dumps(to_data(SHORT) | {"actions": {}}), "record.actions must be a list, not {}."),
        (GRAB.replace("}", ', "seat": 0}'), "record.type must be 'record', not 'grab'."),
        ('{"actions": [' + "[" * 100_000, "nested too deeply"),
        ('{"type": "record", "format": 99, "actions": [{"type": "x"}]}', "a newer pens-game"),
        (to_json(no_sets()), "record.type must be 'record', not 'state'."),
        (to_json(SHORT) * 2, "is broken (Extra data)"),
        (to_json(SHORT).replace("}],", "},],"), "is broken"),
    ],
    ids=lambda value: value[:24],
)
def test_text_that_is_not_a_record_says_why(text, message):
    with bad_value(message):
        from_json(Record, text)
