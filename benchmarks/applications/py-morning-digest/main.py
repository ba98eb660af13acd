import datetime
import os

import feedparser
import requests
from google import genai

from digest.summarize import pick_top, summarize, weekly_report

client = genai.Client()
entries = feedparser.parse(os.environ["FEED_URL"]).entries[:40]
lines = []
for i in pick_top(client, [e.title for e in entries]):
    lines.append(f"*{entries[i].title}*\n{summarize(client, entries[i].link)}")
if datetime.date.today().weekday() == 0:
    lines.append(weekly_report(client, "先週の半導体業界の動向"))
requests.post(os.environ["SLACK_WEBHOOK"], json={"text": "\n\n".join(lines)}, timeout=10)
