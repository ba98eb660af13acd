import logging
import os
from collections import defaultdict

from telegram import Update
from telegram.ext import Application, CommandHandler, ContextTypes, MessageHandler, filters

import ia

logging.basicConfig(level=logging.INFO)
historiales = defaultdict(list)
MAX_TURNOS = 20


async def reiniciar(update: Update, context: ContextTypes.DEFAULT_TYPE):
    historiales.pop(update.effective_chat.id, None)
    await update.message.reply_text("Listo, empezamos de cero 🙂")


async def mensaje(update: Update, context: ContextTypes.DEFAULT_TYPE):
    historial = historiales[update.effective_chat.id]
    historial.append({"role": "user", "content": update.message.text})  # expect: GIA402
    try:
        respuesta = await ia.conversar(historial[-MAX_TURNOS:])
    except Exception as e:
        logging.error("Error con Gemini: %s", e)
        historial.pop()
        await update.message.reply_text("Ups, algo falló. Intenta otra vez.")
        return
    historial.append({"role": "model", "content": respuesta})  # expect: GIA402
    await update.message.reply_text(respuesta[:4096])


async def nota_de_voz(update: Update, context: ContextTypes.DEFAULT_TYPE):
    archivo = await update.message.voice.get_file()
    audio = await archivo.download_as_bytearray()
    await update.message.reply_text(await ia.corregir_audio(bytes(audio)))


app = Application.builder().token(os.environ["TELEGRAM_TOKEN"]).build()
app.add_handler(CommandHandler("reiniciar", reiniciar))
app.add_handler(MessageHandler(filters.TEXT & ~filters.COMMAND, mensaje))
app.add_handler(MessageHandler(filters.VOICE, nota_de_voz))
app.run_polling()
