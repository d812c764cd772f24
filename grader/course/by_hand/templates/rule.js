// What the entries for one student's task come to. rule.py is the same rule, for the gradebook.
"use strict";

const BLANK = { work: "", replaces: [], points: null, rubric: [], adjustment: 0, comment: "", file: "", line: null, seen: [], batch: "" };
const rounded = (points) => Number(points.toFixed(6));
const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);
const pairs = (list) => list.flatMap((one, place) => list.slice(place + 1).map((other) => [one, other]));
const saying = (entry) => JSON.stringify([entry.adjustment, entry.comment, entry.file, entry.line]);

function outcome(task, automatic, entries, work) {
  const replaced = new Set(entries.flatMap((entry) => entry.replaces));
  const live = entries.filter((entry) => !replaced.has(entry.id)).sort((a, b) => (b.work === work) - (a.work === work));
  const allMarks = live.filter((entry) => entry.kind === "mark");
  const marks = allMarks[0]?.work === work ? allMarks.filter((entry) => entry.work === work) : allMarks;
  const said = live.filter((entry) => entry.kind === "comment");
  const comments = said.filter((entry) => said.find((other) => saying(other) === saying(entry)) === entry);
  const conflict = conflictOf(task, live, marks);
  const repeats = pairs(comments.filter((entry) => entry.adjustment)).find((pair) => mayBeOne(...pair)) ?? [];
  const base = marks.length ? pointsOf(task, marks[0]) : automatic;
  const total = conflict.length || base === null ? null : rounded(base + sum(comments.map((entry) => entry.adjustment)));
  return { live, marks, comments, conflict, repeats, score: total === null ? null : Math.min(Math.max(total, 0), task.points) };
}

function pointsOf(task, mark) {
  const base = mark.points ?? task.points;
  const items = [...new Set(mark.rubric)];
  if (!task.is_by_hand || base < 0 || base > task.points || !items.every((name) => Object.hasOwn(task.rubric, name))) return null;
  return Math.max(0, rounded(base - sum(items.map((name) => task.rubric[name].points))));
}

function conflictOf(task, live, marks) {
  const values = new Set(marks.map((mark) => pointsOf(task, mark)));
  if (values.size > 1 || values.has(null)) return marks;
  const differ = (one, other) => (one.kind === "mark") !== (other.kind === "mark") || one.adjustment !== other.adjustment;
  return pairs(live).find(([one, other]) => differ(one, other) && one.replaces.some((id) => other.replaces.includes(id))) ?? [];
}

function mayBeOne(one, other) {
  if (one.adjustment * other.adjustment < 0) return false;
  if (one.line && other.line && (one.file !== other.file || one.line !== other.line)) return false;
  return one.marker !== other.marker || !(other.seen.includes(one.id) || one.seen.includes(other.id));
}
