// The marker's page: shows one work at a time, and turns what the marker does into entries.

const byId = (id) => document.getElementById(id);
const pieces = new Map(data.pieces.map((piece) => [piece.id, piece]));
const byHand = data.tasks.filter((task) => task.is_by_hand);
const taskNamed = (id) => data.tasks.find((task) => task.id === id);
const commentForm = byId("comment").elements;
const groupForm = byId("group").elements;
const view = JSON.parse(kept((store) => store.getItem(keyOf("view"))) ?? "{}");
let piece = null; // the one on the screen
let notice = "";

const shown = (points) => (points === null ? "–" : String(Number(points.toFixed(2))));
const signed = (points) => (points ? (points < 0 ? "−" : "+") + shown(Math.abs(points)) : "");
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
const button = (words, onclick) => make("button", { type: "button", onclick }, words);

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

function standing(task, { id, scores, work } = piece) {
  const entries = (byStudent.get(id) ?? []).filter((entry) => entry.task === task.id);
  return outcome(task, scores[data.tasks.indexOf(task)], entries, work);
}

function isDone(each) {
  const isMarked = ({ marks, score }) => marks[0]?.work === each.work && score !== null;
  if (byHand.length) return byHand.every((task) => isMarked(standing(task, each)));
  return byStudent.has(each.id) && data.tasks.some((task) => standing(task, each).comments.length);
}

function nameOf(id) {
  if (!view.hidesNames) return pieces.get(id).name;
  return data.share.includes(id) ? `Student ${data.share.indexOf(id) + 1}` : "Another marker's student";
}

// What the marker can do. Each is one new entry.

function say(task, fields, earlier, { id, work } = piece) {
  const seen = standing(task, pieces.get(id)).live.filter((entry) => entry.adjustment).map((entry) => entry.id);
  record({ student: id, task: task.id, work, ...(fields.adjustment && { seen }), ...fields }, earlier);
  notice = "";
}

function mark(task, change) {
  const { live, marks, conflict } = standing(task);
  const { points, rubric } = { ...BLANK, ...(conflict.length ? {} : marks[0]), ...change };
  const earlier = live.filter((entry) => entry.kind === "mark" || (entry.kind === "withdrawal" && conflict.includes(entry)));
  const items = rubric.filter((name) => Object.hasOwn(task.rubric, name));
  if (points !== null || items.length) say(task, { kind: "mark", points, rubric: items }, earlier);
  else if (earlier.length) say(task, { kind: "withdrawal" }, earlier);
}

function toggle(task, name) {
  const { marks, conflict } = standing(task);
  const rubric = conflict.length ? [] : (marks[0]?.rubric ?? []);
  mark(task, { rubric: rubric.includes(name) ? rubric.filter((each) => each !== name) : [...rubric, name] });
}

function finish(task) {
  const { marks, conflict } = standing(task);
  if (!conflict.length && marks[0]?.work !== piece.work) mark(task, marks.length ? {} : { points: task.points });
}

// The entry and every other that says the same.
function copiesOf(entry) {
  const { live } = standing(taskNamed(entry.task), pieces.get(entry.student));
  return live.filter((other) => other.kind === "comment" && saying(other) === saying(entry));
}

const withdraw = (entry) => say(taskNamed(entry.task), { kind: "withdrawal" }, copiesOf(entry), pieces.get(entry.student));

// Says it again in place of `earlier`, about the work as it is now.
function repeat(entry, earlier) {
  const { kind, points, rubric, adjustment, comment, file, line, batch } = entry;
  say(taskNamed(entry.task), { kind, points, rubric, adjustment, comment, batch, ...(entry.work === piece.work && { file, line }) }, earlier);
}

// Typed text. It belongs to the work on the screen, so the page does not move on until it is recorded or cleared.

function refuse(input, words) {
  input.setCustomValidity(words);
  notice = `Not recorded. ${words}`;
  return false;
}

// The number in a box, null if it is empty, and false if it is refused.
function numberIn(input, least, most, words) {
  const text = input.value.trim().replace(",", ".").replace("−", "-");
  input.setCustomValidity("");
  if (!text) return null;
  const isPlain = (least < 0 ? /^[+-](\d+\.?\d*|\.\d+)$/ : /^(\d+\.?\d*|\.\d+)$/).test(text);
  return isPlain && least <= Number(text) && Number(text) <= most ? Number(text) : refuse(input, words);
}

const adjustmentIn = (input, most) => numberIn(input, -most, most, `An adjustment needs its sign, and may be from -${most} to +${most}.`);

function takePoints({ task, points }) {
  if (!points.dataset.typed) return true;
  const number = numberIn(points, 0, task.points, `${task.title} takes from 0 to ${task.points} points, not ${points.value}.`);
  if (number === false) return false;
  delete points.dataset.typed;
  mark(task, { points: number });
  return true;
}

function takeComment() {
  const { file, line, points, comment } = commentForm;
  const task = taskNamed(commentForm.task.value);
  if (!comment.value.trim() && !points.value.trim()) return true;
  const lines = listings().find((each) => each.dataset.file === file.value)?.querySelectorAll("[data-line]").length ?? 0;
  const adjustment = adjustmentIn(points, task.points);
  const at = numberIn(line, 1, lines, `${file.value || "The work"} has ${counted(lines, "line")}.`);
  if (adjustment === false || at === false) return false;
  const fields = { kind: "comment", adjustment: adjustment ?? 0, comment: comment.value.trim(), file: at ? file.value : "", line: at && Math.trunc(at) };
  const copies = copiesOf({ ...fields, student: piece.id, task: task.id });
  say(task, fields, copies);
  if (copies.length) notice = "That was there already, and counts once.";
  comment.value = points.value = line.value = "";
  return true;
}

const takeTyped = () => !piece || [...cards.map(takePoints), takeComment()].every(Boolean);
const hasTyped = () => cards.some(({ points }) => points.dataset.typed) || commentForm.comment.value.trim() || commentForm.points.value.trim();

function giveToGroup() {
  const members = chosenMembers();
  const adjustment = adjustmentIn(groupForm.points, Math.min(...members.map(([, task]) => taskNamed(task).points)));
  const fields = { kind: "comment", adjustment: adjustment ?? 0, comment: groupForm.comment.value.trim(), batch: randomId() };
  if (adjustment === false || !(adjustment || fields.comment)) return;
  for (const [student, task] of members) say(taskNamed(task), fields, copiesOf({ ...BLANK, ...fields, student, task }), pieces.get(student));
  groupForm.comment.value = groupForm.points.value = "";
}

function chosenMembers() {
  const members = data.groups[groupForm.group.value]?.members ?? [];
  return members.filter(([student]) => groupForm.scope.value === "all" || data.share.includes(student));
}

// Wraps what the marker does, so that it is shown and sent.
const acting = (action) => (event) => {
  if (event?.type === "submit") event.preventDefault();
  action(event);
  showMarks();
  send();
};

// What is shown. The cards are built once, so that the focus stays where it is.

const items = byHand.flatMap((task) => task.items.map((name) => ({ task, name })));
const cards = byHand.map((task) => {
  const boxes = new Map();
  const labels = task.items.map((name) => {
    const item = task.rubric[name];
    const key = items.findIndex((each) => each.task === task && each.name === name) + 1;
    boxes.set(name, make("input", { type: "checkbox", onchange: acting(() => toggle(task, name)) }));
    const shortcut = key < 10 ? [make("kbd", {}, String(key))] : [];
    return make("label", { className: "item" }, boxes.get(name), ...shortcut, item.text || name, make("b", {}, `−${item.points}`));
  });
  const points = make("input", { inputMode: "decimal", autocomplete: "off", placeholder: task.points });
  const card = { task, boxes, points, score: make("span", { className: "score" }) };
  points.oninput = () => (points.dataset.typed = "yes");
  points.onblur = acting(() => takePoints(card));
  const words = labels.length ? "Points before the rubric " : "Points ";
  const fields = make("div", { className: "fields" }, make("label", {}, words, points), button("Finish", acting(() => takePoints(card) && finish(task))));
  byId("manual").append(make("section", { className: "card" }, make("h2", {}, task.title, card.score), ...labels, fields));
  byId("manual").lastChild.dataset.task = task.id;
  return card;
});

const listings = () => [...document.querySelectorAll("#work .listing")];
const wordsOf = (entry) => [signed(entry.adjustment), entry.comment].filter(Boolean).join(" ");

function showMarks() {
  showStatus();
  if (!piece) return;
  const found = new Map(data.tasks.map((task) => [task, standing(task)]));
  for (const { task, boxes, points, score } of cards) {
    const { marks, conflict } = found.get(task);
    const given = conflict.length ? undefined : marks[0];
    const whose = given && given.work !== piece.work ? ", for earlier work" : given && given.marker !== data.marker ? `, by ${given.marker}` : "";
    score.textContent = conflict.length ? "in conflict" : given ? `${shown(found.get(task).score)} / ${task.points}${whose}` : `not marked, of ${task.points}`;
    boxes.forEach((box, name) => (box.checked = Boolean(given?.rubric.includes(name))));
    if (!points.dataset.typed) points.value = given?.points ?? "";
  }
  for (const row of document.querySelectorAll("#work [data-task]")) {
    const { score, comments } = found.get(taskNamed(row.dataset.task));
    row.querySelector(".earned").textContent = shown(score);
    row.querySelector(".adjusted").textContent = comments.map((entry) => signed(entry.adjustment)).filter(Boolean).join(" ");
  }
  const scores = [...found.values()].map(({ score }) => score);
  byId("total").textContent = shown(scores.includes(null) ? null : sum(scores));
  showDoubts(found);
  showComments([...found.values()].flatMap(({ comments }) => comments));
  showGroups();
  const done = data.share.map((id) => isDone(pieces.get(id)));
  [...byId("student").options].forEach((option, place) => {
    const text = `${done[place] ? "✓ " : ""}${nameOf(data.share[place])}`;
    if (option.textContent !== text) option.textContent = text;
  });
  byId("student").value = data.share.indexOf(piece.id);
  byId("progress").textContent = `${done.filter(Boolean).length} of ${done.length} ${byHand.length ? "marked" : "commented on"}`;
}

function showDoubts(found) {
  const doubts = [...found].flatMap(([task, { conflict, repeats }]) => {
    const told = (entry) => ({ mark: `${shown(pointsOf(task, entry))} points`, comment: wordsOf(entry), withdrawal: "Removed" })[entry.kind];
    const option = (entry) => make("li", {}, `${told(entry)}, from ${entry.marker}`, button("Keep this", acting(() => repeat(entry, conflict))));
    if (conflict.length) return [make("p", {}, `${task.title} has no mark until you choose:`), make("ul", {}, ...conflict.map(option))];
    return repeats.length ? [make("p", {}, `Two adjustments to ${task.title} may be the same one. Remove one, or tell the instructor that both are meant.`)] : [];
  });
  replace(byId("doubts"), doubts);
  byId("doubts").hidden = !doubts.length;
}

// Leaves alone what has not changed, so that a button is not taken from under a click.
function replace(parent, children, key = piece.id) {
  const text = key + children.map((child) => child.textContent).join() + (byStudent.get(piece.id)?.length ?? 0);
  if (parent.shownText !== text) parent.replaceChildren(...children);
  parent.shownText = text;
}

function showComments(comments) {
  const item = (entry) => {
    const isEarlier = entry.work !== piece.work;
    const about = [taskNamed(entry.task).title, entry.line && `line ${entry.line}`, isEarlier && "of earlier work", entry.marker !== data.marker && `from ${entry.marker}`];
    const lines = (data.excerpts[entry.id] ?? []).map(([number, text]) => `${number}  ${text}`).join("\n");
    const words = make("span", {}, make("b", {}, `${about.filter(Boolean).join(", ")}: `), wordsOf(entry), lines && make("pre", {}, lines));
    const keeping = isEarlier && entry.adjustment ? [button("Keep", acting(() => repeat(entry, copiesOf(entry))))] : [];
    return make("li", {}, words, ...keeping, button("Remove", acting(() => withdraw(entry))));
  };
  replace(byId("comments"), comments.map(item));
  for (const listing of listings()) {
    listing.querySelectorAll("p").forEach((old) => old.remove());
    for (const entry of comments.filter((each) => each.file === listing.dataset.file && each.work === piece.work)) {
      listing.querySelector(`[data-line="${Number(entry.line)}"]`)?.after(make("p", {}, wordsOf(entry)));
    }
  }
}

function showGroups() {
  const members = chosenMembers();
  byId("members").textContent = members.map(([student]) => nameOf(student)).join("; ") || "None of them is yours.";
  const replaced = new Set([...known.values()].flatMap((entry) => entry.replaces));
  const batches = new Map();
  for (const entry of known.values()) {
    if (!entry.batch || replaced.has(entry.id) || !pieces.has(entry.student) || !taskNamed(entry.task)) continue;
    if (!batches.has(entry.batch)) batches.set(entry.batch, []);
    batches.get(entry.batch).push(entry);
  }
  const given = [...batches.values()].map((entries) => {
    const each = entries.map((entry) => make("li", {}, nameOf(entry.student), button("Remove", acting(() => withdraw(entry)))));
    const who = make("details", {}, make("summary", {}, `${wordsOf(entries[0])} (${counted(entries.length, "student")})`), make("ul", {}, ...each));
    return make("li", {}, who, button("Take it back", acting(() => entries.forEach(withdraw))));
  });
  replace(byId("given"), given, "");
  byId("group").hidden = !data.groups.length && !given.length;
}

function statusWords() {
  const waiting = (data.isServed ? [...made.values()] : unsaved()).length;
  const where = keepsNothing ? "Do not close this page." : "This browser keeps them meanwhile.";
  if (notice) return notice;
  if (hasTyped()) return "Press Enter to record what you have typed.";
  if (!data.isServed) {
    const holds = `This page holds ${counted(known.size, "change")} to ${counted(byStudent.size, "work")}.`;
    return waiting ? `${holds} ${waiting} not saved yet. ${where}` : `✓ ${holds} None is unsaved.`;
  }
  if (link.isDown) return waiting ? `The server does not answer: ${counted(waiting, "change")} not stored. ${where}` : "The server does not answer. All so far is stored.";
  if (waiting) return "Storing…";
  return link.problem ? `All is stored, but the gradebook is not up to date. ${link.problem}` : "✓ All is stored.";
}

function showStatus() {
  const words = statusWords();
  Object.assign(byId("status"), { textContent: words, title: words, className: words.startsWith("✓") ? "passed" : "partial" });
}

async function send() {
  if (!data.isServed || link.isBusy) return;
  const hasNews = await exchange();
  if (link.isStale && !made.size && !hasTyped() && !groupForm.comment.value) return location.reload();
  hasNews ? showMarks() : showStatus();
  if (made.size && !link.isDown) send();
}

// A served page fetches each work when it is wanted.
async function templateOf(place) {
  const { id, work } = pieces.get(data.share[place]);
  if (!byId(`work-${place}`)) {
    const response = await fetch(`work?${new URLSearchParams({ id, work })}`);
    byId("works").insertAdjacentHTML("beforeend", (await response.json()).html);
  }
  return byId(`work-${place}`);
}

async function show(place) {
  if (!data.share[place]) return;
  piece = pieces.get((view.student = data.share[place]));
  kept((store) => store.setItem(keyOf("view"), JSON.stringify(view)));
  commentForm.line.value = notice = "";
  commentForm.task.selectedIndex = 0;
  byId("work").replaceChildren();
  const template = byId(`work-${place}`) ?? (await templateOf(place).catch(() => null));
  if (piece.id !== data.share[place]) return;
  byId("work").replaceChildren(template?.content.cloneNode(true) ?? "This work could not be fetched. Choose it again when the server answers.");
  for (const listing of document.querySelectorAll("#work [data-shared]")) listing.append(byId(listing.dataset.shared).content.cloneNode(true));
  commentForm.file.replaceChildren(...listings().map((listing) => new Option(listing.dataset.file)));
  showMarks();
  scrollTo(0, 0);
}

const go = (place) => takeTyped() && show(place);
const step = (by) => go(data.share.indexOf(piece.id) + by);
const save = () => !data.isServed && takeTyped() && (notice = `✓ Saved as ${saveFile()}. Add it to the graded folder's marks/.`);
const KEYS = {
  j: () => step(1),
  k: () => step(-1),
  f: () => byHand.forEach(finish),
  p: () => cards[0]?.points.focus() ?? cards[0]?.points.select(),
  c: () => commentForm.comment.focus(),
  l: () => commentForm.line.focus(),
  g: () => groupForm.group.focus(),
  h: () => byId("anonymous").click(),
  s: save,
  ...Object.fromEntries(items.slice(0, 9).map(({ task, name }, place) => [place + 1, () => toggle(task, name)])),
};

document.addEventListener("keydown", (event) => {
  const { target, key } = event;
  if (key === "Escape" || (key === "Enter" && target.matches("#manual input"))) return target.blur();
  if (key === "Enter" && target.matches("textarea") && !event.shiftKey) {
    event.preventDefault();
    return target.form.requestSubmit();
  }
  if (target.matches("textarea, select, input:not([type=checkbox])") || event.ctrlKey || event.metaKey || event.altKey) return;
  if (!piece || !Object.hasOwn(KEYS, key)) return;
  event.preventDefault();
  acting(KEYS[key])();
});
document.addEventListener("input", ({ target }) => {
  target.setCustomValidity("");
  notice = "";
  showStatus();
});
byId("work").addEventListener("click", ({ target }) => {
  const line = target.closest("[data-line]");
  if (!line || !getSelection().isCollapsed) return;
  commentForm.file.value = line.parentElement.dataset.file;
  commentForm.line.value = line.dataset.line;
  commentForm.comment.focus({ preventScroll: true });
});
byId("comment").onsubmit = acting(() => takeComment() && document.activeElement.blur());
byId("group").onsubmit = acting(giveToGroup);
groupForm.group.onchange = groupForm.scope.onchange = showGroups;
byId("student").onchange = acting(({ target }) => go(Number(target.value)));
byId("previous").onclick = acting(() => step(-1));
byId("next").onclick = acting(() => step(1));
byId("anonymous").onchange = acting(({ target }) => {
  view.hidesNames = target.checked;
  kept((store) => store.setItem(keyOf("view"), JSON.stringify(view)));
});
if (data.isServed) {
  setInterval(send, 2000);
} else {
  byId("save").onclick = acting(save);
  byId("open").onclick = () => byId("files").click();
  byId("files").onchange = async ({ target }) => {
    const told = (file) => openFile(file).then((count) => `${file.name} had ${counted(count, "new change")}.`, () => `${file.name} was not saved by a page for this assignment.`);
    notice = (await Promise.all([...target.files].map(told))).join(" ");
    target.value = "";
    showMarks();
  };
}
addEventListener("storage", acting(readKept));
addEventListener("pagehide", takeTyped);
addEventListener("beforeunload", (event) => {
  const isTaken = takeTyped();
  if (!isTaken || (data.isServed ? made.size : keepsNothing && unsaved().length)) event.preventDefault();
  send();
});

byId("anonymous").checked = Boolean(view.hidesNames);
byId("student").append(...data.share.map((_, place) => new Option("", place)));
commentForm.task.append(...[...byHand, ...data.tasks.filter((task) => !task.is_by_hand)].map((task) => new Option(task.title, task.id)));
groupForm.group.append(
  ...data.groups.map(({ label, members }, place) => {
    const own = members.filter(([student]) => data.share.includes(student)).length;
    return new Option(`${label} (${own} of mine, ${members.length} in all)`, place);
  }),
);
byId("nobody").hidden = data.share.length > 0;
byId("desk").hidden = !data.share.length;
acting(() => show(Math.max(0, data.share.indexOf(view.student))))();
