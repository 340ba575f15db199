"""The MkDocs plugin: hands one language's pages and their navigation to MkDocs."""

from pathlib import Path
from typing import Any

import click
from mkdocs.config.base import Config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import BasePlugin, event_priority
from mkdocs.structure.files import File, Files, InclusionLevel

from tablehost import LANGS, Lang, Registry, Text, load_registry
from tablehost_site import schemas
from tablehost_site.home import home_page
from tablehost_site.manual import HOME, RECORDS, folder, written_pages
from tablehost_site.pages import SECTIONS, pages
from tablehost_site.samples import STYLESHEET, Samples
from tablehost_site.search import mark_han

MARK = ".tablehost-docs"
"""A file that tells a built site from a folder of somebody's own files."""
MOST_LISTED = 24
"""Every page carries the whole menu, which is quadratic. Past this, a section's overview stands for it."""


class Options(Config):  # type: ignore[no-untyped-call]
    """The plugin takes none."""


class LivingDocs(BasePlugin[Options]):  # type: ignore[no-untyped-call]
    """Left as it is, as under plain `mkdocs serve`, it builds the installed plugins in English."""

    lang: Lang = LANGS[0]
    registry: Registry | None = None
    cli: click.Command | None = None

    def on_config(self, config: MkDocsConfig) -> None:
        config.theme.dirs.insert(0, str(Path(__file__).with_name("theme")))
        config.theme["language"] = self.lang
        up = "../" if folder(self.lang) else ""
        config.extra["languages"] = [
            {"lang": lang, "name": Text("English", "中文")[lang], "root": up + folder(lang)}
            for lang in LANGS
            if lang != self.lang
        ]

    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> Files:
        written = written_pages(Path(config.docs_dir), self.lang)
        registry = self.registry or load_registry()
        generated = pages(registry, self.lang, self.cli)
        for page in registry.pages.values():
            try:
                written[f"{page.id}.md"] = page.write(registry, Path(config.docs_dir), self.lang)
            except ValueError as error:
                raise PluginError(f"The page `{page.id}` cannot be written: {error}") from None
        if taken := written.keys() & generated.keys():
            raise PluginError(f"Rename {', '.join(sorted(taken))} in docs/: a generated page has that path.")
        samples = Samples(registry, self.lang)
        manual = [path for path in written if path != HOME]
        if HOME in written:
            written[HOME] = home_page(written[HOME], manual, registry, samples, self.lang)
        sections = {Text("Manual", "手册"): manual} | {
            title: _listed([path for path in generated if path.startswith(f"{name}/")])
            for name, title in SECTIONS.items()
        }
        home: list[Any] = [{Text("Home", "首页")[self.lang]: HOME}]
        config.nav = home + [{title[self.lang]: paths} for title, paths in sections.items() if paths]
        unlisted = generated.keys() - {path for paths in sections.values() for path in paths}
        attached = schemas.files(registry, self.lang) | {STYLESHEET: samples.stylesheet()}
        kept = [
            file for file in files if not (file.is_documentation_page() or file.src_uri.startswith(RECORDS))
        ]
        for path, content in (written | generated | attached).items():
            inclusion = InclusionLevel.NOT_IN_NAV if path in unlisted else InclusionLevel.INCLUDED
            kept.append(File.generated(config, path, content=content, inclusion=inclusion))
        return Files(kept)

    @event_priority(-50)  # After the search plugin has written its index.
    def on_post_build(self, *, config: MkDocsConfig) -> None:
        mark_han(Path(config.site_dir, "search", "search_index.json"))
        Path(config.site_dir, MARK).touch()


def _listed(paths: list[str]) -> list[str]:
    return paths if len(paths) <= MOST_LISTED else paths[:1]
