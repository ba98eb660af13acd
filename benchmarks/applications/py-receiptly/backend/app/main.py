import json

from fastapi import FastAPI, HTTPException, UploadFile
from fastapi.responses import StreamingResponse

from app.schemas import AskRequest, Receipt
from app.services.gemini_service import gemini_service

app = FastAPI(title="Receiptly")


@app.post("/receipts")
async def upload(file: UploadFile):
    try:
        receipt = gemini_service.extract(await file.read(), file.content_type, Receipt)
    except ValueError as e:
        raise HTTPException(422, f"Could not read receipt: {e}")
    return {**receipt.model_dump(), "category": gemini_service.categorize(receipt.merchant)}


@app.post("/ask")
def ask(body: AskRequest):
    def events():
        for chunk in gemini_service.ask_stream(body.question, body.previous_interaction_id):
            event_type = getattr(chunk, "event_type", None)
            if event_type == "content.delta" and getattr(chunk.delta, "text", None):  # expect: GIA201
                yield f"data: {json.dumps({'type': 'token', 'text': chunk.delta.text})}\n\n"
            elif event_type == "interaction.complete":  # expect: GIA201
                yield f"data: {json.dumps({'type': 'done', 'id': chunk.interaction.id})}\n\n"

    return StreamingResponse(events(), media_type="text/event-stream")
