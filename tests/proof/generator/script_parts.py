"""The parts of the JavaScript and TypeScript programs. A reply is `r`, and the conversation `history`."""

GRAMMAR = {
    "program": [
        """
        import { GoogleGenAI⟨, type Interactions⟩ } from "@google/genai";

        const ai = new GoogleGenAI({});
        const model = process.env.MODEL⟨!⟩;
        «handler»
        """
    ],
    "handler": [
        "«story»",
        "«story»",
        "async function main() {\n  «story»\n}\nawait main();",
        'try {\n  «story»\n} catch {\n  console.log("caught");\n}',
        'async function main() {\n  «story»\n}\nawait main().catch(() => console.log("caught"));',
    ],
    "story": [*["«source»\n«container»"] * 7, "«history»", "«history»", "«stream»"],
    "source": [
        "const r = await «create»;",
        "const r = await «create»;",
        "const r⟨: any⟩ = await «create»;",
        "const r⟨: Interactions.Interaction⟩ = await ai.interactions.get((await «create»).id);",
        'const { id } = await ai.interactions.create({ model, input: "Hi", background: true });\n'
        "const r = await ai.interactions.get(id);",
        "async function ask() {\n  return «create»;\n}\nconst r = await ask();",
        "«own_type»\nconst r = (await «create»)⟨ as Reply⟩;",
        "«own_type»\n«rest»\nconst r = (await response.json())⟨ as Reply⟩;",
        "«rest»\nconst r = await response.json();",
        "«own_type»\nasync function ask()⟨: Promise<Reply>⟩ {\n  «rest»\n  return response.json();\n}\n"
        "const r = await ask();",
        "«own_type»\nconst all⟨: Reply[]⟩ = [(await «create»)⟨ as unknown as Reply⟩];\nconst r = all[0];",
        "«rest»\nconst r = (await response.json())⟨ as Record<string, any>⟩;",
    ],
    "create": [
        'ai.interactions.create({ model, input: "Hi" })',
        'ai.interactions.create({ model, input: "Hi" })',
        'ai.interactions.create({ model, input: "Hi", response_mime_type: "text/plain" })',
    ],
    "own_type": [
        "⟨interface Reply {\n  id: string;\n  status: string;\n  outputs?: «own_list»;\n}⟩",
        "⟨type Reply = { status?: string; outputs«optional»: «own_list» };⟩",
        "⟨type Reply = { outputs«optional»: «own_list» };⟩",
    ],
    "optional": ["?", ""],
    "own_list": [
        "Array<{ type: string; text?: string; name?: string }>",
        '({ type: "text"; text: string } | { type: "function_call"; name: string })[]',
    ],
    "rest": [
        """
        const response = await fetch(`${process.env.GOOGLE_GEMINI_BASE_URL}/v1beta/interactions`, {
          method: "POST",
          headers: { "x-goog-api-key": "key" },
          body: JSON.stringify({ model, input: "Hi" }),
        });
        """
    ],
    "container": [
        "«guard»",
        "«guard»",
        "{\n  «guard»\n}\n«guard»",
        "function show(r⟨: Interactions.Interaction⟩) {\n  «guard»\n}\nshow(r);",
        "function show(r⟨: any⟩) {\n  «guard»\n}\nshow(r);",
        "[r].forEach((r) => {\n  «guard»\n});",
        "const kept = { r };\nif (kept.r.outputs) console.log(kept.r.outputs.length, kept.r.outputs[0].type);",
    ],
    "guard": [
        "«use»",
        "«use»",
        "«use»",
        "if («test») {\n  «use»\n}",
        'if («test») {\n  «use»\n} else {\n  console.log("nothing");\n}',
        'if (!(«test»)) throw new Error("nothing");\n«use»',
    ],
    "test": [
        "r.outputs",
        "r.outputs?.length",
        "r.outputs && r.outputs.length > 0",
        "r.outputs !== undefined",
        "Array.isArray(r.outputs)",
        '"outputs" in r',
        'r.outputs?.at(-1)?.type === "text"',
        'r.outputs?.some((o) => o.type === "function_call")',
    ],
    "use": [
        *["const value = «text»;\n«escape»", "console.log(«text»);", "console.log(«measure»);"] * 2,
        'const last = «list».at(-1);\nif (last?.type === "text") console.log(last.text);',
        'if (r.outputs && r.outputs[0].type === "text") console.log(r.outputs[0].text);',
        "for (const o of «list») {\n  «item_use»\n}",
        "for (const o of «list») {\n  «item_use»\n}",
        "r.outputs?.forEach((o⟨: any⟩, i⟨: number⟩) => {\n  console.log(i);\n  «item_use»\n});",
        "const { outputs } = r;\nconsole.log(outputs?.length);",
        "const { outputs: [first] = [] } = r;\nconsole.log(first?.type);",
        "const { status, outputs = [] } = r;\nconsole.log(status, outputs.length);",
        "function kind(o⟨: Interactions.Content⟩) {\n  return typeof o;\n}\nconsole.log(«list».map(kind));",
        "const items = «list»;\n«list_escape»",
        "const value = (r.outputs⟨!⟩.pop()⟨ as any⟩).text;\n«escape»",
        "const later = () => «text»;\nconsole.log(later());",
        "const summary = { outputs: r.outputs, count: r.outputs?.length };\nconsole.log(JSON.stringify(summary));",
    ],
    "list": ["r.outputs⟨!⟩", "r.outputs⟨!⟩", "(r.outputs ?? [])", "(r.outputs || [])", 'r["outputs"]⟨!⟩'],
    "text": [
        "(«list».at(-1)⟨ as any⟩).text",
        "(«list».at(-1)⟨ as Interactions.TextContent⟩).text.trim()",
        "(r.outputs⟨!⟩[r.outputs⟨!⟩.length - 1]⟨ as { text: string }⟩).text",
        "(r.outputs?.[r.outputs.length - 1]⟨ as any⟩)?.text",
        '((r?.outputs?.[0]⟨ as any⟩)?.text ?? "none")',
        "(r.outputs && (r.outputs.at(-1)⟨ as any⟩).text)",
        '«list».map((o) => (o.type === "text" ? o.text : "")).join("")',
        '«list».findLast((o) => o.type === "text")?.text',
    ],
    "measure": [
        "«list».length",
        "r.outputs?.length",
        "r.outputs === undefined",
        "typeof r.outputs",
        "«list» === r.outputs",
        "«list».indexOf(r.outputs⟨!⟩[0])",
        "«list».slice(1).map((o) => o.type)",
        'r.outputs?.find((o) => o.type === "function_call")?.name',
        'r.outputs?.filter((o) => o.type === "function_call").length',
        'r.outputs?.some((o) => o.type === "thought")',
        '«list».findIndex((o) => o.type === "function_call")',
        "JSON.stringify(r.outputs)",
        "r.outputs",
    ],
    "item_use": [
        "console.log(o.type);",
        'if (o.type === "text") console.log(o.text);',
        'if (o.type === "function_call") console.log(o.name);',
        'if (o.type === "function_call") console.log(o.name);\nelse console.log("other");',
        'if (o.type === "thought") console.log(o.signature, o.summary?.length);',
        'if (o.type === "image") console.log(o.mime_type, o.data);',
        'if ("text" in o) console.log(o.text);',
        'switch (o.type) {\n  case "text":\n    console.log(o.text);\n    break;\n  default:\n    console.log("?");\n}',
        "console.log(Object.keys(o), { ...o });",
    ],
    "escape": [
        "console.log(value);",
        "console.log(`<${value}>`);",
        "console.log(value.length);",
        'console.log(value === "It comes back.");',
        'console.log(value ? "yes" : "no");',
        "console.log(JSON.stringify({ value }));",
    ],
    "list_escape": [
        "items.reverse();\nconsole.log(r.outputs⟨!⟩[0].type);",
        "items.length = 1;\nconsole.log(r.outputs?.length);",
        "const trim = (found⟨: unknown[]⟩) => found.pop();\ntrim(items);\nconsole.log(r.outputs?.length);",
        "const all⟨: Interactions.Content[]⟩ = [];\nall.push(...items);\nconsole.log(all.length);",
        "const box⟨: { all?: Interactions.Content[] }⟩ = {};\nbox.all = items;\nconsole.log(box.all.length);",
        "const box⟨: { all: Interactions.Content[] }⟩ = { all: items };\nconsole.log(box.all.length);",
        "const [first, ...rest] = items;\nconsole.log(first.type, rest.length);",
        "console.log(new Set([items, r.outputs]).size);",
        "console.log(Object.is(items, r.outputs));",
    ],
    "history": [
        """
        const history«history_type» = [«turn»];
        const r = await ai.interactions.create({ model, input: history });
        «replay»
        history.push(«turn»);
        «history_use»
        «send»
        """,
        """
        const r = await «create»;
        const history = [{ type: "text"⟨ as const⟩, text: "Look:" }, ...(r.outputs ?? [])];
        «send»
        """,
    ],
    "history_type": ["", "⟨: any[]⟩", "⟨: Interactions.Turn[]⟩", "⟨: { role: string; content: any }[]⟩"],
    "turn": [
        '{ role: "user", content: "Hi" }',
        '{ role: "user", content: `Ask ${model.length} questions about the tide` }',
        '{ role: "user", content: [{ type: "text"⟨ as const⟩, text: "Hi" }] }',
    ],
    "replay": [
        'history.push({ role: "model", content: "Hello" });',
        'history.push({ role: "model", content: r.outputs ?? [] });',
        'history.push({ role: "model", content: [...r.outputs⟨!⟩] });',
        'if (r.outputs) history.push({ role: "model", content: [...r.outputs] });',
        'history.push({ role: "model", content: (r.outputs ?? []).filter((o) => o.type === "text") });',
        """
        for (const o of r.outputs ?? []) {
          if (o.type === "function_call") {
            history.push({ role: "model", content: [o] });
            history.push({ role: "user", content: [{ type: "function_result", call_id: o.id, result: "high" }] });
          }
        }
        """,
    ],
    "history_use": [
        "",
        "",
        "console.log(history.length);",
        "console.log(history.map((turn) => turn.role));",
        "history.shift();",
    ],
    "send": [
        'const echo = await ai.interactions.create({ model: "gemini-echo", input: «input» });\n«echo»',
        'const request = { model: "gemini-echo", input: «input» };\n'
        "const echo = await ai.interactions.create(request);\n«echo»",
    ],
    "echo": ["console.log((echo.outputs⟨!⟩.at(-1)⟨ as Interactions.TextContent⟩).text);"],
    "input": ["history", "history", "history.slice(-2)", "[...history]"],
    "stream": [
        'for await (const event of await ai.interactions.create({ model, input: "Hi", stream: true })) {\n'
        "  «branches»\n}"
    ],
    "branches": ["«branch»", "«branch»\n«branch»"],
    "branch": [
        'if (event.event_type === "content.delta" && event.delta.type === "text") console.log(event.delta.text);',
        'if (event.event_type === "content.delta") console.log(event.delta.type);',
        'if (event.event_type === "content.start" && event.content.type === "thought") console.log("thinking");',
        'if (event.event_type === "content.stop") console.log("stop");',
        'if (event.event_type === "content.start") continue; else console.log("other");',
        'if (event.event_type === "content.delta") console.log("text" in event.delta ? event.delta.text : "-");',
        'if (event.event_type === "interaction.complete") console.log(event.interaction.status);',
    ],
}
