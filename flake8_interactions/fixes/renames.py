def index_first_result(*a):
    return None


def rename_field(*a):
    return None
