"""The table of steps, as arrays and in each format."""

import re
from fractions import Fraction

import pytest

from perceptron_lab.core.analysis.step_table import step_columns, step_values
from perceptron_lab.core.cancelling import Cancelled
from perceptron_lab.core.experiment.points import Points
from perceptron_lab.core.training.training import train
from perceptron_lab.files import step_table
from perceptron_lab.files.step_table import FORMATS, LATEX_PAGE_ROWS, table_chunks
from tests import oracle
from tests.make import AND, CORNERS, XOR, points, settings

THREE = Points.of(CORNERS, [0, 1, 1, 2], classes=("a", "b", "c"))


def text(run, format="csv", **options):
    return "".join(table_chunks(run, format, **options))


def rows(run, **options):
    return [line.split(",") for line in text(run, **options).splitlines()]


def test_the_numbers_are_those_on_paper():
    header, *body = rows(train(AND, settings(rate="0.1", start="0.2,-0.3,0.1")))
    assert ",".join(header) == "step,epoch,point,x1,x2,target,z,output,error,w1,w2,b"
    steps = oracle.perceptron(CORNERS, [0, 0, 0, 1], ["0.2", "-0.3", "0.1"], "0.1")
    for at, (row, (z, output, weights)) in enumerate(zip(body, steps, strict=True)):
        target = int(at % 4 == 3)
        counters = [at + 1, at // 4 + 1, at % 4 + 1]
        wanted = [*counters, *CORNERS[at % 4], target, z, output, target - output, *weights]
        assert list(map(Fraction, row)) == wanted
        assert not any(cell == "-0" or cell.endswith(".0") for cell in row)


def test_the_delta_rule_leaves_no_floating_point_residue():
    line = points((1, 0, 0), (1, 0, 0))
    run = train(line, settings(rule="delta", task="fit", rate="0.1", start="0.1,0.2", epochs="1"))
    assert [row[-5:] for row in rows(run)[1:]] == [
        ["0.3", "0.3", "-0.3", "0.07", "0.17"],
        ["0.24", "0.24", "-0.24", "0.046", "0.146"],
    ]
    cancelling = settings(rule="delta", task="fit", start="0.1,0.2,-0.3", epochs="1")
    assert rows(train(points((1, 1, 0, 0)), cancelling))[1][6:9] == ["0", "0", "0"]


def test_the_notation_and_targets_follow_the_settings():
    header, first, *_ = rows(train(AND, settings(notation="theta", targets="plus-minus")))
    assert header[-1] == "theta"
    assert first[5:] == ["-1", "0", "1", "-2", "0", "0", "2"]


def test_extra_inputs_carry_on_the_numbering():
    run = train(XOR, settings(features="product"))
    values = dict(
        zip(
            step_columns(run.problem.data),
            step_values(run.problem, run.replay(2, 4).rows(0)),
            strict=True,
        )
    )
    assert values["x3"].tolist() == [0, 1]
    assert values["step"].tolist() == [3, 4]
    assert "w3" in values


def test_several_units_each_have_a_row_unless_one_is_chosen():
    run = train(THREE, settings())
    every = rows(run)
    assert [row[3] for row in every[:5]] == ["unit", "1", "2", "3", "1"]
    assert rows(run, unit=1)[1:] == [row[:3] + row[4:] for row in every if row[3] == "2"]


def test_a_part_of_the_run_can_be_listed():
    run = train(AND, settings())
    whole = rows(run)
    assert rows(run, first=5, last=7) == [whole[0], *whole[6:8]]
    assert rows(run, last=0) == whole[:1]
    assert rows(run, last=10**9) == whole


def test_markdown_holds_the_same_cells():
    run = train(AND, settings(rate="0.1"))
    header, rule, *body = text(run, "markdown").splitlines()
    assert [line[2:-2].split(" | ") for line in (header, *body)] == rows(run)
    assert rule == "|" + " ---: |" * 12


def test_latex_is_set_a_page_at_a_time_with_no_text_of_the_users():
    named = Points.of(CORNERS, [0, 1, 1, 0], names=("50%", r"\input{a}"), classes=("$", "&"))
    latex = text(train(named, settings(rate="1e-7", epochs="25")), "latex")
    pages = re.findall(r"\\begin\{tabular\}\{r{12}\}\n(.*?)\\end\{tabular\}\n", latex, re.S)
    assert [page.count(r"\\") - 1 for page in pages] == [LATEX_PAGE_ROWS, LATEX_PAGE_ROWS, 20]
    assert r"$-1\times10^{-7}$" in latex
    assert "%" not in latex
    assert "input" not in latex


@pytest.mark.parametrize(
    ("value", "plain", "latex"),
    [
        (-1.5e-5, "-0.000015", "-0.000015"),
        (9.9e-6, "9.9e-6", r"9.9\times10^{-6}"),
        (1.2e-10, "1.2e-10", r"1.2\times10^{-10}"),
        (1e15, "1000000000000000", "1000000000000000"),
        (1.5e16, "1.5e+16", r"1.5\times10^{16}"),
    ],
)
def test_very_small_and_very_large_numbers(value, plain, latex):
    run = train(points((value, 0, 0), (1, 1, 1)), settings(epochs="1"))
    assert rows(run)[1][3] == plain
    assert f"$1$ & $1$ & $1$ & ${latex}$ & " in text(run, "latex")


@pytest.mark.parametrize("format", FORMATS)
def test_the_text_does_not_depend_on_the_size_of_a_chunk(format, monkeypatch):
    run = train(THREE, settings(epochs="20", order="shuffled"))
    whole = text(run, format)
    monkeypatch.setattr(step_table, "_CHUNK_CELLS", 300)
    chunks = list(table_chunks(run, format))
    assert len(chunks) > 10
    assert "".join(chunks) == whole


def test_progress_is_reported_and_can_cancel():
    def cancel(_share):
        raise Cancelled

    run, shares = train(AND, settings()), []
    text(run, progress=shares.append)
    assert shares == [0, 1]
    with pytest.raises(Cancelled):
        text(run, progress=cancel)
