"""A seeded sample of the generator's programs."""

import pytest

from tests.proof.generator.trial import tried


@pytest.mark.parametrize(("suffix", "count"), [(".py", 50), (".mjs", 50), (".ts", 80)])
def test_no_safe_fix_of_a_generated_program_is_wrong(suffix, count, tmp_path):
    cases = tried(suffix, count, 0, tmp_path)

    wrong = [str(case) for case in cases if case.faults]
    assert not wrong, "\n".join(wrong)
    assert sum(not case.is_left for case in cases) > count / 3, "a fixer that does nothing is never wrong"
