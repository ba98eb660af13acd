"""How far a label is tracked, or a demand is pursued, as bits. They only ever grow, so each is passed on once."""

(
    WITHIN,  # Through the code that is loaded, as far as the calls that led here.
    CALLERS,  # Out to every caller of a function. For a label, into the functions that it is passed to.
    FILES,  # Into the files that are imported.
    IMPORTERS,  # Into the files that import these.
    READERS,  # It is after code that reads a reply.
    BUILDERS,  # It is after code that builds a request.
    USERS,  # It is no mere holder, so it is followed into any file that uses it. So is a function that it is given to.
    # The rest are for labels alone.
    CARRIES,  # It is a value of the API or its address, or it holds one.
    OWN,  # It is more than a holder of its function's arguments, so every caller gets it.
    HOLDER,  # What holds it is tracked too,
    OUTER_HOLDER,  # and what holds that. Deeper values are found by backward queries.
) = (1 << position for position in range(11))

NEAR = WITHIN | CALLERS
FAR = NEAR | FILES
REQUESTS = FAR | IMPORTERS | BUILDERS
DEMANDS = REQUESTS | READERS | USERS
WITH_HOLDERS = OWN | HOLDER | OUTER_HOLDER
EVERYWHERE = FAR | IMPORTERS | READERS | CARRIES | USERS | WITH_HOLDERS


# A detour counts the functions in a row that have no word that a rule asks about. It is not counted for a reply or its
# parts, nor, in the files next to theirs, for the address and the raw response.
ANYWHERE, NEARBY = -2, -1


def of_holder(reach: int) -> int:
    if not reach & HOLDER:
        return 0
    return of_member(reach) & ~(OUTER_HOLDER if reach & OUTER_HOLDER else HOLDER)


def of_member(reach: int) -> int:
    """Each object that a value is put in takes it less far."""
    return reach & ~(USERS if reach & USERS else IMPORTERS if reach & CARRIES else 0)


def of_receiver(reach: int) -> int:
    """How far to look for the function or the object that a tracked label is given to."""
    return reach & (DEMANDS if reach & CARRIES else FAR | BUILDERS)
