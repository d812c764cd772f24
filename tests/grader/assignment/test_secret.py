import pytest

from grader.assignment.secret import find_secret, secret_file
from grader.errors import InputError


@pytest.fixture
def first_use(monkeypatch, tmp_path):
    monkeypatch.setenv("TRACEMARK_HOME", str(tmp_path))
    monkeypatch.delenv("TRACEMARK_SECRET")


def test_the_option_comes_before_the_environment():
    assert (find_secret("given"), find_secret(None)) == ("given", "test-secret")


def test_a_secret_is_made_once_kept_private_and_announced(first_use, capsys):
    assert find_secret(None) == find_secret(None)
    assert capsys.readouterr().err.count(str(secret_file())) == 1
    assert secret_file().stat().st_mode & 0o077 == 0
    assert "/secret\n" in secret_file().with_name(".gitignore").read_text()


def test_a_secret_saved_by_notepad_reads_the_same(first_use):
    secret_file().write_bytes("# Ours\r\n\r\n0123abcd \r\n".encode("utf-16"))
    assert find_secret(None) == "0123abcd"


def test_an_emptied_secret_file_is_an_error_and_is_not_replaced(first_use):
    secret_file().write_text("")
    with pytest.raises(InputError, match="restore it"):
        find_secret(None)
    assert secret_file().read_text() == ""
