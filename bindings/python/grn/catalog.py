"""The built-in components and their options, as the library declares them."""

from __future__ import annotations

import inspect
import textwrap
from collections.abc import Callable, Collection
from keyword import iskeyword
from typing import Any, NamedTuple, TypeVar

from grn._library import Pointer, decode, lib

_Function = TypeVar("_Function", bound=Callable[..., Any])

_TYPES = {
    getattr(lib, name): name.removeprefix("GRN_OPTION_").lower()
    for name in dir(lib)
    if name.startswith("GRN_OPTION_")
}


class Option(NamedTuple):
    """`name` is the command's spelling; `choices` are a text's values, or a part's kind."""

    name: str
    type: str
    default: str
    choices: str
    help: str

    @property
    def keyword(self) -> str:
        return self.name.replace("-", "_") + "_" * iskeyword(self.name)


class Component(NamedTuple):
    kind: str
    name: str
    help: str
    options: tuple[Option, ...]


def _read_option(option: Pointer) -> Option:
    return Option(
        decode(lib.grn_option_name(option)),
        _TYPES[lib.grn_option_value_type(option)],
        decode(lib.grn_option_default(option)),
        decode(lib.grn_option_choices(option)),
        decode(lib.grn_option_help(option)),
    )


def _read_component(component: Pointer) -> Component:
    indices = range(lib.grn_component_option_count(component))
    return Component(
        decode(lib.grn_component_kind(component)),
        decode(lib.grn_component_name(component)),
        decode(lib.grn_component_help(component)),
        tuple(_read_option(lib.grn_component_option(component, index)) for index in indices),
    )


_COMPONENTS = [
    _read_component(lib.grn_catalog_component(index)) for index in range(lib.grn_catalog_size())
]
OPTIONS = {option.keyword: option for entry in reversed(_COMPONENTS) for option in entry.options}

# The calls that grn_infer never makes. Any other, also one added later, counts as part of it.
_APART = {"write", "simulate", "evaluate", "topology", "enrich", "study"}
INFERENCE = {entry.name if entry.kind == "call" else entry.kind for entry in _COMPONENTS} - _APART


def components(kind: str | None = None) -> list[Component]:
    """All components, or those of one kind, such as "method", "scorer" or "search"."""
    return [entry for entry in _COMPONENTS if kind in (None, entry.kind)]


def _select(topics: Collection[str]) -> list[Component]:
    return [
        entry
        for entry in _COMPONENTS
        if (entry.name if entry.kind == "call" else entry.kind) in topics
    ]


def keywords(topics: Collection[str]) -> dict[str, Option]:
    """The options of the named calls, and of all components of the named kinds."""
    return {option.keyword: option for entry in _select(topics) for option in entry.options}


def _describe(component: Component) -> str:
    title = "For" if component.kind == "call" else f'The {component.kind} "{component.name}":'
    lines = [f"{title} {component.help}"]
    for option in component.options:
        default = "all CPUs" if option.name == "threads" else option.default
        values = option.choices if option.type == "text" and option.choices else option.type
        lines.append(
            f"    {option.keyword} ({values}{default and '; default '}{default}): {option.help}"
        )
    return "\n".join(lines)


def documented(*topics: str) -> Callable[[_Function], _Function]:
    """Adds the options of these calls and kinds to a function's help and signature."""

    def decorate(function: _Function) -> _Function:
        signature = inspect.signature(function)
        *own, rest = signature.parameters.values()
        added = [
            inspect.Parameter(keyword, inspect.Parameter.KEYWORD_ONLY, default=None)
            for keyword in keywords(topics)
            if keyword not in signature.parameters
        ]
        function.__dict__["__signature__"] = signature.replace(parameters=[*own, *added, rest])
        text = "\n\n".join([inspect.getdoc(function) or "", *map(_describe, _select(topics))])
        function.__doc__ = textwrap.indent(text, "    ").lstrip()
        return function

    return decorate
