"""The page API: a page of the docs that a plugin writes."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from tablehost.text import Lang

if TYPE_CHECKING:
    from tablehost.plugins.registry import Registry


@dataclass(frozen=True)
class Page:
    """It joins the manual as `ID.md`, in place of a file of that name."""

    id: str
    write: Callable[["Registry", Path, Lang], str]
    """Makes its Markdown from what is installed and the docs folder. A ValueError fails the build."""
