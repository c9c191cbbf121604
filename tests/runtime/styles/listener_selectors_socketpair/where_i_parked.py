"""A selectors reactor that reads JSON lines from a socketpair."""

import json
import selectors
import socket
import threading
from datetime import datetime, timedelta

from chainstream import Agent, create_stream, get_stream

MAX_AGE = timedelta(seconds=60)


class ParkingMemory(Agent):
    def start(self):
        self.out = create_stream(self, "parked")
        self.fix = None
        self.sender, self.receiver = socket.socketpair()
        self.receiver.setblocking(False)
        self.thread = threading.Thread(target=self.react, daemon=True)
        self.thread.start()
        get_stream(self, "fixes").for_each(lambda item: self.send("fix", item))
        get_stream(self, "car").for_each(lambda item: self.send("car", item))

    def send(self, kind, item):
        self.sender.sendall(json.dumps([kind, item]).encode() + b"\n")

    def react(self):
        rest = b""
        with self.receiver, selectors.DefaultSelector() as selector:
            selector.register(self.receiver, selectors.EVENT_READ)
            while True:
                for key, _ in selector.select():
                    try:
                        chunk = key.fileobj.recv(4096)
                    except BlockingIOError:
                        continue
                    if not chunk:
                        return
                    *lines, rest = (rest + chunk).split(b"\n")
                    for line in lines:
                        self.handle(*json.loads(line))

    def handle(self, kind, item):
        at = datetime.fromisoformat(item["at"])
        if kind == "fix":
            if item["accuracy_m"] <= 20:
                self.fix = (at, item["lat"], item["lon"])
        elif item["event"] == "disconnected":
            lat = lon = None
            if self.fix and at - self.fix[0] <= MAX_AGE:
                _, lat, lon = self.fix
            self.out.add_item({"at": item["at"], "lat": lat, "lon": lon})

    def stop(self):
        self.sender.shutdown(socket.SHUT_WR)
        self.thread.join()
        self.sender.close()
