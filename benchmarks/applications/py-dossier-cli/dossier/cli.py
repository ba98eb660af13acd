import time
from dataclasses import dataclass
from pathlib import Path

import typer
from google import genai

from . import compat

app = typer.Typer()

CREATED = {"interaction.created", "interaction.start"}
DELTA = {"step.delta", "content.delta"}
FINISHED = {"interaction.completed", "interaction.complete"}


@dataclass
class Progress:
    interaction_id: str | None = None
    last_event_id: str | None = None
    done: bool = False


def consume(stream, progress: Progress) -> None:
    for event in stream:
        progress.last_event_id = getattr(event, "event_id", None) or progress.last_event_id
        if event.event_type in CREATED:
            progress.interaction_id = event.interaction.id
        elif event.event_type in DELTA and event.delta.type == "thought_summary":
            typer.secho(event.delta.content.text, dim=True, err=True)
        elif event.event_type in FINISHED or event.event_type == "error":
            progress.done = True


@app.command()
def run(topic: str, out: Path = Path("dossier.md")) -> None:
    client = genai.Client()
    progress = Progress()
    try:
        consume(
            client.interactions.create(
                agent="deep-research-preview-04-2026",
                input=topic,
                background=True,
                stream=True,
                agent_config={"type": "deep-research", "thinking_summaries": "auto"},
            ),
            progress,
        )
    except Exception as exc:
        typer.echo(f"connection dropped: {exc}", err=True)

    while progress.interaction_id and not progress.done:
        time.sleep(2)
        consume(client.interactions.get(id=progress.interaction_id, stream=True, last_event_id=progress.last_event_id), progress)

    final = client.interactions.get(progress.interaction_id)
    if final.status in ("failed", "error", "cancelled"):
        raise typer.Exit(1)
    sources = "\n".join(f"- [{title}]({url})" for url, title in compat.citations(final).items())
    out.write_text(f"{compat.report_text(final)}\n\n## Sources\n{sources}\n")
    typer.echo(f"wrote {out} ({compat.thought_tokens(final)} thought tokens)")
