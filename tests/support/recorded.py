"""A small perception task on three recordings, and agents for it."""

from projects import write

TASK = """
    nlsense: 1
    suite: perception
    description: Say whether the pump is on.
    recordings: {by: site, practice: [north]}
    inputs:
      power:
        source: pumps.csv
        time: {field: at}
        fields: {at: time, watts: number, state: {type: label, hidden: true}}
    outputs:
      states:
        due: at
        deadline: 30
        fields: {at: {type: time, key: true}, state: label}
    metric: f1
    threshold: 0.7
    baselines: {lazy: 0.33}
"""
REFERENCE = """
    def process_data(inputs):
        return {"states": [{"at": x["at"], "state": x["state"]} for x in inputs["power"]]}
"""
AGENT = """
    def agent(events):
        for number, (_, item) in enumerate(events):
            assert set(item) == {"at", "watts"} and number < 4
            yield "states", {"at": item["at"], "state": "on" if item["watts"] > 500 else "off"}
"""
READINGS = {
    "north": [(11, "off"), (911, "on"), (912, "on"), (12, "off")],
    "south": [(921, "on"), (21, "off"), (22, "off"), (922, "on")],
    "west": [(31, "off"), (431, "on"), (931, "on"), (32, "off")],
}


def add_pump_task(root, task=TASK, readings=READINGS):
    rows = [
        f"{site},2026-01-05T08:0{minute}:00,{watts},{state}\n"
        for site, own in readings.items()
        for minute, (watts, state) in enumerate(own)
    ]
    files = {
        "tasks/pumps/pump_on.yaml": task,
        "reference_agents/pumps/pump_on.py": REFERENCE,
        "raw_data/pumps.csv": "site,at,watts,state\n" + "".join(rows),
    }
    return write(root, files) / "tasks/pumps/pump_on.yaml"
