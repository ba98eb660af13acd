"""`flake8-interactions rule [CODE | --all]`"""

from argparse import Namespace

from flake8_interactions.findings import UsageError
from flake8_interactions.manual import page
from flake8_interactions.rules import all_rules


def run(options: Namespace) -> int:
    rules = all_rules()
    if options.all:
        print("\n".join(map(page, rules.values())), end="")
    elif options.code is None:
        for rule in rules.values():
            print(f"{rule.code}  {rule.severity.value:<7}  {rule.summary}{' (strict)' if rule.strict else ''}")
    elif options.code.upper() in rules:
        print(page(rules[options.code.upper()]), end="")
    else:
        raise UsageError(f"there is no rule {options.code!r}; `flake8-interactions rule` lists them")
    return 0
