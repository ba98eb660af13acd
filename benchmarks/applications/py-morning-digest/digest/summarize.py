# -*- coding: utf-8 -*-
"""ニュースの要約 (2026-06: outputs が steps に変わったので対応)"""
import json
import logging
import time

from google import genai

logger = logging.getLogger(__name__)
MODEL = "gemini-3-flash-preview"


def pick_top(client: genai.Client, titles: list[str]) -> list[int]:
    """重要な記事を5件選ぶ"""
    interaction = client.interactions.create(
        model=MODEL,
        input="重要な記事の番号を5つ:\n" + "\n".join(f"{i}. {t}" for i, t in enumerate(titles)),
        response_mime_type="application/json",  # expect: GIA301
        response_format={"type": "array", "items": {"type": "integer"}},
    )
    return json.loads(interaction.steps[-1].text)  # expect: GIA102, GIA103


def summarize(client: genai.Client, url: str) -> str:
    interaction = client.interactions.create(model=MODEL, input=f"3行で要約: {url}", tools=[{"type": "url_context"}])
    parts = []
    for step in interaction.steps or []:
        if step.type == "text":  # expect: GIA103
            parts.append(step.text)  # expect: GIA103
    if not parts:
        logger.warning("要約が空です: %s", url)
    return "".join(parts)


def weekly_report(client: genai.Client, topic: str) -> str:
    job = client.interactions.create(agent="deep-research-preview-04-2026", input=topic, background=True)
    while True:  # expect: GIA604
        job = client.interactions.get(job.id)
        if job.status == "completed":
            break
        if job.status in ("failed", "cancelled"):
            raise RuntimeError(f"調査に失敗: {job.status}")
        time.sleep(20)

    texts = []
    for step in job.steps:
        for item in getattr(step, "content", None) or []:  # expect: GIA104
            if item.type == "text":
                texts.append(item.text)
    return "\n".join(texts)
