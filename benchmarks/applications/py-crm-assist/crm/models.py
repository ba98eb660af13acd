from django.db import models


class Contact(models.Model):
    name = models.CharField(max_length=200)
    company = models.CharField(max_length=200)


class Interaction(models.Model):
    contact = models.ForeignKey(Contact, related_name="interactions", on_delete=models.CASCADE)
    role = models.CharField(max_length=20, default="rep")
    notes = models.TextField()
    outputs = models.JSONField(default=dict)
