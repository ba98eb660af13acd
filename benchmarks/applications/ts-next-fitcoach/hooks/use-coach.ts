'use client'

import { useState } from 'react'

export function useCoach() {
  const [messages, setMessages] = useState<{ role: string; content: string }[]>([])

  async function send(message: string) {
    const res = await fetch('/api/coach', { method: 'POST', body: JSON.stringify({ history: messages, message }) })
    let answer = ''
    for (const line of (await res.text()).split('\n').filter(Boolean)) {
      const event = JSON.parse(line)
      if (event.type === 'content.delta') answer += event.text
    }
    setMessages((m) => [...m, { role: 'user', content: message }, { role: 'assistant', content: answer }])
  }

  return { messages, send }
}
