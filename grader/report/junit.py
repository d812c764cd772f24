"""A result as JUnit XML: a suite for each task, and a test for each check that carries marks."""

import re
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from grader.report.terminal import explanation, inert
from grader.results import Result, TaskResult

NOT_XML = re.compile("[\ufffe\uffff]")


def junit_xml(result: Result) -> str:
    root = Element("testsuites", name=result.assignment)
    root.extend(_suite(result.assignment, task) for task in result.tasks)
    _count(root)
    indent(root)
    return NOT_XML.sub("\ufffd", tostring(root, "unicode", xml_declaration=False)) + "\n"


def _suite(assignment: str, task: TaskResult) -> Element:
    suite = Element("testsuite", name=task.id)
    checks = {check.id: check.passed for check in task.checks if check.max_score}
    blocked = {check.id: inert(check.verdict) for check in task.checks if check.blocked_by}
    for name, passed in (checks or {task.id: task.status == "passed"}).items():
        case = SubElement(suite, "testcase", classname=f"{assignment}.{task.id}", name=inert(name))
        if task.file:
            case.set("file", task.file)
        if task.status == "pending":
            SubElement(case, "skipped").text = "To be marked by hand."
        elif not passed:
            message = inert(task.failure.fact) if task.failure else "Not met."
            message = blocked.get(name, message)
            tag = "error" if task.status == "error" else "failure"
            SubElement(case, tag, message=message).text = explanation(task)
    _count(suite)
    return suite


def _count(element: Element) -> None:
    for attribute, tag in {"tests": "testcase", "failures": "failure", "errors": "error"}.items():
        element.set(attribute, str(len(element.findall(f".//{tag}"))))
