import base64
import io

import numpy as np
import torch
from PIL import Image

from .api import create_interaction


def tensor_to_block(t):
    buf = io.BytesIO()
    Image.fromarray((t[0].cpu().numpy() * 255).astype(np.uint8)).save(buf, "PNG")
    return {"type": "image", "mime_type": "image/png", "data": base64.b64encode(buf.getvalue()).decode()}


class GeminiCaption:
    RETURN_TYPES = ("STRING",)
    FUNCTION = "run"
    CATEGORY = "Gemini"

    @classmethod
    def INPUT_TYPES(cls):
        return {"required": {"image": ("IMAGE",), "api_key": ("STRING", {})}}

    def run(self, image, api_key):
        data = create_interaction(api_key, {
            "model": "gemini-3.5-flash",
            "input": [tensor_to_block(image), {"type": "text", "text": "Describe this as a diffusion prompt."}],
        })
        # new API exposes the final text directly
        return (data.get("output_text", "").strip(),)  # expect: GIA106


class GeminiImage:
    RETURN_TYPES = ("IMAGE",)
    FUNCTION = "run"
    CATEGORY = "Gemini"

    @classmethod
    def INPUT_TYPES(cls):
        return {"required": {
            "prompt": ("STRING", {"multiline": True}),
            "aspect_ratio": (["1:1", "16:9", "9:16"],),
            "api_key": ("STRING", {}),
        }}

    def run(self, prompt, aspect_ratio, api_key):
        body = {
            "model": "gemini-3.1-flash-image-preview",  # expect: GIA601
            "input": prompt,
            "generation_config": {
                "image_config": {"aspect_ratio": aspect_ratio},  # expect: GIA303
            },
        }
        data = create_interaction(api_key, body)
        outputs = []
        for item in data["outputs"]:  # expect: GIA101
            if item.get("type") == "image":
                img = Image.open(io.BytesIO(base64.b64decode(item["data"]))).convert("RGB")
                outputs.append(torch.from_numpy(np.array(img).astype(np.float32) / 255.0))
        return (torch.stack(outputs),)
