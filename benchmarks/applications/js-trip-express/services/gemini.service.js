'use strict';

const axios = require('axios');

class GeminiService {
  constructor() {
    this.http = axios.create({
      baseURL: 'https://generativelanguage.googleapis.com/v1beta',
      headers: { 'x-goog-api-key': process.env.GEMINI_API_KEY },
      timeout: 90000,
    });
  }

  /**
   * @param {string} city
   * @returns {Promise<{text: string, sources: Array, widget: ?string}>}
   */
  async whatsOn(city) {
    const { data } = await this.http.post('/interactions', {
      model: 'gemini-3-flash-preview',
      input: `What is on in ${city} this weekend?`,
      tools: [{ type: 'google_search' }],
    });

    const answer = { text: '', sources: [], widget: null };
    (data.outputs || []).forEach((output) => { // expect: GIA101
      if (output.type === 'text') answer.text += output.text;
      if (output.type === 'google_search_result') {
        output.result.forEach((hit) => {
          answer.sources.push({ name: hit.title, link: hit.url }); // expect: GIA105, GIA105
          answer.widget = answer.widget || hit.rendered_content; // expect: GIA105
        });
      }
    });
    return answer;
  }

  async itinerary(city, days) {
    const payload = {
      model: 'gemini-3-flash-preview',
      input: `Plan ${days} days in ${city}. Reply as JSON: {"steps": [{"time": "", "text": ""}]}`,
      response_mime_type: 'application/json', // expect: GIA301
    };
    const response = await this.http.post('/interactions', payload);
    const [last] = response.data.outputs.slice(-1); // expect: GIA101
    return JSON.parse(last.text);
  }
}

module.exports = new GeminiService();
