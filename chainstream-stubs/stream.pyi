from pytest_nlsense.runtime.chainstream import create_stream, get_stream, get_stream_interface
from pytest_nlsense.runtime.streams import Stream

__all__ = ["Stream", "create_stream", "get_stream", "get_stream_interface"]
