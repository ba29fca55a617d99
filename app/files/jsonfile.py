"""Reading JSON that anyone may have written."""

import json
from pathlib import Path
from typing import Any, TypeVar

from .errors import FileError

T = TypeVar("T")
_KINDS: dict[type, str] = {
    dict: "a set of named values",
    list: "a list",
    str: "text",
    int: "a whole number",
    bool: "true or false",
}


def read_json(path: Path, most_bytes: int) -> Any:
    """The parsed file."""
    try:
        if path.exists() and not path.is_file():
            raise FileError(path, "it is not an ordinary file")
        if (size := path.stat().st_size) > most_bytes:
            raise FileError(path, f"it is larger than the limit of {most_bytes // 2**20:,} MB")
        if not size:
            raise FileError(path, "it is empty")
        return json.loads(path.read_bytes())
    except OSError as error:
        raise FileError(path, error.strerror or str(error)) from error
    except json.JSONDecodeError as error:
        cause = error.msg[0].lower() + error.msg[1:].removesuffix(" starting at").removesuffix(
            " at"
        )
        raise FileError(path, f"its JSON is broken at line {error.lineno:,}: {cause}") from error
    except RecursionError as error:
        raise FileError(path, "its lists are nested too deeply") from error
    except ValueError as error:
        raise FileError(path, "it is not JSON text") from error


def expect(value: object, kind: type[T], name: str) -> T:
    """The value, if it is of this kind. Text must be fit to write to a file again."""
    if kind is int and isinstance(value, float) and value.is_integer():
        value = int(value)
    if type(value) is not kind:
        raise ValueError(f"“{name}” is missing or is not {_KINDS[kind]}")
    if isinstance(value, str) and value.encode(errors="replace").decode() != value:
        raise ValueError(f"“{name}” holds a broken character")
    return value


def check_format(content: Any, name: str, newest: int, what: str) -> None:
    """Refuse a foreign file, or one from a later release."""
    if not isinstance(content, dict) or content.get("format") != name:
        raise ValueError(f"it is not a Perceptron Lab {what}")
    version = expect(content.get("version"), int, "version")
    if version > newest:
        raise ValueError(
            f"it was saved by a newer Perceptron Lab (format {version}); please update"
        )
    if version < 1:
        raise ValueError(f"there is no format version {version}")
