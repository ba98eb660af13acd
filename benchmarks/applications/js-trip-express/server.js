const express = require('express');
const gemini = require('./services/gemini.service');

const app = express();

app.get('/events/:city', async (req, res) => res.json(await gemini.whatsOn(req.params.city)));

app.get('/plan/:city', async (req, res) => {
  const plan = await gemini.itinerary(req.params.city, Number(req.query.days) || 2);
  res.json({ first: plan.steps[0].text, all: plan.steps.map((step) => step.text) });
});

app.listen(process.env.PORT || 3000);
