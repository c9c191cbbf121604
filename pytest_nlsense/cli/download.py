"""`nlsense download`: fetch the data sets that are not in the wheel."""

import argparse
from typing import TYPE_CHECKING

from pytest_nlsense.cli._options import add_pack, add_suite, warn
from pytest_nlsense.errors import NlsenseError, did_you_mean
from pytest_nlsense.text import count, printable

if TYPE_CHECKING:
    from pytest_nlsense.data.datasets.download import DataSet

_EXAMPLE = """Files go to $NLSENSE_DATA_DIR if it is set, and otherwise to your cache folder.
Each is verified by its SHA-256. Only missing and damaged files are fetched.

example:
  nlsense download --suite perception
  nlsense download nab --mirror http://files.example/nlsense-data
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = _EXAMPLE
    add = parser.add_argument
    add("names", metavar="SET", nargs="*", help="data sets (default: those that the suite uses)")
    add_suite(parser)
    add("--mirror", metavar="URL", help="a server with a copy of a data folder (NLSENSE_MIRROR)")
    add_pack(parser)


def run(args: argparse.Namespace) -> int:
    import pooch

    from pytest_nlsense.case.context import open_catalog
    from pytest_nlsense.data.datasets.source import DownloadedSource
    from pytest_nlsense.tasks.suites import SUITES, named_suites

    registry, catalog = open_catalog(args.pack)
    sources = registry.sources.items()
    known = {name: each.data_set for name, each in sources if isinstance(each, DownloadedSource)}
    for name in args.names:
        if name not in known:
            hint = did_you_mean(name, known, "data sets")
            raise NlsenseError(f"There is no data set {name!r}. {hint}")

    def used_by(suite: str) -> set[str]:
        tasks = (entry.task for entry in catalog.tasks([suite]) if entry.task)
        return {stream.use or "" for task in tasks for stream in task.inputs} & known.keys()

    suites = named_suites(args.suite) or ([] if args.names else ["core"])
    names = sorted(set(args.names).union(*map(used_by, suites)))
    pooch.get_logger().setLevel("WARNING")  # it would print a line for each file
    complete = [_complete(known[name], args.mirror) for name in names]
    if not names:
        print(f"No task of the {' or '.join(suites)} suite needs a download.")
    for suite in SUITES if not (args.suite or args.names) else ():
        if used_by(suite).difference(names):
            print(f"For the data of the {suite} suite: nlsense download --suite {suite}")
    return 0 if all(complete) else 1


def _complete(data_set: "DataSet", mirror: str | None) -> bool:
    """Fetch what a data set lacks. Return whether all of its files are now in place."""
    from pytest_nlsense.data.datasets.download import DownloadFailed, download
    from pytest_nlsense.progress import Progress

    folder = data_set.user_folder or data_set.cache_folder
    if wanted := data_set.unverified(folder):
        try:
            with Progress() as progress:
                progress.start(data_set.name, len(wanted))
                download(data_set, wanted, folder, mirror, progress.advance)
        except DownloadFailed as error:
            warn(
                f"{data_set.name}: {error} Run this again to resume, name a --mirror, or put the "
                f"files from {data_set.url} in {folder}, each at its own path."
            )
            return False
    state = f"fetched {count(len(wanted), 'file')}" if wanted else "already complete"
    print(printable(f"{data_set.name}: {state}, in {folder}"))
    print(f"  Credit: {data_set.credit}. Licence: {data_set.licence}.")
    return True
