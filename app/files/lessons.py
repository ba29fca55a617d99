"""Lessons as data: pages that set the window up, say what to look at, and set a task."""

import math
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from ..core.experiment import Experiment
from ..core.measures import MEASURES, mentioned
from ..core.options import options_of, with_texts
from ..core.problem import Problem
from ..core.settings import Settings
from .bundled import RESOURCES, examples
from .jsonfile import blaming, check_format, expect, read_json
from .saved import experiment_from

T = TypeVar("T")

FORMAT, VERSION = "perceptron-lab-lesson", 1
MAX_BYTES, MAX_PAGES, MAX_POINTS, MAX_ENTRIES = 2**20, 40, 1000, 60
MAX_TITLE, MAX_TEXT, MAX_SETTING = 80, 1500, 200
# In multiplications: points × weights for an epoch, and that × the epoch limit for a run.
MAX_EPOCH_WORK, MAX_RUN_WORK = 50_000, 20_000_000
MAX_SPEED = 10_000
TABS = (
    *("plane", "space", "hidden", "slice", "cone", "contours", "section", "bowl", "unit"),
    *("mistakes", "error", "weights", "distance", "degree", "table", "why", "points", "check"),
)
CUES = ("step", "mistake", "epoch", "play", "end")
POINT_EDITS = ("add", "move", "relabel")
_OWN_POINTS = ("points", "names", "classes", "target", "test")
_PAGE_KEYS = (
    *("title", "text", "example", *_OWN_POINTS, "settings", "view", "pinned"),
    *("tabs", "cursor", "watch", "speed", "task"),
)


@dataclass(frozen=True)
class Task:
    """Solved while each measure in `goal` is within its (least, most).

    `allow` names the settings and the POINT_EDITS by which it may be solved.
    """

    text: str
    done: str
    goal: dict[str, tuple[float, float]]
    allow: tuple[str, ...]


@dataclass(frozen=True)
class Page:
    """`cursor` is a step, or None for the end. `watch` lists the CUES for a clicker, in order."""

    title: str
    text: str
    experiment: Experiment
    tabs: tuple[str, ...]
    cursor: int | None
    watch: tuple[str, ...]
    speed: int
    task: Task | None


@dataclass(frozen=True)
class Lesson:
    """`path` is the file that it was read from."""

    title: str
    pages: tuple[Page, ...]
    path: Path


@contextmanager
def _within(place: str) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise ValueError(f"{place}: {error}") from None


def _check_known(words: Collection[str], known: Collection[str], noun: str) -> None:
    for word in words:
        if expect(word, str, noun) not in known:
            raise ValueError(f"there is no {noun} “{word[:40]}”; choose from {', '.join(known)}")


def _words(content: dict[str, Any], key: str, known: Collection[str], noun: str) -> tuple[str, ...]:
    words = expect(content.get(key, []), list, key)
    if len(words) > MAX_ENTRIES:
        raise ValueError(f"“{key}” has more than {MAX_ENTRIES} entries")
    _check_known(words, known, noun)
    return tuple(words)


def _text(value: object, key: str, most: int) -> str:
    text = expect(value, str, key).strip()
    if not 0 < len(text) <= most:
        raise ValueError(f"“{key}” must have 1 to {most:,} characters")
    return text


def _title(content: dict[str, Any]) -> str:
    return " ".join(_text(content.get("title"), "title", MAX_TITLE).split())


def _prose(value: object, key: str) -> str:
    text = _text(value, key, MAX_TEXT)
    _check_known(mentioned(text), MEASURES, "measure")
    return text


def _count(value: object, key: str, least: int, most: int) -> int:
    if not least <= (count := expect(value, int, key)) <= most:
        raise ValueError(f"“{key}” must be from {least} to {most:,}")
    return count


def _overridden(holder: T, content: dict[str, Any], key: str) -> T:
    texts = expect(content.get(key, {}), dict, key)
    with _within(key):
        for name, value in texts.items():
            _text(str(value), expect(name, str, key)[:40], MAX_SETTING)
        return with_texts(holder, texts)


def _check_run(problem: Problem) -> None:
    if not problem.takes_start(problem.settings.start):
        raise ValueError(f"the start needs {problem.width} numbers, with the bias last")
    epoch = len(problem.points) * problem.width * problem.units
    if epoch > MAX_EPOCH_WORK:
        raise ValueError(f"points × weights is {epoch:,}, and the limit is {MAX_EPOCH_WORK:,}")
    if epoch * problem.epoch_limit > MAX_RUN_WORK:
        raise ValueError(f"its run is too long; set “epochs” to {MAX_RUN_WORK // epoch:,} or less")


def _base(content: dict[str, Any]) -> Experiment:
    own = {key: content[key] for key in _OWN_POINTS if key in content}
    if bool(own) == ("example" in content):
        raise ValueError("it needs either an “example” or “points” of its own")
    if not own:
        _check_known([content["example"]], examples(), "example")
        return examples()[content["example"]].load()
    base = experiment_from(own)
    if len(base.points) > MAX_POINTS:
        raise ValueError(f"it has more than {MAX_POINTS:,} points")
    if max(map(len, (*base.points.names, *base.points.classes, base.points.target))) > MAX_TITLE:
        raise ValueError(f"a name has more than {MAX_TITLE} characters")
    return base


def _experiment(content: dict[str, Any]) -> Experiment:
    base = _base(content)
    settings = _overridden(base.settings, content, "settings")
    pinned = _overridden(settings, content, "pinned") if "pinned" in content else None
    _check_run(Problem(base.points, settings))
    if pinned:
        with _within("pinned"):
            _check_run(Problem(base.points, pinned))
    view = _overridden(base.view, content, "view")
    return replace(base, settings=settings, view=view, pinned=pinned)


def _range(name: str, wanted: Any) -> tuple[float, float]:
    limits = wanted if isinstance(wanted, dict) else {"least": wanted, "most": wanted}
    _check_known(limits, ("least", "most"), "limit")
    if not limits or not all(
        isinstance(v, int | float) and abs(v) < 1e300 for v in limits.values()
    ):
        raise ValueError(f"“{name}” must be a number, true, false, or a “least” and a “most”")
    least, most = limits.get("least", -math.inf), limits.get("most", math.inf)
    if least > most:
        raise ValueError(f"the “least” of “{name}” is above its “most”")
    return least, most


def _task(content: dict[str, Any]) -> Task:
    _check_known(content, ("text", "done", "goal", "allow"), "key")
    if not (goal := expect(content.get("goal"), dict, "goal")):
        raise ValueError("the “goal” is empty")
    _check_known(goal, MEASURES, "measure")
    return Task(
        _prose(content.get("text"), "text"),
        _prose(content.get("done", "That is it."), "done"),
        {name: _range(name, wanted) for name, wanted in goal.items()},
        _words(content, "allow", (*POINT_EDITS, *options_of(Settings)), "change"),
    )


def _page(content: dict[str, Any]) -> Page:
    _check_known(content, _PAGE_KEYS, "key")
    cursor, watch, task = content.get("cursor", 0), _words(content, "watch", CUES, "cue"), None
    if {"play", "end"} & set(watch[:-1]) or (watch and cursor == "end"):
        raise ValueError("there is nothing to watch after the end of the run")
    if "task" in content:
        with _within("task"):
            task = _task(expect(content["task"], dict, "task"))
    return Page(
        _title(content),
        _prose(content.get("text"), "text"),
        _experiment(content),
        _words(content, "tabs", TABS, "tab"),
        None if cursor == "end" else _count(cursor, "cursor", 0, MAX_RUN_WORK),
        watch,
        _count(content.get("speed", 2), "speed", 1, MAX_SPEED),
        task,
    )


def load_lesson(path: Path) -> Lesson:
    """Read a lesson. Any fault is a FileError that names the page and the cause."""
    content, pages = read_json(path, MAX_BYTES), []
    with blaming(path):
        check_format(content, FORMAT, VERSION, "lesson")
        _check_known(content, ("format", "version", "title", "pages"), "key")
        entries = expect(content.get("pages"), list, "pages")
        if not 1 <= len(entries) <= MAX_PAGES:
            raise ValueError(f"a lesson needs 1 to {MAX_PAGES} pages")
        for count, entry in enumerate(entries, 1):
            with _within(f"page {count}"):
                pages.append(_page(expect(entry, dict, "page")))
        return Lesson(_title(content), tuple(pages), path)


@cache
def _course() -> tuple[tuple[str, Path], ...]:
    paths = sorted((RESOURCES / "lessons").glob("*.json"))
    return tuple((_title(read_json(path, MAX_BYTES)), path) for path in paths)


def bundled_lessons() -> list[tuple[str, Path]]:
    """The title and file of each lesson that ships with the program, in teaching order."""
    return list(_course())
