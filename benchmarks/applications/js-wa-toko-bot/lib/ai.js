const { GoogleGenAI } = require("@google/genai");

const genai = new GoogleGenAI({ apiKey: process.env.API_KEY });
const sesi = new Map();
const stok = { kopi: 12, teh: 0, gula: 40 };

const tools = [{
    type: "function",
    name: "cek_stok",
    description: "Cek stok barang",
    parameters: { type: "object", properties: { barang: { type: "string" } } },
}];

async function tanya(nomor, pesan) {
    if (!sesi.has(nomor)) sesi.set(nomor, []);
    const riwayat = sesi.get(nomor);
    riwayat.push({ role: "user", content: [{ type: "text", text: pesan }] }); // expect: GIA402

    while (true) {
        const res = await genai.interactions.create({ model: "gemini-2.5-flash", input: riwayat, tools, store: false });
        // simpan jawaban model
        riwayat.push({ role: "model", content: res.outputs }); // expect: GIA402, GIA401

        const panggil = res.outputs.find((o) => o.type == "function_call"); // expect: GIA101
        if (!panggil) {
            const teks = res.outputs.find((o) => o.type == "text"); // expect: GIA101
            return teks ? teks.text : "Bisa diulang kak?";
        }
        riwayat.push({
            role: "user", // expect: GIA402
            content: [{ type: "function_result", name: panggil.name, call_id: panggil.id, result: String(stok[panggil.arguments.barang] || 0) }],
        });
    }
}

module.exports = { tanya };
