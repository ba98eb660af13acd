#!/usr/bin/env python3
# zero-dependency grounded search for shell pipelines
import json
import os
import sys
import urllib.error
import urllib.request

ENDPOINT = 'https://generativelanguage.googleapis.com/v1beta/interactions'


def post(payload):
    req = urllib.request.Request(ENDPOINT, data=json.dumps(payload).encode(), headers={
        'Content-Type': 'application/json',
        'x-goog-api-key': os.environ['GEMINI_API_KEY'],
        'Api-Revision': '2026-05-20',
    })
    try:
        with urllib.request.urlopen(req, timeout=120) as r:
            return json.load(r)
    except urllib.error.HTTPError as e:
        sys.exit('askgem: %s %s' % (e.code, e.read().decode()))


def parse(doc):
    text, queries, sources = [], [], []
    for step in doc.get('steps', []):
        t = step.get('type')
        if t == 'google_search_call':
            queries += step.get('arguments', {}).get('queries', [])
        elif t == 'model_output':
            for block in step.get('content', []):
                if block.get('type') != 'text':
                    continue
                text.append(block['text'])
                sources += [(a.get('title'), a['url']) for a in block.get('annotations', []) if a.get('type') == 'url_citation']
    if not text:  # pre-May responses
        text = [o['text'] for o in doc.get('outputs', []) if o.get('type') == 'text']
    return {'output_text': ''.join(text), 'queries': queries, 'sources': sources}


def main():
    res = parse(post({
        'model': os.environ.get('ASKGEM_MODEL', 'gemini-3.5-flash'),
        'input': ' '.join(sys.argv[1:]) or sys.stdin.read(),
        'tools': [{'type': 'google_search'}],
    }))
    print(res['output_text'])
    for n, (title, url) in enumerate(res['sources'], 1):
        print('[%d] %s <%s>' % (n, title, url))


if __name__ == '__main__':
    main()
