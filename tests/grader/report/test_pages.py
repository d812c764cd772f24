import pytest

from grader.report.pages import environment

CHILD = """{% extends "page.html.j2" %}
{% block style %}p { color: rgb(1, 2, 3); }{% endblock %}
{% block script %}document.querySelector("p").append(" ran");{% endblock %}
{% block body %}<p>{{ words }}</p>{{ stray|safe }}{% endblock %}"""


@pytest.fixture
def render(tmp_path):
    """Each call makes a new environment, as a new process would."""
    (tmp_path / "child.html.j2").write_text(CHILD)
    return lambda stray="": (
        environment.__wrapped__(tmp_path).get_template("child.html.j2").render(words="<b>", stray=stray)
    )


def test_another_package_can_extend_the_page_with_style_and_script(render, show):
    page = show(render())
    assert page.inner_text("p") == "<b> ran"
    assert page.eval_on_selector("p", "p => getComputedStyle(p).color") == "rgb(1, 2, 3)"


def test_a_script_outside_the_script_block_does_not_run(render, browser):
    with browser.new_context(offline=True) as context:
        page = context.new_page()
        page.set_content(render("<script>document.querySelector('p').append(' stray')</script>"))
        assert page.inner_text("p") == "<b> ran"
