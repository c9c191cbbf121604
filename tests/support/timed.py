"""Tasks with deadlines, and agents that are prompt, late or early."""

from projects import TASK

TIMED = TASK + "        deadline: 30\n    run_on: 10380\n"
SILENCE = TIMED.replace("deadline: 30", "deadline: 60\n        early: 60")
PROMPT = """
import threading, time
from chainstream import Agent, create_stream, get_stream

class Alerts(Agent):
    def start(self):
        self.out, self.held, self.timer = create_stream(self, "alerts"), [], None
        get_stream(self, "vitals").for_each(self.on_reading)

    def on_reading(self, item):
        if item["bpm"] > 100:
            self.out.add_item(item)

    def stop(self):
        self.out.add_item(self.held)
"""
HOLDING = PROMPT.replace("self.out.add_item(item)", "self.held.append(item)")


def delayed(seconds):
    """Return an agent that emits each alert `seconds` after its reading."""
    timer = f"threading.Timer({seconds}, self.out.add_item, [item]).start()"
    return PROMPT.replace("self.out.add_item(item)", timer)


def watchdog(seconds):
    """Return an agent that emits the latest reading after a silence of `seconds`."""
    rearm = f"""if self.timer:
            self.timer.cancel()
        self.timer = threading.Timer({seconds}, self.out.add_item, [item])
        self.timer.start()"""
    return PROMPT.replace('if item["bpm"] > 100:\n            self.out.add_item(item)', rearm)
