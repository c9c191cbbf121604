"""A video as frames, and a WAV file as clips."""

import io
import json
import struct
import wave
import zipfile

import numpy as np
import pytest
from data_files import fields, load_error, save, sources, task_of
from PIL import Image

from pytest_nlsense import run_agent
from pytest_nlsense.data.media import read_media
from pytest_nlsense.data.timeline import build_timeline
from pytest_nlsense.errors import TaskError
from pytest_nlsense.tasks.brief import make_brief
from pytest_nlsense.tasks.task import Input

FRAMES = fields(seconds="number", frame="image")


def video(path, codec="libx264", **options):
    """Write 24 seconds at two frames a second. Frame n has the grey level 5n."""
    import av

    with av.open(str(path), "w", options=options) as container:
        stream = container.add_stream(codec, 2)
        stream.width, stream.height, stream.gop_size = 32, 16, 6
        for n in range(48):
            frame = av.VideoFrame.from_image(Image.new("RGB", (32, 16), (5 * n,) * 3))
            container.mux(stream.encode(frame))
        container.mux(stream.encode())
    return path


def read(use, path, declared, **options):
    task = task_of(Input("s", use=use, options={"path": str(path), **options}, fields=declared))
    return task, build_timeline(task, 0, sources())


def frame_number(item):
    return round(Image.open(io.BytesIO(read_media(item["frame"]))).getpixel((8, 8))[1] / 5)


@pytest.mark.parametrize(
    ("name", "codec"),
    [("a.mp4", "libx264"), ("a.mkv", "libx264"), ("a.avi", "mpeg4"), ("a.ts", "libx264")],
)
def test_frames_are_timed_by_their_place_and_read_in_any_order(tmp_path, name, codec):
    task, timeline = read("video", video(tmp_path / name, codec), FRAMES, frames_per_second=0.4)
    seconds = [2.5 * n for n in range(10)]
    assert [item["seconds"] for item in timeline.items] == seconds
    assert [time - timeline.start for time in timeline.times] == seconds
    assert make_brief(task, timeline).inputs[0].every == 2.5
    order = [9, 0, 1, 2, 8, 3]
    assert [frame_number(timeline.items[n]) for n in order] == [5 * n for n in order]


@pytest.mark.parametrize(
    ("name", "options"), [("a.mp4", {}), ("a.mp4", {"movflags": "faststart"}), ("a.mkv", {})]
)
def test_a_truncated_video_is_refused(tmp_path, name, options):
    whole = video(tmp_path / name, **options).read_bytes()
    message = load_error(tmp_path / name, whole[: len(whole) * 5 // 6], fields=FRAMES)
    assert "is damaged, or is not a video" in message


def test_a_phones_video_is_turned_upright(tmp_path):
    data = bytearray(video(tmp_path / "a.mov").read_bytes())
    matrix = data.index(b"tkhd") + 44
    data[matrix : matrix + 36] = struct.pack(">9i", 0, 2**16, 0, -(2**16), 0, 0, 0, 0, 2**30)
    _, timeline = read("video", save(tmp_path / "a.mov", bytes(data)), FRAMES)
    assert Image.open(io.BytesIO(read_media(timeline.items[0]["frame"]))).size == (16, 32)


def test_a_list_of_other_files_is_not_a_video(tmp_path):
    video(tmp_path / "real.mp4")
    listing = "ffconcat version 1.0\nfile real.mp4\n"
    assert "is not a video" in load_error(tmp_path / "a.mp4", listing, fields=FRAMES)


def test_the_fields_and_the_rate_are_checked(tmp_path):
    path = video(tmp_path / "a.mp4")
    assert "frame: image" in load_error(path)
    assert "frame: image" in load_error(path, fields=fields(frame="text"))
    with pytest.raises(TaskError, match="`frames_per_second` must be a number"):
        read("video", path, FRAMES, frames_per_second=0)


@pytest.mark.parametrize(
    ("dtype", "scale", "zero"),
    [("int16", 256, 0), ("int32", 2**24, 0), ("float32", 1 / 128, 0), ("uint8", 1, 128)],
)
def test_clips_hold_every_sample_once_in_16_bits(tmp_path, dtype, scale, zero):
    from scipy.io import wavfile

    levels = np.arange(-125, 125).reshape(-1, 2)
    wavfile.write(tmp_path / "a.wav", 100, (levels * scale + zero).astype(dtype))
    _, timeline = read("wav", tmp_path / "a.wav", fields(clip="audio"), clip_seconds=0.5)
    assert [time - timeline.start for time in timeline.times] == [0, 0.5, 1]
    samples = b""
    for item, length in zip(timeline.items, (50, 50, 25), strict=True):
        with wave.open(io.BytesIO(read_media(item["clip"]))) as clip:
            assert clip.getparams()[:4] == (2, 2, 100, length)
            samples += clip.readframes(length)
    assert samples == (levels * 256).astype("int16").tobytes()
    cut = (tmp_path / "a.wav").read_bytes()[:-40]
    assert "is damaged" in load_error(tmp_path / "a.wav", cut, fields=fields(clip="audio"))


def test_an_agent_gets_frames_and_clips_from_an_archive(tmp_path):
    with wave.open(str(tmp_path / "a.wav"), "wb") as sound:
        sound.setparams((1, 3, 100, 0, "NONE", ""))
        sound.writeframes(bytes(3 * 1500))
    with zipfile.ZipFile(tmp_path / "walk.zip", "w") as archive:
        archive.write(video(tmp_path / "a.mp4"), "a.mp4")
        archive.write(tmp_path / "a.wav", "a.wav")
    task = {
        "nlsense": 1,
        "description": "Measure them.",
        "inputs": {
            "camera": {"source": "./walk.zip/a.mp4", "fields": {"frame": "image"}},
            "mic": {"source": "./walk.zip/a.wav", "fields": {"clip": "audio"}},
        },
        "outputs": {"out": {"items": [24, 32, 1000, 500]}},
    }
    agent = """
import wave
def process_data(inputs):
    lengths = [wave.open(item["clip"]).getnframes() for item in inputs["mic"]]
    return {"out": [len(inputs["camera"]), inputs["camera"][0]["frame"].width, *lengths]}
"""
    result = run_agent(save(tmp_path / "walk.yaml", json.dumps(task)), code=agent)
    assert result.status == "passed", result.message
