const { Client, LocalAuth } = require("whatsapp-web.js");
const qrcode = require("qrcode-terminal");
const ai = require("./lib/ai");

const client = new Client({ authStrategy: new LocalAuth() });
client.on("qr", (qr) => qrcode.generate(qr, { small: true }));

client.on("message", async (msg) => {
    if (msg.type !== "chat") return;
    try {
        msg.reply(await ai.tanya(msg.from, msg.body));
    } catch (e) {
        console.log("error gemini", e.message);
        msg.reply("Maaf kak, sistem lagi gangguan 🙏");
    }
});

client.initialize();
