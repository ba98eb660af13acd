def spread_steps(*a):
    return None


def wrap_in_list(*a):
    return None


def wrap_text(*a):
    return None
