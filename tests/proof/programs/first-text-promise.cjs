const { GoogleGenAI } = require("@google/genai");

const ai = new GoogleGenAI({});

ai.interactions
  .create({ model: "gemini-3-pro-image", input: "Design a logo." })
  .then((created) => ai.interactions.get(created.id))
  .then((stored) => {
    console.log(stored.outputs[0].text);
    console.log(stored["outputs"].find((output) => output.type === "image").mime_type);
  });
