"""The course systems that `tracemark export` writes for. Each module defines `SYSTEM`."""

SYSTEMS = {
    "canvas": "grader.exports.canvas",
    "moodle": "grader.exports.moodle",
    "blackboard": "grader.exports.blackboard",
    "brightspace": "grader.exports.brightspace",
}
