"""Which column of the step table each heading stands for."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from ..experiment.names import elided

COUNTERS = ("step", "epoch", "point", "unit")
# A column of remarks or of the rate, which is named in the explanation as not checked.
NOTE = "note"
# Written before a weight's name: its value before the step, and its change in the step.
OLD, CHANGE = "old ", "change in "

_SPELLINGS = {
    "step": "step steps stepno stepnumber update updateno k n no #",
    "epoch": "epoch epochs epochno pass",
    "point": "point pointno pattern sample example case p i",
    "unit": "unit neuron",
    "target": "target targetoutput d desired desiredoutput expected expectedoutput label class "
    "yd ytrue",
    "z": "z net netinput sum weightedsum s v u yin σ wx wx+b",
    "output": "output out o actual actualoutput prediction predicted pred ŷ yhat haty ypred",
    "error": "error err e δ delta t-y t-o d-y d-o y-ŷ t-ŷ target-output",
    "b": "b bias w0 wb",
    "theta": "theta θ threshold",
    NOTE: "note notes comment comments remark remarks η eta rate learningrate α alpha "
    "correct correct? mistake mistake? update? right? wrong? ok ok?",
}
_MEANINGS = {word: (name,) for name, words in _SPELLINGS.items() for word in words.split()} | {
    # The first meaning holds unless another heading has taken it.
    "y": ("output", "target"),
    "t": ("target", "step"),
    "activation": ("z", "output"),
    "a": ("output", "z"),
    "x": ("x1",),
    "w": ("w1",),
    "iteration": ("step", "epoch"),
    "iter": ("step", "epoch"),
}
# Books use these for either meaning, so only another heading can settle it.
_EITHER = ("iteration", "iter")
_TIMES = (
    (OLD, re.compile(r"(?:old|initial)(.+)|(.+?)(?:old|before)")),
    ("", re.compile(r"(?:new|final)(.+)|(.+?)(?:new|after|')")),
    (CHANGE, re.compile(r"(?:δ|delta|changein|d)(.+)")),
)
_MARKS = str.maketrans("−–′’∆", "--''δ", " _{}()[]$*`\\.:·\u200b\ufeff")
_ADDED = str.maketrans("", "", " _“”′\\")


@lru_cache(maxsize=4096)
def _folded(heading: str) -> str:
    return "".join(unicodedata.normalize("NFKC", heading).casefold().split()).translate(_MARKS)


def weight_of(column: str) -> str | None:
    """The weight that a column is about: w1, …, b or theta. None for any other column."""
    name = column.removeprefix(OLD).removeprefix(CHANGE)
    return name if re.fullmatch(r"w\d+|b|theta", name) else None


def _plain(word: str) -> tuple[str, ...]:
    numbered = re.fullmatch(r"(x|w|input|weight)(0|[1-9][0-9]{0,3})", word)
    if numbered:
        word = ("w" if word[0] == "w" else "x") + numbered[2]
    return _MEANINGS.get(word, (word,) if numbered else ())


def _spelt(name: str) -> str:
    """A name without the quotes, primes and escapes that the program's own tables add."""
    return unicodedata.normalize("NFKC", name).translate(_ADDED)


@lru_cache(maxsize=4)
def _own_columns(inputs: tuple[str, ...]) -> dict[str, str]:
    """The column that each input's name, and its weight's, stands for."""
    return {
        _spelt(spelling): f"{letter}{j}"
        for j, name in enumerate(inputs, 1)
        for letter, spelling in (("x", name), ("w", f"w[{name}]"))
    }


def _own_column(heading: str, inputs: Sequence[str]) -> str:
    own = _own_columns(tuple(inputs))
    return own.get(_spelt(heading)) or own.get(_spelt(elided(heading)), "")


def _is_in_own_names(headings: Sequence[str], inputs: Sequence[str]) -> bool:
    """Whether a heading such as x1 is the input of that name, rather than the first input."""
    if any(_own_column(heading, inputs).startswith("w") for heading in headings):
        return True
    words, names = set(map(_folded, headings)), set(map(_folded, inputs))
    numbered = {f"x{j + 1}" for j in range(len(inputs))}
    like_numbered = all(re.fullmatch(r"x\d+", name) for name in names)
    return like_numbered and names <= words and not numbered <= words


def meanings(heading: str, inputs: Sequence[str] = ()) -> tuple[str, ...]:
    """The columns that a heading can stand for, the likeliest first. `inputs` name x1, x2, …"""
    word, own = _folded(heading), _own_column(heading, inputs)
    if own.startswith("w"):
        return (own,)
    if plain := _plain(word):
        return plain
    for prefix, pattern in _TIMES:
        timed = pattern.fullmatch(word)
        names = _plain(timed[timed.lastindex or 0]) if timed else ()
        if names and weight_of(names[0]):
            return (prefix + names[0],)
    if own:
        return (own,)
    if named := [f"x{j}" for j, name in enumerate(inputs, 1) if word and _folded(name) == word]:
        return (named[0],)
    # “target (t)” says one thing twice.
    if twice := re.fullmatch(r"([^()]+)\(([^()]+)\)", heading.strip()):
        first, second = (_plain(_folded(part)) for part in twice.groups())
        return tuple(name for name in first if name in second)
    return ()


def columns_of(headings: Sequence[str], inputs: Sequence[str] = ()) -> tuple[str, ...]:
    """The column for each heading. One that is unknown or ambiguous is a ValueError."""
    options = [meanings(heading, inputs) for heading in headings]
    if _is_in_own_names(headings, inputs):
        # An input called b is headed “b”, which leaves the bare letter for the bias.
        bare = {name.strip("“”") for name in inputs if name.startswith("“")}
        for at, heading in enumerate(headings):
            if heading not in bare and (own := _own_column(heading, inputs)):
                options[at] = (own,)
    taken: dict[str, int] = {}
    columns = [NOTE] * len(headings)
    for at in sorted(range(len(headings)), key=lambda at: len(options[at])):
        heading = headings[at][:40]
        if not options[at]:
            raise ValueError(
                f"the heading “{heading}” is not known. Use step, epoch, point, x1, x2, target, z, "
                "output, error, w1, w2 and b or theta, or “note” for a column to pass over"
            )
        free = [name for name in options[at] if name not in taken or name == NOTE]
        if not free:
            name = options[at][0]
            advice = f". Head the earlier weights “{OLD}{name}”" if weight_of(name) == name else ""
            other = headings[taken[name]][:40]
            raise ValueError(f"the headings “{other}” and “{heading}” both mean {name}{advice}")
        if len(free) > 1 and _folded(heading) in _EITHER:
            raise ValueError(f"the heading “{heading}” could mean {' or '.join(free)}; write which")
        taken[free[0]], columns[at] = at, free[0]
    if {"b", "theta"} <= set(map(weight_of, columns)):
        raise ValueError("it has columns for both the bias and the threshold; keep one of them")
    return tuple(columns)
