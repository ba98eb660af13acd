from __future__ import annotations

import asyncio
import logging
import os
from dataclasses import asdict
from functools import lru_cache

from fastmcp import FastMCP
from google import genai
from tenacity import retry, stop_after_attempt, wait_exponential

from .parsing import to_result

logger = logging.getLogger(__name__)
mcp = FastMCP("scholar")

AGENT = os.environ.get("DEEP_RESEARCH_AGENT", "deep-research-pro-preview-12-2025")  # expect: GIA601


@lru_cache(maxsize=1)
def get_client() -> genai.Client:
    return genai.Client(api_key=os.environ["GEMINI_API_KEY"])


@retry(stop=stop_after_attempt(4), wait=wait_exponential(min=2, max=30), reraise=True)
async def _fetch(interaction_id: str):
    return await asyncio.to_thread(get_client().interactions.get, interaction_id)


async def start_research(question: str) -> dict:
    """Start a background research job. Takes 3-20 minutes."""
    interaction = await asyncio.to_thread(
        get_client().interactions.create, input=question, agent=AGENT, background=True
    )
    logger.info("started %s", interaction.id)
    return {"interaction_id": interaction.id, "status": interaction.status}


async def check_research(interaction_id: str) -> dict:
    """Return the status of a job, and its report when it is done."""
    return asdict(to_result(await _fetch(interaction_id)))


async def follow_up(interaction_id: str, question: str) -> str:
    """Ask about a finished report."""
    try:
        interaction = await get_client().aio.interactions.create(
            input=question,
            model="gemini-3-pro-preview",  # expect: GIA601
            previous_interaction_id=interaction_id,
        )
    except Exception as exc:
        logger.exception("follow-up failed")
        return f"Error: {exc}"
    outputs = getattr(interaction, "outputs", [])  # expect: GIA101
    return outputs[-1].text if outputs else "No response received."


for _tool in (start_research, check_research, follow_up):
    mcp.tool(_tool)
