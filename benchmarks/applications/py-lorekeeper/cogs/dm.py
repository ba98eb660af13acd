import logging

import discord
from discord import app_commands
from discord.ext import commands

from campaign import Campaign

log = logging.getLogger("lorekeeper")


class DungeonMaster(commands.Cog):
    def __init__(self, bot):
        self.bot = bot
        self.campaigns: dict[int, Campaign] = {}

    @app_commands.command(description="Take an action")
    async def act(self, interaction: discord.Interaction, action: str):
        await interaction.response.defer()
        campaign = self.campaigns.setdefault(interaction.channel_id, Campaign())
        try:
            story = await campaign.play(interaction.user.display_name, action)
        except Exception:
            log.exception("gemini blew up")
            story = "*The DM drops their dice.* Try again?"
        await interaction.followup.send(story[:2000])

    @app_commands.command(description="Let a role play")
    async def allow(self, interaction: discord.Interaction, role: discord.Role):
        await interaction.channel.set_permissions(role, send_messages=True)
        await interaction.response.send_message(f"{role.mention} joins the party")


async def setup(bot):
    await bot.add_cog(DungeonMaster(bot))
