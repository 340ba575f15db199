"""The reference pages, read off the code that they describe."""

import inspect
import re
from collections.abc import Iterator
from typing import Any

import click

from tablehost import Hooks, Lang, Registry, Text
from tablehost import limits as declared_limits
from tablehost_site.markup import blocks, code, docstring, facts, literal, prose, section, table, value

_FROM_SOURCE = Text("{opening}", "{opening}各项说明取自源代码，因此是英文。")


def commands(root: click.Command, lang: Lang) -> str:
    opening = Text("Plugins may add commands of their own.", "插件也可以添加自己的命令。")
    return blocks(
        Text("# Commands", "# 命令")[lang],
        _FROM_SOURCE.format(opening=opening)[lang],
        *_commands(click.Context(root, info_name="tablehost"), lang),
    )


def _commands(context: click.Context, lang: Lang) -> Iterator[str]:
    command = context.command
    if isinstance(command, click.Group):
        for name in command.list_commands(context):
            if (inner := command.get_command(context, name)) and not inner.hidden:
                yield from _commands(click.Context(inner, context, name), lang)
        return
    options = filter(None, (param.get_help_record(context) for param in command.params))
    yield section(
        literal(context.command_path),
        code(" ".join([context.command_path, *command.collect_usage_pieces(context)])),
        *map(prose, inspect.cleandoc(command.help or "").split("\n\n")),
        table(
            lang,
            [Text("Option", "选项"), Text("What it does", "作用")],
            ([code(flags), prose(meaning)] for flags, meaning in options),
        ),
    )


def settings(registry: Registry, lang: Lang) -> str:
    entries = (
        section(
            code(variable.id),
            prose(variable.meaning[lang]),
            facts({Text("Default", "默认"): value(variable.default)}, lang),
        )
        for variable in registry.variables.values()
    )
    return blocks(
        Text("# Settings", "# 环境变量")[lang],
        Text(
            "The environment variables that the installed plugins read. "
            "Everything else is an option of a [command](commands.md).",
            "已安装的插件会读取这些环境变量。其余设置都是[命令](commands.md)的选项。",
        )[lang],
        *entries,
    )


def hooks(lang: Lang) -> str:
    opening = Text(
        "A plugin is a module in the `tablehost` entry-point group. "
        "It implements any of these hooks, each marked with `@tablehost.hookimpl`.",
        "插件是注册在 `tablehost` 入口点组里的模块，"
        "可以实现下列任意钩子，每个都用 `@tablehost.hookimpl` 标记。",
    )
    returns = Text("Returns", "返回")[lang]
    return blocks(
        Text("# Hooks", "# 钩子")[lang],
        _FROM_SOURCE.format(opening=opening)[lang],
        *(
            section(code(name), docstring(hook), f"{returns} {code(_returns(hook))}")
            for name, hook in vars(Hooks).items()
            if inspect.isfunction(hook) and not name.startswith("_")
        ),
    )


def _returns(hook: Any) -> str:
    return re.sub(r"\w+\.", "", str(inspect.signature(hook).return_annotation))


def gates(registry: Registry, lang: Lang) -> str:
    return blocks(
        Text("# Content lint", "# 内容检查")[lang],
        Text(
            "`gates [FOLDER]` lints the installed plugins and a project's docs. It prints the place, "
            "the rule and the fix of each finding, and exits non-zero if there is one.",
            "`gates [FOLDER]` 检查已安装的插件和项目文档。"
            "每发现一个问题，就输出位置、规则和改法，并以非零状态退出。",
        )[lang],
        table(
            lang,
            [Text("Gate", "关卡"), Text("What it holds", "保证什么")],
            ([code(gate.id), literal(gate.holds[lang])] for gate in registry.gates.values()),
        ),
    )


def limits(lang: Lang) -> str:
    return blocks(
        Text("# Limits", "# 上限")[lang],
        table(
            lang,
            [Text("At most", "上限"), Text("Of what", "项目")],
            (
                [f"{limit.most:,}", literal(limit.what[lang])]
                for limit in declared_limits.all_limits().values()
            ),
        ),
    )
