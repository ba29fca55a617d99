"""Making points of a reading, and accounting for the rows that give none."""

import pytest

from perceptron_lab.files.tables import Wishes, extract, read_table, readings

CURVE = "x,y\n" + "".join(f"{n * n},{n / 7}\n" for n in range(9))


def load(text, classes=None, values=False):
    wishes = Wishes(classes=classes and tuple(classes.split(",")), values=values)
    found = readings(read_table(text), wishes)
    assert not found.doubts
    return extract(found.found[0])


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


def test_many_different_numbers_are_values_to_fit():
    imported = load(CURVE, values=None)
    assert (imported.values, imported.points.names) == (True, ("x", "y"))
    assert imported.points.coordinates[2].tolist() == [4, 2 / 7]
    assert not imported.points.labels.any()


def test_a_class_that_is_left_alone_by_skipping_is_named():
    assert load("1,2,cat\n3,4,NA\n5,1,cat\n").notes()[1] == "Only the class “cat” is left."


def test_the_delta_rules_take_numbers_as_they_stand_unless_they_are_classes() -> None:
    assert load("1,2,-1\n3,4,1", values=True).values
    assert not load("1,2,-1\n3,4,1", "-1,1", values=True).values
    assert not load("1,2,0\n3,4,1", values=True).values
    assert not load("1,2,no\n3,4,yes", values=True).values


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
