// A marker's work is a list of rows, just as the saved table has them.
const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("bar").dataset.review);
const templates = [...document.querySelectorAll("template")];
const byHand = data.tasks.filter((task) => task.byHand);
const commentForm = byId("comment").elements;
const groupForm = byId("group").elements;

const rowText = (row) => JSON.stringify(data.columns.map((column) => row[column] ?? ""));
const holds = (rows, row) => rows.some((other) => rowText(other) === rowText(row));
const state = restored();
let isKept = true;
let lastGiven = [];

// What the browser kept, with any changes that were made to the marker's file since.
function restored() {
  const fresh = { rows: data.saved, saved: data.saved, downloaded: data.saved, student: data.students[0], anonymous: false };
  let kept = null;
  try {
    kept = JSON.parse(localStorage.getItem(data.store));
  } catch {
    // A browser that keeps nothing starts from the file.
  }
  if (!kept) return fresh;
  const rows = kept.rows.filter((row) => holds(data.saved, row) || !holds(kept.saved, row));
  const known = [...kept.rows, ...kept.saved, ...kept.downloaded];
  rows.push(...data.saved.filter((row) => !holds(known, row)));
  const student = data.students.includes(kept.student) ? kept.student : fresh.student;
  return { ...kept, rows, student, saved: data.saved };
}

function keep() {
  try {
    localStorage.setItem(data.store, JSON.stringify(state));
  } catch {
    isKept = false;
  }
}

const isUnsaved = () => state.rows.map(rowText).sort().join() !== state.downloaded.map(rowText).sort().join();
const rowsOf = (student, task) => state.rows.filter((row) => row.student === student && (!task || row.task === task.id));
const isMark = (row) => /^[0-9.]/.test(row.points);
const isMarking = (row) => isMark(row) || row.rubric;
const isCurrent = (row) => !row.work || row.work === data.work[row.student];
const isMarked = (student, task) => rowsOf(student, task).some((row) => isMarking(row) && isCurrent(row));
const isDone = (student) => (byHand.length ? byHand.every((task) => isMarked(student, task)) : rowsOf(student).length > 0);

function newRow(student, task, cells) {
  const blank = Object.fromEntries(data.columns.map((column) => [column, ""]));
  return { ...blank, student, task, marker: data.marker, work: data.work[student], format: "1", ...cells };
}

function change(removed, added) {
  state.rows = [...state.rows.filter((row) => !removed.includes(row)), ...added];
  keep();
  showMarks();
}

// Marking a task again says that the marker has read the work as it is now.
function remark(task, removed, added) {
  for (const row of rowsOf(state.student, task)) row.work = data.work[state.student];
  change(removed, added.map((cells) => newRow(state.student, task.id, cells)));
}

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

function toggle(task, item) {
  const given = rowsOf(state.student, task).filter((row) => row.rubric === item.name);
  remark(task, given, given.length ? [] : [{ rubric: item.name }]);
}

function setPoints(task, points) {
  remark(task, rowsOf(state.student, task).filter(isMark), points === "" ? [] : [{ points: String(points) }]);
}

function finish() {
  for (const task of byHand) {
    remark(task, [], rowsOf(state.student, task).some(isMarking) ? [] : [{ points: String(task.points) }]);
  }
}

function scoreOf(task) {
  const rows = rowsOf(state.student, task);
  const amount = (row) => Number(row.points.replace(",", ".")) || 0;
  const deducted = task.rubric.filter((item) => rows.some((row) => row.rubric === item.name));
  const base = rows.some(isMark) ? amount(rows.find(isMark)) : task.points;
  const marked = Math.max(0, deducted.reduce((total, item) => total - item.points, base));
  const adjusted = rows.filter((row) => !isMark(row)).reduce((total, row) => total + amount(row), marked);
  return +Math.min(task.points, Math.max(0, adjusted)).toFixed(2);
}

// The cards are built once, so that the focus stays where it is.
const items = byHand.flatMap((task) => task.rubric.map((item) => ({ task, item })));
const cards = byHand.map((task) => {
  const score = make("span", { className: "score" });
  const boxes = task.rubric.map((item) => make("input", { type: "checkbox", onchange: () => toggle(task, item) }));
  const labels = task.rubric.map((item, place) => {
    const key = items.findIndex((each) => each.item === item) + 1;
    const shortcut = key < 10 ? [make("kbd", {}, String(key))] : [];
    return make("label", { className: "item" }, boxes[place], ...shortcut, item.text || item.name, make("b", {}, `−${item.points}`));
  });
  const points = make("input", { type: "number", min: 0, max: task.points, step: "any", placeholder: task.points });
  points.oninput = () => points.checkValidity() && setPoints(task, points.value === "" ? "" : points.valueAsNumber);
  points.onblur = () => showMarks();
  const words = task.rubric.length ? "Points before the rubric " : "Points ";
  const fields = make("div", { className: "fields" }, make("label", {}, words, points), make("button", { type: "button", onclick: finish }, "Finish"));
  const card = make("section", { className: "card" }, make("h2", {}, task.title, score), ...labels, fields);
  card.dataset.task = task.id;
  byId("manual").append(card);
  return { task, score, boxes, points };
});

function nameOf(place) {
  const { student, name } = templates[place].dataset;
  return state.anonymous ? `Student ${place + 1}` : [student, name !== student && name].filter(Boolean).join(" · ");
}

function showMarks() {
  for (const { task, score, boxes, points } of cards) {
    const rows = rowsOf(state.student, task);
    const stale = rows.some((row) => isMarking(row) && !isCurrent(row)) ? ", but the work has changed" : "";
    score.textContent = rows.some(isMarking) ? `${scoreOf(task)} / ${task.points}${stale}` : `not marked, of ${task.points}`;
    boxes.forEach((box, place) => (box.checked = rows.some((row) => row.rubric === task.rubric[place].name)));
    if (document.activeElement !== points) points.value = rows.find(isMark)?.points.replace(",", ".") ?? "";
  }
  showComments();
  byId("student").replaceChildren(
    ...data.students.map((student, place) => new Option(`${isDone(student) ? "✓ " : ""}${nameOf(place)}`, place, false, student === state.student)),
  );
  const done = data.students.filter(isDone).length;
  byId("progress").textContent = `${done} of ${data.students.length} ${byHand.length ? "marked" : "commented on"}`;
  byId("unsaved").textContent = !isUnsaved() ? "" : isKept ? "Not yet in the file" : "This browser keeps nothing: save before you leave";
}

function showComments() {
  const rows = rowsOf(state.student).filter((row) => !isMarking(row) || row.comment);
  const said = (row) => [isMark(row) ? "" : row.points, row.comment].filter(Boolean).join(" ");
  byId("comments").replaceChildren(
    ...rows.map((row) => {
      const where = row.line ? `, line ${row.line}` : "";
      const remove = make("button", { type: "button", onclick: () => change([row], []) }, "Remove");
      return make("li", {}, make("span", {}, make("b", {}, `${row.task}${where}: `), said(row)), remove);
    }),
  );
  for (const listing of document.querySelectorAll("#work .listing")) {
    listing.querySelectorAll("p").forEach((old) => old.remove());
    for (const row of rows.filter((each) => each.file === listing.dataset.file && isCurrent(each))) {
      listing.querySelector(`[data-line="${parseInt(row.line)}"]`)?.after(make("p", {}, said(row)));
    }
  }
}

function show(place) {
  if (!templates[place]) return;
  state.student = data.students[place];
  byId("work").replaceChildren(templates[place].content.cloneNode(true));
  const files = [...document.querySelectorAll("#work .listing")].map((listing) => listing.dataset.file);
  commentForm.file.replaceChildren(...files.map((file) => new Option(file)));
  commentForm.line.value = "";
  cards.forEach(({ points }) => points.blur());
  keep();
  showMarks();
  scrollTo(0, 0);
}

function isWithinTask(input, taskId) {
  const task = data.tasks.find((each) => each.id === taskId);
  input.setCustomValidity(Math.abs(Number(input.value)) > task.points ? `This task has ${task.points} points.` : "");
  return input.form.reportValidity();
}

function addComment() {
  const { task, file, line, points, comment } = commentForm;
  if (!comment.value.trim() && !points.value) return true;
  if (!isWithinTask(points, task.value)) return false;
  const cells = { points: points.value, comment: comment.value.trim(), line: line.value, file: line.value && file.value };
  comment.value = points.value = line.value = "";
  change([], [newRow(state.student, task.value, cells)]);
  return true;
}

function giveToGroup() {
  const { group, scope, points, comment } = groupForm;
  const { task, students } = data.groups[group.value];
  if ((!comment.value.trim() && !points.value) || !isWithinTask(points, task)) return;
  const chosen = students.filter((student) => scope.value === "all" || data.students.includes(student));
  const rows = chosen.map((student) => newRow(student, task, { points: points.value, comment: comment.value.trim() }));
  lastGiven = rows.filter((row) => !holds(state.rows, row));
  comment.value = points.value = "";
  change([], lastGiven);
  tellGiven(`Given to ${chosen.length} ${chosen.length === 1 ? "student" : "students"}.`);
}

function tellGiven(words) {
  byId("given").textContent = words;
  byId("undo-group").hidden = !lastGiven.length;
}

// An apostrophe keeps a spreadsheet from taking a cell for a formula, or dropping its +.
function cell(text) {
  return `"${(/^[\t\r\n]|^\s*[=+\-@＝＋－＠]/.test(text) ? "'" + text : text).replaceAll('"', '""')}"`;
}

function save() {
  if (!addComment()) return;
  const lines = [data.columns, ...state.rows.map((row) => data.columns.map((column) => cell(row[column] ?? "")))];
  const table = new Blob(["\ufeff", ...lines.map((line) => line.join(",") + "\r\n")], { type: "text/csv" });
  make("a", { href: URL.createObjectURL(table), download: `${data.marker}.csv` }).click();
  state.downloaded = structuredClone(state.rows);
  keep();
  showMarks();
}

// What is typed belongs to the student who is on the screen.
function go(place) {
  if (addComment()) show(place);
  else showMarks();
}

const step = (by) => go(data.students.indexOf(state.student) + by);
const KEYS = {
  j: () => step(1),
  k: () => step(-1),
  f: finish,
  p: () => cards[0]?.points.focus(),
  c: () => commentForm.comment.focus(),
  l: () => commentForm.line.focus(),
  g: () => groupForm.group.focus(),
  h: () => byId("anonymous").click(),
  s: save,
  ...Object.fromEntries(items.slice(0, 9).map(({ task, item }, place) => [place + 1, () => toggle(task, item)])),
};

document.addEventListener("keydown", (event) => {
  const { target, key } = event;
  if (key === "Escape") return target.blur();
  if (key === "Enter" && target.matches("textarea") && !event.shiftKey) {
    event.preventDefault();
    return target.form.requestSubmit();
  }
  if (target.matches("textarea, select, input:not([type=checkbox])") || event.ctrlKey || event.metaKey || event.altKey) return;
  if (!Object.hasOwn(KEYS, key)) return;
  event.preventDefault();
  KEYS[key]();
});
byId("work").addEventListener("click", ({ target }) => {
  const line = target.closest("[data-line]");
  if (!line || !getSelection().isCollapsed) return;
  commentForm.file.value = line.parentElement.dataset.file;
  commentForm.line.value = line.dataset.line;
  commentForm.comment.focus({ preventScroll: true });
});
byId("comment").addEventListener("submit", (event) => {
  event.preventDefault();
  if (addComment()) document.activeElement.blur();
});
byId("group").addEventListener("submit", (event) => {
  event.preventDefault();
  giveToGroup();
});
byId("undo-group").onclick = () => {
  change(lastGiven, []);
  lastGiven = [];
  tellGiven("Taken back.");
};
for (const { points } of [commentForm, groupForm]) points.oninput = () => points.setCustomValidity("");
byId("student").onchange = ({ target }) => go(Number(target.value));
byId("previous").onclick = () => step(-1);
byId("next").onclick = () => step(1);
byId("save").onclick = save;
byId("anonymous").onchange = ({ target }) => {
  state.anonymous = target.checked;
  keep();
  showMarks();
};
addEventListener("pagehide", addComment);
addEventListener("beforeunload", (event) => !isKept && isUnsaved() && event.preventDefault());

byId("anonymous").checked = state.anonymous;
commentForm.task.replaceChildren(...[...byHand, ...data.tasks.filter((task) => !task.byHand)].map((task) => new Option(task.title, task.id)));
groupForm.group.replaceChildren(
  ...data.groups.map(({ task, label, students }, place) => {
    const own = students.filter((student) => data.students.includes(student)).length;
    return new Option(`${task}: ${label} (${own} of mine, ${students.length} in all)`, place);
  }),
);
byId("group").hidden = !data.groups.length;
byId("nobody").hidden = data.students.length > 0;
byId("desk").hidden = !data.students.length;
show(data.students.indexOf(state.student));
