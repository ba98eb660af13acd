import base64
import json
import tempfile
import time

import gradio as gr
from google import genai
from google.genai import types

client = genai.Client()


def _save(data, suffix):
    with tempfile.NamedTemporaryFile(suffix=suffix, delete=False) as f:
        f.write(base64.b64decode(data) if isinstance(data, str) else data)
        return f.name


def storyboard(idea):
    response = client.models.generate_content(
        model="gemini-3.5-flash",
        contents=[{"role": "user", "parts": [{"text": f"Three shots for a reel about {idea}, as a JSON list of strings"}]}],
        config=types.GenerateContentConfig(response_mime_type="application/json"),
    )
    return "\n".join(json.loads(response.text))


def keyframe(shots, ratio):
    try:
        response = client.interactions.create(
            model="gemini-3.1-flash-image",
            input=shots,
            response_format={"type": "image", "aspect_ratio": ratio, "image_size": "1K"},
        )
        if response.output_image:
            return _save(response.output_image.data, ".png")
    except Exception as e:
        print("interactions failed, falling back to generate_content:", e)
    response = client.models.generate_content(
        model="gemini-2.5-flash-image",
        contents=shots,
        config={"response_modalities": ["IMAGE"], "image_config": {"aspect_ratio": ratio}},
    )
    return _save(response.parts[0].inline_data.data, ".png")


def clip(shots, ratio):
    job = client.interactions.create(
        model="gemini-omni-flash-preview",  # expect: GIA601
        input=shots,
        response_format={"type": "video", "aspect_ratio": ratio},
        background=True,
    )
    while job.status == "in_progress":
        time.sleep(5)
        job = client.interactions.get(job.id)
    for step in reversed(job.steps or []):
        if getattr(step, "type", None) != "model_output":
            continue
        for part in step.content or []:
            if part.type == "video" and part.data:
                return _save(part.data, ".mp4")
    raise gr.Error(f"No video came back ({job.status})")


with gr.Blocks() as demo:
    idea, shots = gr.Textbox(label="Idea"), gr.Textbox(label="Shots")
    ratio = gr.Radio(["9:16", "16:9"], value="9:16")
    idea.submit(storyboard, inputs=idea, outputs=shots)
    gr.Button("Keyframe").click(keyframe, inputs=[shots, ratio], outputs=gr.Image())
    gr.Button("Clip").click(clip, inputs=[shots, ratio], outputs=gr.Video())

demo.launch()
