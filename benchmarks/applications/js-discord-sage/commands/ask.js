const { SlashCommandBuilder, AttachmentBuilder } = require('discord.js');
const { GoogleGenAI } = require('@google/genai');

const ai = new GoogleGenAI({ apiKey: process.env.GEMINI_KEY });
const state = { interactions: new Map() };

module.exports = {
	data: new SlashCommandBuilder()
		.setName('ask')
		.setDescription('Ask the sage')
		.addStringOption(o => o.setName('q').setDescription('question').setRequired(true))
		.addBooleanOption(o => o.setName('draw').setDescription('answer with a picture')),

	async execute(interaction) {
		await interaction.deferReply();
		const draw = interaction.options.getBoolean('draw');
		const last = state.interactions.get(interaction.channelId);

		const result = await ai.interactions.create({
			model: draw ? 'gemini-3.1-flash-image' : 'gemini-3.5-flash',
			input: interaction.options.getString('q'),
			...(last ? { previous_interaction_id: last.id } : {}),
			...(draw ? { response_format: [{ type: 'text' }, { type: 'image', aspect_ratio: '16:9' }] } : {}),
		});
		state.interactions.set(interaction.channelId, { id: result.id, role: interaction.member.roles.highest.name });
		if (last) console.log(`continuing a thread started by a ${last.role}`);

		const files = result.output_image
			? [new AttachmentBuilder(Buffer.from(result.output_image.data, 'base64'), { name: 'sage.png' })]
			: [];
		await interaction.editReply({ content: (result.output_text || '🧙').slice(0, 2000), files });
	},
};
