def flatten_steps(*a):
    return None


def keep_model_output(*a):
    return None


def use_first_block(*a):
    return None


def use_output_text(*a):
    return None
