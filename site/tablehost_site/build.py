"""One strict MkDocs build for each language, into one folder."""

import logging
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

import click
from mkdocs.commands.build import build as run_mkdocs
from mkdocs.config import load_config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import Abort
from mkdocs.utils import clean_directory

from tablehost import LANGS, Registry
from tablehost_site.manual import CONFIG, folder
from tablehost_site.pages import Unbuildable
from tablehost_site.plugin import MARK, LivingDocs


def build(registry: Registry, out: Path, cli: click.Command | None = None, docs: Path | None = None) -> None:
    """Replace the site in `out`. A build that fails leaves the last one as it was."""
    if not (out / MARK).exists() and any(out.glob("[!.]*")):
        raise Unbuildable(f"{out} holds other files, which a build would erase. Give --out an empty folder.")
    with TemporaryDirectory() as draft:
        for lang in LANGS:
            config = load_config(
                str(CONFIG), site_dir=str(Path(draft, folder(lang))), docs_dir=str(docs) if docs else None
            )
            plugin = config.plugins["tablehost"]
            assert isinstance(plugin, LivingDocs)
            plugin.registry, plugin.lang, plugin.cli = registry, lang, cli
            _run(config)
        clean_directory(str(out))
        out.mkdir(parents=True, exist_ok=True)
        # Entry by entry, so that `out` does not take on the temporary folder's owner-only mode.
        for entry in Path(draft).iterdir():
            shutil.move(entry, out / entry.name)


def _run(config: MkDocsConfig) -> None:
    # Strict mode counts warnings with a handler of its own, which silences logging's default one.
    warnings = logging.StreamHandler()
    warnings.setLevel(logging.WARNING)
    log = logging.getLogger("mkdocs")
    log.addHandler(warnings)
    try:
        run_mkdocs(config)
    except Abort as abort:
        language = config.theme["language"]
        raise Unbuildable(f"The `{language}` docs did not build. Mend what is listed above.") from abort
    finally:
        log.removeHandler(warnings)
