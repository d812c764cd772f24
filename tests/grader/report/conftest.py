import pytest


@pytest.fixture
def show(page, tmp_path):
    """Opens a page from a file, as its reader would."""

    def opened(html):
        path = tmp_path / "page.html"
        path.write_text(html, encoding="utf-8")
        page.goto(path.as_uri())
        return page

    return opened
