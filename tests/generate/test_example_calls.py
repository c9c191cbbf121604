import pytest

from pytest_nlsense.generate.example_calls import split_example

BATCH = """\
import json

def process_data(input_streams):
    result = [x for x in input_streams["a"] if x > LIMITS["high"]]
    return {"b": result}

LIMITS = {}
for name, value in [("high", 100)]:
    LIMITS[name] = value
"""
LISTENER = "import chainstream\n\nclass Watch(chainstream.Agent):\n    def start(self): ...\n"
FUNCTION = "async def agent(inputs):\n    yield 1\n"
MAIN = "\ndef main():\n    print(process_data({}))\n"
EXAMPLES = {
    "a call": (BATCH, "process_data({})"),
    "its result": (
        BATCH,
        "# Example\nresult = process_data({})\nn = len(result)\nprint(n, LIMITS)",
    ),
    "its input": (
        BATCH,
        "with open('x') as f:\n    data = json.load(f)\nprint(process_data(data))",
    ),
    "in a loop": (BATCH, "for x in process_data({\n    'a': [],\n})['b']:\n    print(x)"),
    "in a try": (BATCH, "try:\n    assert process_data({})\nfinally:\n    print('done')"),
    "on one line": (BATCH, "x = {}; process_data(x)"),
    "through main": (BATCH + MAIN, "main()"),
    "a listener": (LISTENER, "agent = Watch()\nagent.start()\nwhile True:\n    agent.stop()"),
    "in a thread": (BATCH, "t = Thread(target=process_data, args=[None])\nt.start()\nt.join()"),
    "a coroutine": (FUNCTION, "asyncio.run(collect(agent([])))"),
}


@pytest.mark.parametrize(("agent", "example"), EXAMPLES.values(), ids=EXAMPLES)
def test_an_example_is_left_out(agent, example):
    assert split_example(f"{agent}\n{example}\n") == (agent, example)


def test_what_the_agent_needs_stays_even_after_the_example():
    needed = "step = 5\nLIMITS.update(high=step)\nseed = 1\nconfigure(seed)\n"
    assert split_example(f"{BATCH}print(process_data({{}}))\n{needed}")[0] == BATCH + needed


@pytest.mark.parametrize(
    "code",
    [
        BATCH + "unused = 1\nprint(unused)\n",
        BATCH + "if __name__ == '__main__':\n    process_data({})\n",
        BATCH + "process_data = functools.wraps(process_data)(other)\n",
        LISTENER.replace("...", "return only.name") + "only = Watch()\n",
        LISTENER + "Watch.handlers.append(print)\nsetattr(Watch, 'limit', 1)\n",
        "def helper(): ...\nhelper()\n",
        "def process_data(x:\n",
        "def process_data(x, x): ...\nprocess_data(1, 2)\n",
    ],
)
def test_other_code_is_unchanged(code):
    assert split_example(code) == (code, "")
