"""The keywords, attributes, modules and classes that agents written for ChainStream use."""

import pytest
from model_server import ModelServer, completion
from replay import emitted, listener, replay

from pytest_nlsense.runtime.buffer import Buffer


def test_chainstreams_own_spellings_work(tmp_path):
    code = """
        import chainstream as cs
        from chainstream.agent.base_agent import Agent
        from chainstream.context import AudioBuffer, ImageBuffer
        from chainstream.context.buffer import Buffer, TextBuffer

        class Mine(Agent):
            def __init__(self):
                super().__init__("mine")
                self.out = cs.create_stream(self, "out", type="video")
                self.buffers = [
                    Buffer(maxlen=1, item_type="text"),
                    TextBuffer(max_text_num=2),
                    ImageBuffer(max_image_num=3),
                    AudioBuffer(duration=2),
                ]

            def start(self):
                def keep(item):
                    for buffer in self.buffers:
                        buffer.append(data=item)
                cs.get_stream(self, "a").for_each(listener_func=keep)

            def stop(self):
                plain, text, image, audio = self.buffers
                self.logger.warning("stopping %s", self.logger.name)
                self.out.add_item({
                    "kept": [plain.get_all(), text.read(), image.read(), audio.snapshot()],
                    "about": [[each.maxlen, each.item_type] for each in self.buffers],
                    "same": [cs.agent.base_agent.Agent is cs.Agent, cs.context.Buffer is Buffer],
                })
    """
    result = replay(tmp_path, code, {"a": [1, 2, 3, 4]})
    assert result.outputs["out"] == [
        {
            "kept": [[4], [3, 4], [2, 3, 4], [3, 4]],
            "about": [[1, "text"], [2, "text"], [3, "image"], [2, "audio"]],
            "same": [True, True],
        }
    ], result.message
    assert "stopping mine" in result.stdout


def test_the_released_keywords_still_work_and_an_agent_may_set_its_logger(tmp_path):
    body = """
        buffer = Buffer()
        buffer.append(item=None)
        self.logger = get_model(kinds="image").kinds[0]
        source.for_each(fn=lambda item: {"got": [item, buffer.pop(), self.logger]}, to_stream=out)
    """
    top = "from chainstream.context import Buffer\nfrom chainstream.llm import get_model"
    assert emitted(tmp_path, listener(body, top), {"a": [1]}) == [{"got": [1, None, "image"]}]


@pytest.mark.parametrize("arguments", [{}, {"item": 1, "data": 2}])
def test_append_takes_one_item(arguments):
    with pytest.raises(TypeError, match="exactly one"):
        Buffer().append(**arguments)


def test_a_model_counts_its_tokens(tmp_path):
    body = """
        model = get_model(llm_type=["text", "image"])
        for prompt in ("a", "b", "c"):
            model.query(prompt)
        out.add_item({"used": [model.prompt_tokens, model.completion_tokens, len(model.kinds)]})
    """
    code = listener(body, "from chainstream.llm import get_model")
    with ModelServer(["yes", completion("no", usage=None), "yes"]) as server:
        options = {"model": "scripted", "api_url": server.url}
        assert emitted(tmp_path, code, {"a": [1]}, options=options) == [{"used": [14, 6, 2]}]


@pytest.mark.parametrize(
    "line",
    [
        "import chainstream.memory",
        "from chainstream import action",
        "import chainstream as c; c.runtime",
    ],
)
def test_a_module_that_only_chainstream_has_is_named(tmp_path, line):
    result = replay(tmp_path, listener("pass", line), {"a": [1]})
    assert "memory, action and runtime do not exist here" in result.message
