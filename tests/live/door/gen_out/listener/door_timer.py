from threading import Timer

from chainstream import Agent, create_stream, get_stream


class DoorTimer(Agent):
    def start(self) -> None:
        self.alerts = create_stream(self, "alerts")
        self.timers: dict[str, Timer] = {}
        get_stream(self, "door").for_each(self.on_door)

    def on_door(self, item: dict[str, str]) -> None:
        name = item["name"]
        if item["state"] == "open" and name not in self.timers:
            alert = {"name": name, "opened_at": item["at"]}
            self.timers[name] = Timer(2, self.alerts.add_item, [alert])
            self.timers[name].start()
        elif item["state"] == "closed" and name in self.timers:
            self.timers.pop(name).cancel()
