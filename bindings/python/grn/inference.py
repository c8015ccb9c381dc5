"""From data to a network in one call."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from grn._library import lib
from grn._options import Options
from grn.catalog import INFERENCE, OPTIONS, documented, keywords
from grn.dataset import Data, as_dataset
from grn.errors import OptionError
from grn.network import Network

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from grn._keywords import Keywords

_FOREIGN_OPTIONS = OPTIONS.keys() - keywords(INFERENCE).keys()


@documented(*INFERENCE)
def infer(data: Data, *, client: Any = None, **options: Unpack[Keywords]) -> Network:
    """Infers a network from a path, DataFrame, array, AnnData or Dataset, or a list of them.

    `score`, `search`, `discretize` and `lag_estimator` take a name, or a part of your own. Where
    the command takes a file, an option also takes a list or a DataFrame. Notes go to the logger
    "grn", and `quiet=True` hides them and the progress bar. `progress` is a function of the stage
    and the share that is done, to call in place of the bar. Ctrl-C stops the work.

    With a `distributed.Client`, the work is spread over its cluster, and the network is the same.
    """
    for keyword in _FOREIGN_OPTIONS & options.keys():
        raise OptionError(f"option '{keyword}' does not apply to grn.infer")
    with Options(options) as run:
        dataset = as_dataset(data, run)
        if client is not None:
            from grn._cluster import infer_on_cluster

            return run.shown(infer_on_cluster(dataset, client, run))
        return run.shown(Network._create(lib.grn_infer, dataset._pointer, run.pointer))
