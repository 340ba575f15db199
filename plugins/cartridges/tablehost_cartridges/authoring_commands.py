"""`tablehost compile` and `tablehost new cartridge`."""

import os
from itertools import count
from pathlib import Path

import click

from tablehost import Refusal, Registry, Starter, limits
from tablehost_cartridges.compile_prompt import STARTER
from tablehost_cartridges.compiling import Draft, compile_rulebook, model_of
from tablehost_cartridges.device import Device
from tablehost_cartridges.vetting import PLACE

_NO_MODEL = (
    "Compiling needs a model, and none is connected. Set TABLEHOST_MODEL, and OPENAI_API_KEY or "
    "OPENAI_BASE_URL; `tablehost model` tests them. To write the game yourself, run "
    "`tablehost new cartridge NAME`."
)
_STARTER = Starter(
    kind="a cartridge",
    example="a game of picking the lowest lone number",
    templates=STARTER.parent,
    files={
        "game.yaml": "$module/$name.yaml",
        "plugin.py": "$module/__init__.py",
        "test.py": "tests/test_$name.py",
        "README.md": "README.md",
    },
    guide="Make a game",
)


@click.command("new cartridge")
@click.argument("words", metavar="NAME", nargs=-1, required=True)
@click.pass_obj
def new_cartridge(registry: Registry, words: tuple[str, ...]) -> None:
    """Write a plugin project into ./NAME: a playable game, its test and a README."""
    _STARTER.write(words, registry)


@click.command("compile")
@click.argument("rulebook", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option(
    "--out",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="The cartridge to write. By default, the rulebook's name with .yaml.",
)
@click.pass_obj
def compile_command(registry: Registry, rulebook: Path, out: Path | None) -> None:
    """Have a model turn RULEBOOK, a text file, into a cartridge that passes its check and a dry run."""
    text, out = _read(rulebook), out or rulebook.with_suffix(".yaml")
    # Asked before the model is, which takes minutes and costs money.
    if out.suffix.lower() not in Device.suffixes:
        raise click.BadParameter("a cartridge's name must end in .yaml", param_hint="--out")
    if os.path.lexists(out):
        raise click.ClickException(f"{out} already exists. Move it, or name another file with --out.")
    if not (out.parent.is_dir() and os.access(out.parent, os.W_OK)):
        raise click.ClickException(f"{out.parent} is not a folder that can be written to; use --out.")
    if (model := model_of(registry)) is None:
        raise click.ClickException(_NO_MODEL)
    try:
        draft = compile_rulebook(text, registry, model, lambda step: click.echo(step.en, err=True))
    except Refusal as refusal:
        raise click.ClickException(f"{rulebook}: {refusal.message.en}") from None
    if not draft.source:
        raise click.ClickException(f"The model wrote no draft: {draft.faults[0].cause}.")
    _report(draft, _keep(draft.source, out if draft.passed else out.with_stem(f"{out.stem}-failed")))


def _read(rulebook: Path) -> str:
    try:
        with rulebook.open(encoding="utf-8-sig") as file:
            text = file.read(limits.RULEBOOK.most + 1)
        if "\0" not in text:
            return text
    except UnicodeDecodeError:
        pass
    raise click.ClickException(f"{rulebook} is not UTF-8 text. Save the rules as plain text, in UTF-8.")


def _keep(source: str, wanted: Path) -> Path:
    """Under the first free name, so that neither a file nor the model's work is lost."""
    for n in count(1):
        path = wanted.with_stem(f"{wanted.stem}-{n}") if n > 1 else wanted
        try:
            with path.open("x", encoding="utf-8") as file:
                file.write(source)
            break
        except FileExistsError:
            continue
        except OSError as error:
            click.echo(source)
            raise click.ClickException(f"Cannot write {path}: {error.strerror}. Its text is above.") from None
    return path


def _report(draft: Draft, path: Path) -> None:
    if not draft.passed:
        for fault in draft.faults:
            click.echo(f"{fault.place.replace(f'{PLACE}:', f'{path}:')}: {fault.cause}", err=True)
        raise click.ClickException(f"No draft passed. The last is kept as {path}, for you to mend.")
    click.echo(f"Wrote {path}. It passed its check and a dry run.")
    for change in draft.changes:
        click.echo(f"  the model changed: {change}")
    if draft.unreached:
        click.echo(f"  endings that no game reached: {', '.join(draft.unreached)}")
    click.echo(f"Only you can tell whether it is your game. Read one: tablehost dryrun {path} --show")
