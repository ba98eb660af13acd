from celery import shared_task

from . import llm
from .models import Contact


@shared_task
def draft_follow_up(contact_id, interaction_id):
    contact = Contact.objects.get(pk=contact_id)
    interaction = contact.interactions.get(id=interaction_id)
    if interaction.outputs.get("email") or interaction.role != "rep":
        return

    messages = [{"role": "user", "content": f"Summarise this call with {contact.name}:\n{interaction.notes}"}]
    summary = llm.chat(messages)
    messages.append({"role": "assistant", "content": summary})
    messages.append({"role": "user", "content": "Now draft a follow-up email."})

    interaction.outputs = {"summary": summary, "email": llm.chat(messages)}
    interaction.save(update_fields=["outputs"])
    contact.interactions.create(role="assistant", notes="Follow-up drafted")
