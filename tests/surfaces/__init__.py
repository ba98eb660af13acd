"""An SDK's surface: what it declares of the Interactions API, in one form for both languages.

`types` holds, by id, a record (a dict of fields) or a union (a list). A field or a union lists ids, and literals as
`=value`; lists and optional values are looked through. `names` gives the ids of each public name. The resource is the
record `interactions`, whose fields are its methods, and their fields are Python's parameters.
"""
