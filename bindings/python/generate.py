"""Makes the parts of the package that follow the C library: its declarations, from the headers, and
the types of keyword arguments, from the catalog.

Usage: generate.py LIBRARY INCLUDE_FOLDER DECLARATIONS KEYWORDS LIBRARY_COPY
"""

import re
import shutil
import sys
from collections.abc import Iterator
from keyword import iskeyword
from pathlib import Path
from typing import Any

from cffi import FFI

TYPES = {
    "FLAG": "bool",
    "INTEGER": "int",
    "REAL": "float",
    "TEXT": "str",
    "NAMES": "Iterable[str]",
    "GENES": "Iterable[str] | os.PathLike[str] | grn.Dataset",
    "DATASET": "grn.Data",
    "NETWORK": "grn.Arcs",
    "TABLE": "str | os.PathLike[str] | pandas.DataFrame",
    "PART": "str | grn.parts.Part | Callable[..., object]",
}

KEYWORDS_HEAD = """\
import os
from collections.abc import Callable, Iterable
from typing import Literal, TypedDict

import pandas

import grn

class Keywords(TypedDict, total=False):
    quiet: bool
    progress: Callable[[str, float], object] | None
"""


def declarations(folder: Path, header: str, seen: set[str]) -> Iterator[str]:
    """A header's C after that of those it includes, without what only a preprocessor reads."""
    if header in seen:
        return
    seen.add(header)
    text = (folder / header).read_text(encoding="utf-8")
    for included in re.findall(r"#include <(grn/.*)>", text):
        yield from declarations(folder, included, seen)
    yield re.sub(r"^#.*|\bGRN_(API|BEGIN_DECLS|END_DECLS)\b", "", text, flags=re.MULTILINE)


def keyword_types(ffi: FFI, lib: Any) -> dict[str, str]:
    types = {getattr(lib, f"GRN_OPTION_{name}"): written for name, written in TYPES.items()}
    found = {}
    for component in map(lib.grn_catalog_component, range(lib.grn_catalog_size())):
        for index in range(lib.grn_component_option_count(component)):
            option = lib.grn_component_option(component, index)
            name = read(ffi, lib.grn_option_name(option)).replace("-", "_")
            value_type, choices = lib.grn_option_value_type(option), lib.grn_option_choices(option)
            found[name + "_" * iskeyword(name)] = (
                f"Literal{read(ffi, choices).split('|')}"
                if value_type == lib.GRN_OPTION_TEXT and choices
                else types[value_type]
            )
    return found


def read(ffi: Any, text: Any) -> str:
    return str(ffi.string(text), "utf-8")


def main(library: str, include: str, module: str, keywords: str, library_copy: str) -> None:
    ffi = FFI()
    ffi.cdef("".join(declarations(Path(include), "grn/grn.h", set())))
    types = keyword_types(ffi, ffi.dlopen(str(Path(library).resolve())))
    lines = (f"    {name}: {written} | None\n" for name, written in types.items())
    Path(keywords).write_text(KEYWORDS_HEAD + "".join(lines), encoding="utf-8")
    ffi.set_source("grn._declarations", None)
    ffi.emit_python_code(module)
    shutil.copy(library, library_copy)


if __name__ == "__main__":
    main(*sys.argv[1:])
