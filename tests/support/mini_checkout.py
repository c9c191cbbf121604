"""A miniature folder with the layout of a ChainStream checkout. Its tasks and data are invented."""

import io
import zipfile

from PIL import Image
from projects import write

BASE = """
    import chainstream

    class TaskConfigBase(chainstream.agent.Agent):
        def __init__(self):
            super().__init__("a task")

        def init_input_stream(self, runtime):
            raise NotImplementedError

    class SingleAgentTaskConfigBase(TaskConfigBase):
        pass
"""
TAGS = """
    import enum
    from pydantic import BaseModel

    Room = enum.Enum("Room", {"Kitchen": "Kitchen Things", "Garden": "Garden"})

    class TaskTag(BaseModel):
        domain: str = None
"""
COMMON = """
    import os, time
    from pathlib import Path

    import chainstream as cs
    from AgentGenerator.io_model import StreamListDescription
    from PIL import Image

    from ChainStreamSandBox.tasks.task_config_base import SingleAgentTaskConfigBase
    from .task_tag import *

    DATA = Path(__file__).parent.parent / "raw_data"
    REFERENCE = '''
    import time
    import chainstream as cs

    class Answer(cs.agent.Agent):
        def start(self):
            out, began = cs.create_stream(self, "seen"), time.time()
            for name in %r:
                cs.get_stream(self, name).for_each(lambda item, name=name: %s, out)
    '''

    class _Task(SingleAgentTaskConfigBase):
        inputs = ["kettle"]
        answer = "{'stream': name, 'item': item, 'after': round(time.time() - began, 3)}"

        def __init__(self):
            super().__init__()
            print("Loading...")
            self.task_tag = TaskTag(difficulty="Single-step", domain=Room.Kitchen)
            self.input_stream_description = StreamListDescription(streams=[{
                "stream_id": "kettle",
                "description": "Readings: it's a kettle",
                "fields": {"celsius": "the water's heat, float", "absent": "never sent, int"},
            }])
            self.output_stream_description = StreamListDescription(streams=[{
                "stream_id": "misnamed", "description": "What came", "fields": {"item": "a copy"},
            }])
            self.agent_example = REFERENCE % (self.inputs, self.answer)

        def init_input_stream(self, runtime):
            self.streams = [cs.stream.create_stream(self, name) for name in self.inputs]

        def init_output_stream(self, runtime):
            cs.stream.get_stream(self, "seen").for_each(print)

        def start_task(self, runtime):
            self.send(*(stream.add_item for stream in self.streams))
            return {"kettle": ["not what was sent"]}

        def send(self, kettle):
            kettle({"celsius": 1})
"""
TASKS = """
    from ..common import *
    from ..common import _Task

    class Burst(_Task):
        inputs = ["kettle", "lid", "silent"]

        def send(self, kettle, lid, silent):
            lid("open")
            item = {"celsius": 99.0, "note": "007 é", "nested": {"a": [None, True]}}
            kettle(item)
            item["celsius"] = 20
            kettle([item, {"other": "[1]"}])
            (DATA / "cache.txt").write_text("a task's own file")

    class Paced(_Task):
        def send(self, kettle):
            for celsius in (1, 2, 3):
                kettle({"celsius": celsius})
                time.sleep(3600)

    class Interleaved(_Task):
        inputs = ["kettle", "lid"]

        def send(self, kettle, lid):
            kettle({"celsius": 1})
            lid({"open": True})
            kettle({"celsius": 2})
            time.sleep(2.5)
            lid({"open": False})

    class Clip(_Task):
        answer = (
            "{'pixels': [each.getpixel((0, 0)) for each in [*item['frame'], item['still']]], "
            "'size': item['still'].size, 'rest': [item['celsius'], item['place']]}"
        )

        def __init__(self):
            super().__init__()
            self.task_tag = TaskTag(domain=str([Room.Garden, Room.Kitchen]))
            if not os.path.exists(DATA / "camera" / "frames"):
                raise ValueError("no frames")

        def send(self, kettle):
            frames = [Image.open(path) for path in sorted(DATA.glob("camera/frames/*.png"))]
            still = Image.open(DATA / "camera/frames/1.png")
            still.thumbnail((2, 2))
            kettle({"frame": frames, "still": still, "celsius": 5.0, "place": "12"})

    class Asks(_Task):
        answer = "{'reply': cs.llm.get_model().query(item['text'])}"

        def send(self, kettle):
            kettle({"text": (DATA / "notes/archive/note.txt").read_text()})

    class NeverAsks(_Task):
        answer = "cs.llm.get_model() and item"

    class Raises(_Task):
        answer = "item['fahrenheit']"

    class EmitsNothing(_Task):
        answer = "None"

    class NoData(_Task):
        def __init__(self):
            open(DATA / "rain.csv")

    class NoFolder(_Task):
        def __init__(self):
            if not os.path.isdir(DATA / "photos"):
                raise ValueError("no photos")

    class DamagedArchive(_Task):
        def __init__(self):
            open(DATA / "cut/data/a.csv")

    class Buggy(_Task):
        def __init__(self):
            os.path.exists(DATA / "optional.txt")
            int_of({})

    def int_of(values):
        return values["count"]

    class Exits(_Task):
        def __init__(self):
            os._exit(7)

    class SendsASet(_Task):
        def send(self, kettle):
            kettle({"nested": [{1, 2}]})

    class MixesTypes(_Task):
        def send(self, kettle):
            kettle([{"frame": Image.new("L", (1, 1))}, {"frame": "none today"}])

    class Hangs(_Task):
        def __init__(self):
            import threading
            threading.Event().wait()

    class Unlisted(_Task):
        pass
"""
TASK_LIST = """
    from .kitchen_task import *
    from .broken_task import *

    TASKS_WITH_DATA = {cls.__name__: cls for cls in (
        Burst, Paced, Interleaved, Exits, Clip, Asks, NeverAsks, Raises, EmitsNothing, NoData,
        NoFolder, DamagedArchive, Buggy, SendsASet, MixesTypes, NotImportable,
    )}
    print({name: cls() for name, cls in TASKS_WITH_DATA.items()})
"""


def make_checkout(root):
    package = root / "ChainStreamSandBox"
    files = {
        "__init__.py": "raise SystemExit('the sandboxes must not be imported')",
        "tasks/__init__.py": TASK_LIST,
        "tasks/task_config_base.py": BASE,
        "tasks/task_tag.py": TAGS,
        "tasks/common.py": COMMON,
        "tasks/kitchen_task/__init__.py": TASKS,
        "tasks/broken_task/__init__.py": "import a_package_that_is_absent",
        "raw_data/cut/data.zip": "not an archive",
    }
    write(package, files)
    write(root, {"LICENSE": "The terms.", "chainstream/__init__.py": "raise SystemExit('real')"})
    frames = {f"frames/{n}.png": _png(n * 10) for n in (1, 2)}
    _zip(package / "raw_data/camera/any_name.zip", frames)
    _zip(package / "raw_data/notes/archive.zip", {"note.txt": "Is it hot?"})
    return root


def _png(grey):
    file = io.BytesIO()
    Image.new("L", (4, 4), grey).save(file, "png")
    return file.getvalue()


def _zip(path, members):
    path.parent.mkdir(parents=True)
    with zipfile.ZipFile(path, "w") as archive:
        for name, data in members.items():
            archive.writestr(name, data)
