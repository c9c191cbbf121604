"""Stream mode: one call that polls the inputs until `is_stop` is set."""

from pytest_nlsense.runtime.chainstream import Api
from pytest_nlsense.runtime.modes.entry import load_process_data
from pytest_nlsense.runtime.session import Session


def drive(session: Session) -> None:
    process_data = load_process_data(session, "is_stop")
    queues = Api.current.input_queues
    queues.start()
    session.call(process_data, queues.is_stop)
    # Threads that it left behind may still read to the end.
    if session.scheduler.threads:
        queues.is_stop.wait()
