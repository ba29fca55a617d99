"""The `trace` command."""

import pytest

from perceptron_lab.cli.main import main


@pytest.fixture
def trace(tmp_path, capsys):
    def run(*options, labels="0001"):
        rows = (f"{at // 2},{at % 2},{label}\n" for at, label in enumerate(labels))
        (tmp_path / "gate.csv").write_text("x1,x2,label\n" + "".join(rows))
        status = main(["trace", str(tmp_path / "gate.csv"), "--start", "zero", *options])
        out, err = capsys.readouterr()
        return status, out.splitlines(), err

    return run


def test_it_writes_one_row_a_step(trace):
    status, lines, err = trace()
    assert (status, err, len(lines)) == (0, "", 25)
    assert lines[0] == "step,epoch,point,x1,x2,target,z,output,error,w1,w2,b"
    assert lines[-1] == "24,6,4,1,1,1,0,1,0,0.2,0.1,-0.3"


@pytest.mark.parametrize(("name", "opening"), [("markdown", "| step |"), ("LaTeX", r"\begin")])
def test_the_format_can_be_chosen(trace, name, opening):
    assert trace("--format", name)[1][0].startswith(opening)


def test_one_of_several_units_can_be_chosen(trace):
    assert ",unit," in trace(labels="abbc")[1][0]
    assert trace("--unit", "3", labels="abbc")[1][:25] == trace()[1]


@pytest.mark.parametrize(
    ("options", "cause"),
    [(["--unit", "2"], "no unit 2"), (["--unit", "0"], "no unit 0"), (["--rule", "band"], "hand")],
)
def test_bad_options_give_one_message(trace, options, cause):
    status, lines, err = trace(*options)
    assert (status, lines, err.count("\n")) == (2, [], 1)
    assert cause in err
