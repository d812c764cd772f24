// Sorts and filters the class table. Only a page of rows is in the document, so any class stays quick.
"use strict";

const PAGE = 200;
const table = document.getElementById("class");
const [search, view, count, more] = ["search", "view", "count", "more"].map((id) => document.getElementById(id));
const collator = new Intl.Collator(undefined, { numeric: true, sensitivity: "base" });
const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
const words = (row) => [...row.querySelectorAll("th, .words")].map((cell) => cell.textContent).join(" ");

const students = [...table.tBodies[0].rows].map((row) => ({ row, views: row.dataset.views.split(" ") }));
let limit = PAGE;

function matches(student, terms) {
  if (view.value && !student.views.includes(view.value)) return false;
  return terms.every((term) => (student.words ??= folded(words(student.row))).includes(term));
}

function show(most) {
  limit = most;
  const terms = folded(search.value).split(/\s+/).filter(Boolean);
  const found = students.filter((student) => matches(student, terms));
  const shown = found.slice(0, limit);
  table.tBodies[0].replaceChildren();
  for (const student of shown) table.tBodies[0].append(student.row);
  count.textContent = `Showing ${shown.length} of ${found.length}`;
  more.hidden = shown.length === found.length;
  remember();
}

// The page's entry in the browser's history holds what is shown, so that Back returns to it.
function remember() {
  const sorted = table.querySelector("[aria-sort]");
  const order = sorted && [sorted.cellIndex, sorted.getAttribute("aria-sort") === "ascending" ? 1 : -1];
  history.replaceState({ search: search.value, view: view.value, order, limit: Math.min(limit, students.length) }, "");
}

function restore(state) {
  search.value = state?.search ?? "";
  view.value = state?.view ?? "";
  const heading = table.tHead.rows[0].cells[state?.order?.[0]];
  if (heading) sortBy(heading, state.order[1]);
  show(Math.max(PAGE, state?.limit ?? 0));
}

function filterBy(button) {
  search.value = "";
  view.value = button.dataset.view;
  show(PAGE);
  document.getElementById("students").scrollIntoView();
}

function sortBy(heading, direction = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1) {
  const byWords = heading.classList.contains("words");
  for (const student of students) {
    const text = student.row.cells[heading.cellIndex].textContent;
    const score = parseFloat(text);
    student.key = byWords ? text : Number.isNaN(score) ? -Number.MAX_VALUE : score;
  }
  students.sort((a, b) => direction * (byWords ? collator.compare(a.key, b.key) : a.key - b.key));
  for (const other of table.tHead.rows[0].cells) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", direction > 0 ? "ascending" : "descending");
  show(PAGE);
}

for (const heading of table.tHead.rows[0].cells) {
  const button = document.createElement("button");
  button.append(...heading.childNodes);
  heading.append(button);
  heading.addEventListener("click", () => sortBy(heading));
}
search.addEventListener("input", () => show(PAGE));
view.addEventListener("change", () => show(PAGE));
more.addEventListener("click", () => show(limit * 5));
addEventListener("hashchange", remember);
addEventListener("beforeprint", () => show(Infinity));
addEventListener("afterprint", () => show(PAGE));
document.querySelector(".filters").hidden = false;
for (const button of document.querySelectorAll("[data-view]")) button.addEventListener("click", () => filterBy(button));
restore(history.state);
table.classList.add("paged");
