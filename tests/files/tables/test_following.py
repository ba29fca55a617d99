"""More rows are read as the first table was."""

from dataclasses import replace

import pytest

from perceptron_lab.files.errors import FileError
from perceptron_lab.files.tables import (
    Opening,
    Recipe,
    Wishes,
    extract,
    more_points,
    points_text,
    read_table,
    readings,
)


def opened(text, opening=None, **wishes):
    table = read_table(text.replace(" ", "\n"), opening=opening or Opening())
    imported = extract(reading := readings(table, Wishes(**wishes)).found[0])
    return imported.points, Recipe.of(reading, imported)


def rows(first, more, **wishes):
    new = more_points(more.replace(" ", "\n"), *opened(first, **wishes)).points
    names = [[*new.classes, "?"][label] for label in new.labels]
    return [(*x, name) for x, name in zip(new.coordinates.tolist(), names, strict=True)]


LAST, FIRST = "a,b,kind 1,2,no 3,4,yes", "no,1.5,2 yes,3,4.5"
INDEXED = "id,a,b,kind 1,1,2,no 2,3,4,yes"


@pytest.mark.parametrize(
    ("first", "more", "expected"),
    [
        (LAST, "5,6,YES", [(5, 6, "yes")]),
        (LAST, "5,0 1,1", [(5, 0, "?"), (1, 1, "?")]),
        (
            LAST,
            "5,0 7,8,no 1,1 2,2, 3,3,?",
            [(5, 0, "?"), (7, 8, "no"), *((k, k, "?") for k in (1, 2, 3))],
        ),
        (LAST, "kind,B,a no,6,5", [(5, 6, "no")]),
        (LAST, "b,a 6,5", [(5, 6, "?")]),
        (LAST, "a,b,answer 5,6,no", [(5, 6, "no")]),
        (LAST, "(5,6):no (7,8):yes", [(5, 6, "no"), (7, 8, "yes")]),
        (FIRST, "yes,0,1 no,1,0", [(0, 1, "yes"), (1, 0, "no")]),
        ("0,1.5,2.5 1,3.5,4.5 1,2.2,7.1", "1,0,0 0,1,1", [(0, 0, "1"), (1, 1, "0")]),
        (LAST, "id,p,q 7,4.5,1.5", [(4.5, 1.5, "?")]),
        (LAST, "1,4.5,1.5 2,1.5,4.5", [(4.5, 1.5, "?"), (1.5, 4.5, "?")]),
        (LAST, "B(kg),A[cm] 6,5", [(5, 6, "?")]),
        (LAST, "5,6,maybe", [(5, 6, "maybe")]),
        ("0,1.5,2.5 1,3.5,4.5 1,2.2,7.1", "4.5,1.5,0", [(4.5, 1.5, "0")]),
        (INDEXED, "4.5,1.5,no", [(4.5, 1.5, "no")]),
        ("x1,0,0,1,1 x2,0,1,0,1 y,0,0,0,1", "2,3,1 4,5,0", [(2, 3, "1"), (4, 5, "0")]),
        ("x1,0,0,1,1 x2,0,1,0,1 y,0,0,0,1", "2,3,1", [(2, 3, "1")]),
        (FIRST, "5,6", [(5, 6, "?")]),
        (INDEXED, "3,5,6,no", [(5, 6, "no")]),
        (INDEXED, "3,5,6", [(5, 6, "?")]),
        (INDEXED, "5,6", [(5, 6, "?")]),
        ("x,y 1,0 2,1", "5 7.5", [(5, "?"), (7.5, "?")]),
        ("p,q,r T,F,F T,T,T", "F,F,T", [(0, 0, "T")]),
        ("1,2,0 3,4,1", "5,6,-1 7,8,1", [(5, 6, "0"), (7, 8, "1")]),
        ("x1,0,0,1,1 x2,0,1,0,1 y,0,0,0,1", "x1,5,7 x2,6,8 y,1,0", [(5, 6, "1"), (7, 8, "0")]),
    ],
)
def test_rows_follow_the_first_table(first, more, expected):
    assert rows(first, more) == expected


def test_the_chosen_columns_classes_and_codes_carry_over():
    first = "a,sex,c,kind 1,f,9,ant 2,m,9,bee 3,m,9,cat"
    more = "4,m,9,cat 5,m,9,bee 6,m,9,ant"
    assert rows(first, more, inputs=(1, 0), classes=("cat", "ant")) == [
        (1, 4, "cat"),
        (1, 6, "ant"),
    ]
    assert rows("x,p,q,r 1,1,0,0 2,0,1,0 3,0,0,1", "7,0,0,1", targets=(1, 2, 3)) == [(7, "r")]


def test_a_row_with_no_value_to_fit_is_unlabelled():
    assert rows("1,2.5 2,3.5 4,7.5", "3,4.25 9", values=True) == [(3, 4.25, "0"), (9, 4.5, "?")]


def test_labels_find_their_classes_after_a_swap_or_a_renaming():
    points, recipe = opened(LAST)
    for classes, label in (("yes", "no"), 0), (("bad", "good"), 1):
        assert more_points("5,6,yes", replace(points, classes=classes), recipe).points.labels == [
            label
        ]


@pytest.mark.parametrize(
    "first", [LAST, FIRST, INDEXED, "1,2,+ 3,4,-", "a,set,b,y 1,test,2,0 3,train,4,1"]
)
def test_copied_points_paste_as_themselves(first):
    points, recipe = opened(first)
    assert more_points(points_text(points), points, recipe).points == points


@pytest.mark.parametrize(
    ("first", "more", "cause"),
    [
        (LAST, "1,2,3,4,no", "5 columns, and the points have 2 inputs"),
        (LAST, "a,c,kind 1,2,no", "no column “b”"),
        ("id,a,b,y 1,1,2,0 2,3,4,1", "3,5,1", "Put the columns' names"),
        (
            LAST,
            " ".join(f"1,2,{n / 7}" for n in range(20)),
            "measurements where its labels should be",
        ),
        (LAST, " ".join(f"1,2,{n}" for n in range(20)), "more than 12 different labels"),
    ],
)
def test_rows_that_do_not_follow_are_refused_with_the_cause(first, more, cause):
    with pytest.raises(FileError, match=cause):
        rows(first, more)
