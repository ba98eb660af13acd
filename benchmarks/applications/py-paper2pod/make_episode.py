"""usage: python make_episode.py URL"""
import base64, json, sys, wave

import google.genai as genai

SCRIPT_SCHEMA = dict(
    type="object",
    properties=dict(title=dict(type="string"), dialogue=dict(type="string")),
    required=["title", "dialogue"],
)

c = genai.Client()


def write_script(url):
    req = dict(
        model="gemini-3-flash-preview",
        input=f"Write a 3 minute two-host dialogue (Ada:, Ben:) about {url}",
        tools=[{"type": "url_context"}],
        response_format=SCRIPT_SCHEMA,  # expect: GIA302
    )
    res = c.interactions.create(**req)
    *_, last = res.outputs  # expect: GIA101
    return json.loads(last.text)


def speak(dialogue, path):
    res = c.interactions.create(
        model="gemini-2.5-flash-preview-tts",  # expect: GIA601
        input=dialogue,
        response_modalities=["AUDIO"],
        generation_config={"speech_config": [
            {"voice": "Zephyr", "speaker": "Ada", "language": "en-US"},
            {"voice": "Puck", "speaker": "Ben", "language": "en-US"},
        ]},
    )
    pcm = b"".join(base64.b64decode(o.data) for o in res.outputs if o.type == "audio")  # expect: GIA101
    with wave.open(path, "wb") as wf:
        wf.setnchannels(1); wf.setsampwidth(2); wf.setframerate(24000)
        wf.writeframes(pcm)


def cover(title, path, square=True):
    cfg = {}
    if square:
        cfg["image_config"] = {"aspect_ratio": "1:1"}  # expect: GIA303
    res = c.interactions.create(model="gemini-3-pro-image-preview", input=f"Podcast cover: {title}", generation_config=cfg)  # expect: GIA601
    for o in res.outputs:  # expect: GIA101
        if o.type == "image":
            open(path, "wb").write(base64.b64decode(o.data))
            return
    print("no image :(", res.status)


if __name__ == "__main__":
    s = write_script(sys.argv[1])
    speak(s["dialogue"], "episode.wav")
    cover(s["title"], "cover.png")
