"""The standard library's own functions, saved before any of them is replaced."""

import _thread
import os
import queue
import select
import time
from types import SimpleNamespace

# Not module attributes, because `install` replaces these functions in every module.
real = SimpleNamespace(
    allocate_lock=_thread.allocate_lock,
    RLock=_thread.RLock,
    SimpleQueue=queue.SimpleQueue,
    start_new_thread=_thread.start_new_thread,
    cpu_count=os.cpu_count,
    select=select.select,
    sleep=time.sleep,
    monotonic=time.monotonic,
    monotonic_ns=time.monotonic_ns,
    perf_counter=time.perf_counter,
    perf_counter_ns=time.perf_counter_ns,
    ctime=time.ctime,
    asctime=time.asctime,
    get_clock_info=time.get_clock_info,
)
