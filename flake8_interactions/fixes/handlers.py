def migrate_handler(*a):
    return None
