def convert_history(*a):
    return None
