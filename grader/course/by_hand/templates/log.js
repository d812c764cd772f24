// The entries that this page knows, and their way to the graded folder: through the server, or in a saved file.
// The browser keeps each under a key of its own, so that two tabs cannot undo each other.

const data = JSON.parse(document.getElementById("bar").dataset.review);
const known = new Map();
const byStudent = new Map();
const made = new Map(); // here or in a file that was opened, and not known to be in the folder
const saved = new Set();
const link = { run: "", since: 0, isBusy: false, isDown: false, isStale: false, problem: "" };
let keepsNothing = false;

function kept(action) {
  try {
    return action(localStorage);
  } catch {
    keepsNothing = true;
  }
}

const keyOf = (what, id = "") => `${data.store} ${what} ${id}`;
const randomId = () => [...crypto.getRandomValues(new Uint8Array(10))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
const unsaved = () => [...made.values()].filter((entry) => !saved.has(entry.id));

function learn(entry) {
  if (known.has(entry.id)) return false;
  known.set(entry.id, { ...BLANK, ...entry });
  byStudent.set(entry.student, [...(byStudent.get(entry.student) ?? []), known.get(entry.id)]);
  return true;
}

function adopt(entry) {
  if (learn(entry)) made.set(entry.id, entry);
}

function keep(entry) {
  adopt(entry);
  kept((store) => store.setItem(keyOf("entry", entry.id), JSON.stringify(entry)));
}

function noteSaved(entries) {
  for (const { id } of entries) {
    saved.add(id);
    kept((store) => store.setItem(keyOf("saved", id), "1"));
  }
}

function readKept() {
  for (const [key, value] of kept(Object.entries) ?? []) {
    if (key.startsWith(keyOf("entry"))) adopt(JSON.parse(value));
    if (key.startsWith(keyOf("saved"))) saved.add(key.slice(keyOf("saved").length));
  }
}

// A new entry, which replaces `earlier` and all that they replaced.
function record(fields, earlier = []) {
  const replaces = [...new Set(earlier.flatMap((entry) => [entry.id, ...entry.replaces]))];
  keep({ ...fields, id: randomId(), marker: data.marker, time: new Date().toISOString(), replaces });
}

function saveFile() {
  const lines = [{ format: 2, assignment: data.assignment }, ...made.values()].map((line) => JSON.stringify(line) + "\n");
  const time = new Date().toISOString().slice(0, 19).replace(/\D/g, "").replace(/^\d{8}/, "$&-");
  const download = `${data.marker}-${time}-${randomId().slice(0, 4)}.jsonl`;
  const href = URL.createObjectURL(new Blob(lines, { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download }).click();
  noteSaved(made.values());
  return download;
}

// Returns how many of the file's entries were new here.
async function openFile(file) {
  const [heading, ...entries] = (await file.text()).split("\n").filter((line) => line.trim()).map((line) => JSON.parse(line));
  const isEntry = (entry) => ["id", "kind", "student", "task"].every((field) => typeof entry[field] === "string");
  if (heading.format !== 2 || heading.assignment !== data.assignment || !entries.every(isEntry)) throw new Error(file.name);
  const fresh = entries.filter((entry) => !known.has(entry.id));
  fresh.forEach(keep);
  noteSaved(entries);
  return fresh.length;
}

// Sends what is new, and learns what other markers have done. Returns whether they did anything.
async function exchange() {
  const sent = [...made.values()].slice(0, 2000);
  link.isBusy = true;
  try {
    const response = await fetch(`entries?run=${link.run}&since=${link.since}`, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(sent),
      signal: AbortSignal.timeout(15000),
    });
    const { entries, basis, ...state } = await response.json();
    for (const { id } of sent) {
      made.delete(id);
      kept((store) => store.removeItem(keyOf("entry", id)));
    }
    Object.assign(link, state, { isDown: false, isStale: basis !== data.basis });
    return entries.filter(learn).length > 0;
  } catch {
    link.isDown = true;
    return false;
  } finally {
    link.isBusy = false;
  }
}

data.entries.forEach(learn);
readKept();
