import pytest

from grader.text import decode


@pytest.mark.parametrize("text", ["q → 3", "a: β = ∞\nb: 3 × 4\n", "a: ½\nb: °\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_few_bytes_of_mathematical_signs_are_read_as_written(text, encoding):
    assert decode(text.encode(encoding)) == text
