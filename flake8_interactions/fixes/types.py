def migrate_types(*a):
    return None
