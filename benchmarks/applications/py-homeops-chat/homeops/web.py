import json

from flask import Flask
from flask_sock import Sock

from .assistant import Assistant

app = Flask(__name__)
sock = Sock(app)


@sock.route("/ws")
def chat(ws):
    assistant = Assistant(lambda payload: ws.send(json.dumps(payload)))
    while True:
        event = json.loads(ws.receive())
        if event["type"] == "message":
            assistant.reply(event["text"])
