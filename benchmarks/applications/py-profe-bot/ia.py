import base64
import os

from google import genai

cliente = genai.Client(api_key=os.getenv("GEMINI_API_KEY"))
MODELO = "gemini-2.5-flash"
SISTEMA = "Eres un profesor de inglés paciente. Corrige los errores y explica en español."


async def conversar(turnos):
    interaccion = await cliente.aio.interactions.create(
        model=MODELO, input=turnos, system_instruction=SISTEMA, store=False
    )
    # el último elemento es el texto, antes vienen los pensamientos
    for salida in reversed(interaccion.outputs):  # expect: GIA101
        if salida.type == "text":
            return salida.text
    return "(sin respuesta)"


async def corregir_audio(audio):
    r = await cliente.aio.interactions.create(
        model=MODELO,
        system_instruction=SISTEMA,
        input=[
            {"type": "text", "text": "Transcribe y corrige mi pronunciación"},
            {"type": "audio", "data": base64.b64encode(audio).decode(), "mime_type": "audio/ogg"},
        ],
    )
    return r.outputs[-1].text if r.outputs else "No entendí el audio"  # expect: GIA101, GIA101
