"""The checker, against tables worked in exact fractions by the oracle."""

from fractions import Fraction

import pytest
from hypothesis import assume, given
from hypothesis import settings as examples
from hypothesis import strategies as st

from perceptron_lab.core.experiment.options import with_texts
from perceptron_lab.core.experiment.points import Points
from perceptron_lab.core.homework import check_table
from perceptron_lab.core.training.training import train
from perceptron_lab.files.worked_table import worked_from_text
from tests import oracle
from tests.make import AND, CORNERS, XOR, points, settings

ALL = "step epoch point x1 x2 target z output error w1 w2 b"
LOW = {"zero-one": 0, "plus-minus": -1, "plus-minus-single": -1}


def by_hand(labels=(0, 0, 0, 1), start=(0, 0, 0), rate=1, rows=CORNERS, **book):
    """One dictionary for each step, as a student of this book would write it."""
    targets, bias = book.get("targets", "zero-one"), book.get("bias", "learned")
    stride = Fraction(rate) * (2 if targets == "plus-minus" else 1)
    steps = oracle.perceptron(rows, labels, start, stride, book.get("tie", "one"), bias, epochs=9)
    before, table = [Fraction(value) for value in start], []
    before[-1] *= bias != "none"
    for at, (z, fired, after) in enumerate(steps):
        epoch, point = divmod(at, len(rows))
        target, output = (1 if value else LOW[targets] for value in (labels[point], fired))
        w1, w2, b = before if book.get("weights") == "before" else after
        b *= -1 if book.get("notation") == "theta" else 1
        numbers = (at + 1, epoch + 1, point + 1, *rows[point], target, z, output, target - output)
        table.append(dict(zip(ALL.split(), (*numbers, w1, w2, b), strict=True)) | {"theta": b})
        before = after
    return table


def updates(table, counted=False):
    chosen = [row for row in table if row["error"]]
    return [row | {"step": n} for n, row in enumerate(chosen, 1)] if counted else chosen


def check(table, columns=ALL, data=AND, **texts):
    lines = [
        ",".join(f"{float(row[name]):.12g}" if name in row else "-" for name in columns.split())
        for row in table
    ]
    text = "\n".join([columns.replace(" ", ","), *lines])
    return check_table(data, settings(**texts), worked_from_text(text))


def check_text(text, data=AND, unit=0, **texts):
    return check_table(data, settings(**texts), worked_from_text(text), unit)


@pytest.mark.parametrize("columns", [ALL, "w1 w2 b", "b step w2", "z", "epoch point output"])
@pytest.mark.parametrize("rows", [list, updates, lambda t: updates(t, True), lambda t: t[:5]])
def test_a_right_table_is_ok_with_any_columns_and_rows(columns, rows):
    finding = check(rows(by_hand()), columns)
    assert finding.ok
    assert (finding.row, finding.cell, finding.switch) == (None, None, {})


@pytest.mark.parametrize("rows", [list, updates, lambda table: updates(table, True)])
@pytest.mark.parametrize("counters", [{}, {"step": 0}, {"step": 0, "epoch": 1}])
def test_the_starting_weights_may_come_first(rows, counters):
    table = [counters | {"w1": 1, "w2": -1, "b": 2}, *rows(by_hand(start=(1, -1, 2)))]
    assert check(table, start="1,-1,2").ok
    table[0]["w2"] = 1
    finding = check(table, start="1,-1,2")
    assert (finding.row, finding.column, finding.step) == (1, "w2", 0)
    assert "starts from (w₁, w₂, b) = (1, −1, 2)" in finding.explanation


def test_a_table_may_list_the_weights_after_each_epoch():
    assert check(by_hand()[3::4], "epoch w1 w2 b").ok


def test_a_slip_comes_with_its_place_and_its_arithmetic():
    table = by_hand()
    table[3]["w2"] = 2
    finding = check(table)
    assert (finding.ok, finding.row, finding.column, finding.cell) == (False, 4, "w2", (3, 10))
    assert (finding.expected, finding.found, finding.step, finding.switch) == (1, 2, 4, {})
    assert "(0, 0, −1) + 1·(1, 1, 1) = (1, 1, 0)" in finding.explanation


def test_a_slip_that_is_carried_on_is_found_where_it_began():
    carried = by_hand(start=(1, 2, 0))
    table = by_hand()[:4] + [row | {"step": row["step"] + 4} for row in carried]
    table[3]["w2"] = 2
    for rows, row in ((table, 4), (updates(table, True), 2)):
        finding = check(rows, "step z error w1 w2 b")
        assert (finding.row, finding.column, finding.step) == (row, "w2", 4)


def test_a_table_may_go_on_past_convergence():
    table = by_hand()
    more = [row | {"step": row["step"] + 4, "epoch": row["epoch"] + 1} for row in table[-4:]]
    assert check(table + more).ok
    more[1]["z"] = 7
    finding = check(table + more)
    assert (finding.row, finding.step) == (len(table) + 2, len(table) - 2)


def test_a_table_may_go_on_past_a_proven_cycle():
    table, run = by_hand((0, 1, 1, 0)), train(XOR, settings())
    assert run.status == "cycling"
    assert len(table) > run.steps
    assert check(table, data=XOR).ok
    assert check(updates(table), data=XOR).ok
    table[-2]["w1"] = 5
    assert check(table, data=XOR).step == run.steps - 1


def test_an_update_too_many_is_a_slip():
    table = updates(by_hand(), True)
    finding = check([*table, table[-1] | {"step": len(table) + 1, "b": -4}], "step w1 w2 b")
    assert (finding.row, finding.column, finding.expected) == (len(table) + 1, "b", -3)
    assert "last update" in finding.explanation


@pytest.mark.parametrize("rows", [list, updates])
@pytest.mark.parametrize(
    ("book", "words"),
    [
        ({"tie": "zero"}, "tie (z = 0) outputs class 0"),
        ({"tie": "mistake"}, "always a mistake"),
        ({"notation": "theta"}, "threshold θ"),
        ({"bias": "fixed"}, "bias is fixed"),
        ({"bias": "none"}, "no bias"),
        ({"targets": "plus-minus"}, "double steps"),
        ({"targets": "plus-minus-single"}, "η·y·x"),
        ({"notation": "theta", "bias": "fixed"}, "bias is fixed"),
        ({"tie": "mistake", "targets": "plus-minus-single", "notation": "theta"}, "η·y·x"),
    ],
)
def test_another_convention_is_named_and_switching_to_it_passes(book, words, rows):
    table = rows(by_hand(start=(0, 0, -1), **book))
    finding = check(table, start="0,0,-1")
    assert not finding.ok
    assert finding.switch == book
    assert words in finding.explanation
    assert finding.expected != finding.found == table[finding.row - 1][finding.column]
    assert check(table, start="0,0,-1", **finding.switch).ok


@pytest.mark.parametrize(
    ("name", "theirs", "usual"),
    [
        ("tie", "zero", "one"),
        ("notation", "theta", "b"),
        ("bias", "fixed", "learned"),
        ("bias", "none", "learned"),
        ("targets", "plus-minus", "zero-one"),
    ],
)
def test_the_usual_convention_is_recognised_under_other_settings(name, theirs, usual):
    assert check(by_hand(), **{name: theirs}).switch == {name: usual}


def test_a_start_without_a_bias_gains_one_when_the_bias_is_switched_on():
    finding = check(by_hand(start=(1, 2, 0)), start="1,2", bias="none")
    assert finding.switch == {"bias": "learned", "start": "1, 2, 0"}


def test_double_steps_are_recognised_from_the_weights_alone():
    assert check(by_hand(targets="plus-minus"), "w1 w2 b").switch == {"targets": "plus-minus"}


def test_a_bias_that_stays_at_zero_is_absent_unless_it_has_a_column():
    table = by_hand(bias="none")
    assert check(table, "z w1 w2").switch == {"bias": "none"}
    assert check(table, "z w1 w2 b").switch == {"bias": "fixed"}


@pytest.mark.parametrize("book", [{}, {"tie": "zero"}])
def test_weights_before_the_step_are_a_convention_with_no_setting(book):
    finding = check(by_hand(weights="before", **book))
    assert not finding.ok
    assert finding.switch == book
    assert "listed before each step" in finding.conventions[0]
    assert finding.conventions[0] in finding.explanation


def test_a_sum_without_the_threshold_is_a_convention():
    table = [row | {"z": row["z"] + 1} for row in by_hand(start=(0, 0, -1), bias="fixed")]
    finding = check(table, "z output w1 w2", start="0,0,-1", bias="fixed")
    assert finding.conventions == (
        "the sum leaves out the bias, and is compared with the threshold",
    )


def test_a_heading_of_theta_does_not_hide_a_later_slip():
    table, columns = by_hand(notation="theta"), "step w1 w2 theta"
    assert check(table, columns).switch == {"notation": "theta"}
    table[9]["w1"] = 9
    finding = check(table, columns)
    assert (finding.row, finding.column, finding.switch) == (10, "w1", {})


def test_a_convention_that_explains_only_part_of_the_table_is_not_blamed():
    table = by_hand(tie="zero")
    table[-1]["w1"] = 9
    finding = check(table)
    assert (finding.row, finding.column) == (1, "output")
    assert (finding.switch, finding.conventions) == ({}, ())
    assert "whole table" not in finding.explanation
    assert finding.explanation.endswith("the first slip is in row 24, column w1.")


def test_old_and_new_weights_their_changes_and_the_constant_input_are_checked():
    head = "x0,x1,x2,old w0,Δw0,new w0,Δw1\n1,0,0,0,-1,-1,0\n1,0,1,-1,0,-1,0\n1,1,0,-1,0,-1,0\n"
    assert check_text(head + "1,1,1,-1,1,0,1").ok
    assert check_text(head + "1,1,1,-1,1,0,-1").column == "change in w1"


def test_one_weight_more_than_the_inputs_is_the_bias():
    assert check_text("x3,w1,w2,w3\n1,0,0,-1").ok


@pytest.mark.parametrize(
    ("text", "texts", "cause"),
    [
        ("step,w4\n1,0", {}, "only 2 inputs"),
        ("w3,b\n1,0", {}, "only 2 inputs"),
        ("unit,b\n2,0", {}, "no unit 2"),
        ("step,b\n1,0", {"rule": "band"}, "set by hand"),
    ],
)
def test_a_table_about_another_problem_is_not_checked(text, texts, cause):
    finding = check_text(text, **texts)
    assert not finding.ok
    assert not finding.checked
    assert cause in finding.explanation


def test_one_of_several_units_can_be_checked():
    three = Points.of(CORNERS, [0, 1, 1, 2], classes=("a", "b", "c"))
    text = "b\n" + "\n".join(str(row["b"]) for row in by_hand())
    assert check_text(text, three, unit=2).ok
    assert not check_text(text, three, unit=0).ok


def test_a_random_start_is_pointed_out_when_the_first_step_differs():
    assert "random" in check(by_hand(), start="random").explanation


MEALS = points((2, 5, 3, 850, 0), (4, 1, 1, 750, 0), (1, 1, 5, 700, 0))
CASHIER = {"rule": "delta", "task": "fit", "rate": "1/35", "start": "50,50,50", "bias": "none"}


@pytest.mark.parametrize("second", ["103.14,108.29,88.29", "103,108,88", "722/7,758/7,618/7"])
def test_the_delta_rule_is_checked_to_the_digits_written(second):
    text = f"t,ŷ,error,w1,w2,w3\n850,500,350,70,100,80\n750,460,290,{second}"
    assert check_text(text, MEALS, **CASHIER).ok
    finding = check_text(text.replace("460", "461"), MEALS, **CASHIER)
    assert (finding.row, finding.column, finding.expected) == (2, "output", 460)
    assert "ŷ = 70·4 + 100·1 + 80·1 = 460" in finding.explanation


def test_a_near_miss_is_put_down_to_rounding():
    finding = check_text("w1\n70\n103.15", MEALS, **CASHIER)
    assert not finding.ok
    assert "rounded values" in finding.explanation


def test_the_batch_rule_takes_a_row_a_step_or_a_row_an_epoch():
    line = points((1, 2, 0), (2, 3, 0))
    batch = {"rule": "batch-delta", "task": "fit", "rate": "0.1"}
    assert check_text("w,b\n0,0\n0.8,0.5\n0.8,0.5\n1.05,0.66", line, **batch).ok
    assert check_text("epoch,w,b\n1,0.8,0.5\n2,1.05,0.66", line, **batch).ok
    assert check_text("epoch,w,b\n1,0.8,0\n2,1.2,0", line, **batch).switch == {"bias": "fixed"}


def test_a_table_longer_than_a_diverging_run_is_a_plain_slip():
    finding = check_text("w1\n" + "1\n" * 500, MEALS, **CASHIER | {"rate": "1000"})
    assert (finding.row, finding.found) == (1, 1)


tenths = st.integers(-10, 10).map(lambda value: Fraction(value, 10))


@examples(max_examples=60)
@given(
    st.lists(st.tuples(tenths, tenths, st.integers(0, 1)), min_size=2, max_size=5),
    st.tuples(tenths, tenths, tenths),
    st.sampled_from(["1", "0.1", "0.25"]),
    st.fixed_dictionaries(
        {
            "tie": st.sampled_from(["one", "zero", "mistake"]),
            "bias": st.sampled_from(["learned", "fixed", "none"]),
            "targets": st.sampled_from(list(LOW)),
            "notation": st.sampled_from(["b", "theta"]),
        }
    ),
    st.sampled_from([list, updates, lambda table: updates(table, True)]),
    st.data(),
)
def test_a_planted_slip_is_found_at_its_cell(rows, start, rate, book, layout, data):
    table = layout(
        by_hand([row[2] for row in rows], start, rate, [row[:2] for row in rows], **book)
    )
    assume(len(table) > 1)
    plane = points(*((float(x1), float(x2), label) for x1, x2, label in rows))
    texts = book | {"start": ",".join(map(str, start)), "rate": rate}
    assert check(table, data=plane, **texts).ok
    row = data.draw(st.integers(0, len(table) - 1))
    column = data.draw(st.sampled_from(ALL.split()))
    right = table[row][column]
    table[row][column] += data.draw(st.sampled_from([-2, -1, 1, Fraction(1, 10), Fraction(-3, 10)]))
    finding = check(table, data=plane, **texts)
    assert (finding.row, finding.column) == (row + 1, column)
    assert finding.expected == pytest.approx(float(right))
    assert finding.step <= train(plane, with_texts(settings(), texts)).steps
