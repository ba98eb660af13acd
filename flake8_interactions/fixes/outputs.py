def replace_outputs(*a):
    return None
