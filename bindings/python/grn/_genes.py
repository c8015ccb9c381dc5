"""What datasets, networks and matrices share: named genes."""

from __future__ import annotations

from functools import cached_property
from typing import TypeAlias

from grn._library import Noted, read_texts
from grn.errors import DataError

Gene: TypeAlias = "str | int"


class OverGenes(Noted):
    @cached_property
    def genes(self) -> tuple[str, ...]:
        """The names of the genes. Where a call asks for a gene, give its name or its place here."""
        count = self._accessor("gene_count")(self._pointer)
        return tuple(read_texts(self._accessor("gene_name"), self._pointer, count))

    @cached_property
    def _indices(self) -> dict[str, int]:
        return {name: index for index, name in enumerate(self.genes)}

    def _index(self, gene: Gene) -> int:
        index = self._indices.get(gene, -1) if isinstance(gene, str) else gene
        if not 0 <= index < len(self.genes):
            raise DataError(f"there is no gene {gene!r}")
        return index
