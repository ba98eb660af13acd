import { GoogleGenAI, Type } from "@google/genai";

const getAI = () => new GoogleGenAI({ apiKey: process.env.API_KEY });

export const suggestIdeas = async (theme: string): Promise<string[]> => {
  const response = await getAI().models.generateContent({
    model: 'gemini-3-flash-preview',
    contents: [{ role: 'user', parts: [{ text: `5 sticker ideas: ${theme}` }] }],
    config: { responseMimeType: "application/json", responseSchema: { type: Type.ARRAY, items: { type: Type.STRING } } },
  });
  return JSON.parse(response.text || "[]");
};

export const generateSticker = async (prompt: string, size?: '1K' | '2K', previousId?: string) => {
  const ai = getAI();
  const request: any = {
    model: 'gemini-3-pro-image-preview', // expect: GIA601
    input: `Die-cut sticker, white border: ${prompt}`,
    response_modalities: ['image'],
    generation_config: {
      image_config: { aspect_ratio: '1:1', ...(size && { image_size: size }) }, // expect: GIA303
    },
  };
  if (previousId) request.previous_interaction_id = previousId;

  try {
    const response: any = await ai.interactions.create(request);
    for (const output of response.outputs || []) { // expect: GIA101
      if (output.type === 'image' && output.data) {
        return { id: response.id as string, url: `data:${output.mime_type};base64,${output.data}` };
      }
    }
    const refusal = response.outputs?.[0]?.text; // expect: GIA101
    throw new Error(refusal || "No image generated.");
  } catch (error) {
    console.error("Gemini API Error:", error);
    throw error;
  }
};
