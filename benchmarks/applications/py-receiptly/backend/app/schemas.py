from pydantic import BaseModel


class LineItem(BaseModel):
    name: str
    amount: float


class Receipt(BaseModel):
    merchant: str
    currency: str
    total: float
    items: list[LineItem]


class AskRequest(BaseModel):
    question: str
    previous_interaction_id: str | None = None
