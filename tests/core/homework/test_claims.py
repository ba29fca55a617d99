"""What a hand table claims without a number, what it leaves undone, and other ways to be right."""

import pytest

from perceptron_lab.core.experiment.points import Points
from tests.core.homework.test_check import by_hand, check, check_text, updates
from tests.make import XOR, points


@pytest.mark.parametrize(
    "text",
    [
        "step,x1,x2,target,z,output,w1,w2,b\n1,0,0,0,,,,,\n2,0,1,0,-,-,-,-,-\n",
        "step,point,x1\n1,1,0\n2,2,0\n",
        "step,w1,w2,b\n0,0,0,0\n1,,,\n2,,,\n",
    ],
)
def test_a_table_with_no_answers_is_not_right(text):
    finding = check_text(text)
    assert not finding.ok
    assert "no answers" in finding.explanation


@pytest.mark.parametrize("done", range(1, 25))
def test_a_table_that_stops_early_is_told_what_is_left(done):
    table = by_hand()
    given = [{name: row[name] for name in ("step", "x1")} for row in table[done:]]
    finding = check(table[:done] + given, "step x1 z w1 w2 b")
    assert (finding.ok, finding.step) == (True, done)
    assert (finding.steps_left, finding.updates_left) == (24 - done, len(updates(table[done:])))
    assert ("stops early" in finding.explanation) == (done < 24)


def test_a_table_of_every_update_is_complete():
    assert check(updates(by_hand()), "step w1 w2 b").steps_left == 0
    assert check(updates(by_hand())[:-2], "step w1 w2 b").updates_left == 2


def test_empty_cells_are_counted_and_a_cycle_is_named():
    finding = check_text("step,z,b\n1,0,\n2,-1,0\n", XOR)
    assert "1 empty cell" in finding.explanation
    assert "repeats itself" in finding.explanation


@pytest.mark.parametrize("word", ["no change", "Same", '"', "unchanged"])
@pytest.mark.parametrize("claimed", range(1, 12))
def test_no_change_is_right_exactly_where_nothing_changed(word, claimed):
    table = by_hand()[:12]
    rows = [[row["step"], row["w1"], row["w2"], row["b"]] for row in table]
    rows[claimed][1:] = [word.replace('"', '""""')] * 3
    finding = check_text("step,w1,w2,b\n" + "".join(",".join(map(str, r)) + "\n" for r in rows))
    assert finding.ok == (table[claimed]["error"] == 0)
    assert finding.row == (None if finding.ok else claimed + 1)


@pytest.mark.parametrize(
    ("text", "row"),
    [
        ("step,w1,w2,b\n1,no change,,\n2,0,0,-1\n", 1),
        ("w1,w2,b\nno change,no change,no change\n0,0,-1\n0,0,-1\n", 1),
        ("step,Δw1,Δb\n1,0,-1\n2,no change,no change\n3,same,same\n4,no change,1\n", 4),
        ("step,epoch,z\n1,1,0\n2,same,-1\n3,same,same\n4,same,same\n5,same,0\n", 5),
    ],
)
def test_a_false_claim_is_a_slip_in_any_column(text, row):
    assert check_text(text).row == row


def test_output_0_is_right_at_a_tie_and_only_there():
    data = points((1, 1, 1), (1, 0, 0), (0, 1, 0), (0, 0, 0))
    book = {"tie": "mistake", "targets": "plus-minus-single"}
    assert check_text("net,y,error,w1\n0,0,1,1\n2,1,-2,0\n", data, **book).ok
    assert check_text("net,y,w1\n0,0,1\n2,0,0\n", data, **book).row == 2


@pytest.mark.parametrize("notation", ["b", "theta"])
@pytest.mark.parametrize("heading", ["w0", "theta"])
def test_a_constant_input_of_minus_one_goes_with_the_threshold(notation, heading):
    def table(sign):
        rows = (f"-1,{row['w1']},{sign * row['b']}\n" for row in by_hand())
        return f"x0,w1,{heading}\n" + "".join(rows)

    assert check_text(table(-1), notation=notation).ok
    assert not check_text(table(1), notation=notation).ok


def test_no_change_may_stand_alone_where_spaces_divide_the_columns():
    assert check_text("step w1 w2 b\n1 0 0 -1\n2 no change\n3 No change\n4 1 1 0\n").ok
    assert check_text("step w1 w2 b\n1 0 0 -1\n2 0 0 -1\n3 0 0 -1\n4 no change\n").row == 4


def test_the_working_of_a_slip_names_the_point_by_its_place_in_the_list():
    data = Points.of([(9, 9), (0, 0), (8, 8), (2, 3)], [1, 0, -1, 1], [True, False, False, False])
    finding = check_text("step,z\n1,0\n2,7", data)
    assert "Step 2 (epoch 1) shows point 4, (2, 3)." in finding.explanation
