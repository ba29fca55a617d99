"""Choosing columns and classes, and accounting for the rows that give no point."""

import pytest

from perceptron_lab.files.errors import FileError
from perceptron_lab.files.tables import Choice, Imported, choose, extract, guess, read_text

WIDE = "id,a,b,c,kind\n1,5,2,7,ant\n2,3,9,1,bee\n3,8,4,6,cat\n4,1,1,2,bee\n"
CURVE = "x,y\n" + "".join(f"{n * n},{n / 7}\n" for n in range(9))


def load(text: str, classes: str | None = None, values: bool = False) -> Imported:
    table = read_text(text)
    return extract(table, choose(table, None, None, classes, values))


@pytest.mark.parametrize("header", ["", "x1,x2,target\n", "p,q,r\n"])
@pytest.mark.parametrize(
    "rows",
    ["0,0,0 0,1,0 1,0,0 1,1,1", "1,0,0 3,0,1", "1,0,0 2,0,1 3,0,1", "2,5,1", "0,1,2 1,1,1 0,0,0"],
)
def test_a_tiny_table_keeps_both_inputs(header: str, rows: str) -> None:
    table = read_text(header + rows.replace(" ", "\n"))
    assert guess(table) == (Choice((0, 1), 2), True)
    assert len(table) == len(rows.split())


def test_a_column_headed_as_an_index_is_no_input() -> None:
    assert guess(read_text("ID,x,label\n1,5,0\n2,3,1")) == (Choice((1,), 2), True)


def test_more_than_two_inputs_is_a_question_that_lists_the_columns() -> None:
    table = read_text(WIDE)
    assert guess(table) == (Choice((1, 2), 4), False)
    with pytest.raises(FileError, match=r"(?s)--inputs 2,3 --target 5.*4  c \(numbers\).*5  kind"):
        choose(table, None, None, None)


@pytest.mark.parametrize("remark", ["", "redo"])
def test_a_column_of_remarks_is_not_silently_taken_for_the_label(remark: str) -> None:
    table = read_text(f"a,b,kind,remarks\n1,5,ant,checked\n7,2,bee,\n3,3,ant,{remark}\n")
    assert guess(table) == (Choice((0, 1), 2), False)


def test_an_input_spoilt_by_units_is_a_question() -> None:
    with pytest.raises(FileError, match="text, such as “5 kg”"):
        load("a,b,label\n4,5 kg,0\n7,2 kg,1\n")


def test_columns_are_chosen_by_name_or_number() -> None:
    assert choose(read_text(WIDE), " C, 2", "KIND", "Cat,ant") == Choice((3, 1), 4, ("cat", "ant"))


@pytest.mark.parametrize(
    ("inputs", "target", "classes", "cause"),
    [
        ("a,z", None, None, "no column “z” for --inputs"),
        ("", None, None, "no column “” for --inputs"),
        ("a,b", "0", None, "no column “0” for --target"),
        ("a,b", "b", None, "in both"),
        ("a,b", None, "ant,dog", "no label “dog”.*“ant”, “bee”, “cat”"),
        ("a,b", None, "ant,ANT", "different labels"),
    ],
)
def test_a_wrong_option_is_explained(
    inputs: str, target: str | None, classes: str | None, cause: str
) -> None:
    with pytest.raises(FileError, match=cause):
        choose(read_text(WIDE), inputs, target, classes)


def test_other_classes_are_left_out_but_not_skipped() -> None:
    imported = load("1,2,a\n3,4,b\n5,7,c\n7,8,\n", classes="c,a")
    assert (imported.points.classes, imported.points.labels.tolist()) == (("c", "a"), [1, 0])
    assert imported.notes() == [
        "Skipped 1 row: line 4 (label is missing).",
        "Left out 1 row of other classes.",
    ]


@pytest.mark.parametrize(
    ("label", "classes", "index"),
    [
        ("1", ("0", "1"), 1),
        ("0", ("0", "1"), 0),
        ("-1", ("-1", "1"), 0),
        ("Yes", ("no", "Yes"), 1),
        ("cat", ("cat", "other"), 0),
        ("?", ("0", "1"), -1),
    ],
)
def test_a_lone_class_keeps_its_side(label: str, classes: tuple[str, str], index: int) -> None:
    points = load(f"1,1,{label}\n2,3,{label}").points
    assert (points.classes, points.labels.tolist()) == (classes, [index, index])


def test_many_different_numbers_are_values_to_fit() -> None:
    assert guess(read_text(CURVE)) == (Choice((0,), 1, None, True), True)
    imported = load(CURVE, values=True)
    assert (imported.values, imported.points.names) == (True, ("x", "y"))
    assert imported.points.coordinates[2].tolist() == [4, 2 / 7]
    assert not imported.points.labels.any()
    with pytest.raises(FileError, match="--rule delta"):
        load(CURVE)


def test_the_delta_rules_take_numbers_as_they_stand_unless_they_are_classes() -> None:
    assert load("1,2,-1\n3,4,1", values=True).values
    assert not load("1,2,-1\n3,4,1", "-1,1", values=True).values
    assert not load("1,2,0\n3,4,1", values=True).values
    assert not load("1,2,no\n3,4,yes", values=True).values


def test_too_many_words_need_a_choice_of_classes() -> None:
    text = "".join(f"{n * n},{n % 3},{word}\n" for n, word in enumerate("abcdefghijklmn"))
    assert guess(read_text(text)) == (Choice((0, 1), 2, ("a", "b")), False)
    with pytest.raises(FileError, match=r"14 different labels.*--classes"):
        load(text)


def test_every_bad_row_is_reported_with_its_line_and_reason() -> None:
    bad = ["NA,2,0", "1,two,1", "1,2", "1,2,0,9", "1e999,2,0", "#N/A,2,1", "1,2,", "a,b,label"]
    imported = load("a,b,label\n\n" + "\n".join(bad) + "\n1.5,2,0\n3,4,1" * 5)
    assert (len(imported.points), imported.points.classes) == (10, ("0", "1"))
    assert imported.skipped == (
        (3, "a is missing"),
        (4, "b is “two”, not a number"),
        (5, "it has 2 cells, not 3"),
        (6, "it has 4 cells, not 3"),
        (7, "a is beyond ±1e+100"),
        (8, "a is missing"),
        (9, "label is missing"),
        (10, "a is “a”, not a number"),
    )


@pytest.mark.parametrize("first", ["NA,NA,cat", "1,2,cat,dog", "x,2,cat", "1,2", "1 2 cat"])
def test_a_bad_first_row_is_not_taken_for_a_heading(first: str) -> None:
    imported = load(f"{first}\n1,5,cat\n3,4,dog\n7,2,cat\n")
    assert [row.line for row in imported.skipped] == [1]
    assert imported.points.names == ("x1", "x2")


def test_the_count_of_skipped_rows_is_never_capped() -> None:
    imported = load("1,2,0\n3,4,1\n5,,1\n1,2,0\n7,8\n" * 1_500)
    assert (imported.skipped_count, len(imported.skipped)) == (3_000, 1_000)
    assert imported.notes()[0].endswith("and 2,995 more.")


def test_a_doubtful_number_far_down_is_reported_and_not_guessed() -> None:
    imported = load("1\t2\t0\n3\t4\t1\n" * 150 + "1,234\t5\t1\n")
    assert imported.skipped == ((301, "x1 is “1,234”, which could be 1.234 or 1234"),)
