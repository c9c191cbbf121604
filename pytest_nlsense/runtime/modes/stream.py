"""Stream mode: one call that polls the inputs until `is_stop` is set."""

from functools import partial

from pytest_nlsense.runtime.chainstream import Api
from pytest_nlsense.runtime.modes.entry import call_again_after_errors, load_process_data
from pytest_nlsense.runtime.session import Session


def drive(session: Session) -> None:
    process_data = load_process_data(session, "is_stop")
    queues = Api.current.input_queues
    queues.start()
    run = partial(session.call, process_data, queues.is_stop)
    if session.feed.is_live:
        call_again_after_errors(session, "process_data", run)
    else:
        run()
    # Threads that it left behind may still read to the end.
    if session.scheduler.threads:
        queues.is_stop.wait()
