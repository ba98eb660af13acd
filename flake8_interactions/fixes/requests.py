def move_image_config(*a):
    return None


def move_mime_type(*a):
    return None


def move_modalities(*a):
    return None


def remove_header(*a):
    return None


def wrap_schema(*a):
    return None
