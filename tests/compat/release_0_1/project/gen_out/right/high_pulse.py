from chainstream import Agent, create_stream, get_stream


class HighPulse(Agent):
    def start(self) -> None:
        alerts = create_stream(self, "alerts")
        get_stream(self, "vitals").for_each(lambda x: x if x["bpm"] > 100 else None, alerts)
