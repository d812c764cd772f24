// Keeps the answers across a reload, and saves them as a file.

const sheet = document.getElementById("sheet");
const entries = [...document.querySelectorAll(".question")].map((section) => new Entry(section, remember));
let storageWorks = true;

// One key for each question, so that two open tabs do not undo each other's work.
function storageKey(entry) {
  return `${sheet.dataset.firstLine} ${entry.id}`;
}

function remember(entry) {
  try {
    localStorage.setItem(storageKey(entry), JSON.stringify([entry.box, ...entry.fields].map((input) => input.value)));
  } catch {
    storageWorks = false;
  }
  entry.section.dispatchEvent(new Event("answered"));
  summarise();
}

function recall(entry) {
  try {
    const values = JSON.parse(localStorage.getItem(storageKey(entry))) ?? [];
    [entry.box, ...entry.fields].forEach((input, at) => (input.value = values[at] ?? ""));
  } catch {
    storageWorks = false;
  }
  entry.draw();
}

function answersFile() {
  const lines = entries.map((entry) => `${entry.id}: ${entry.text}`.trimEnd());
  return `${[sheet.dataset.firstLine, ...lines].join("\n")}\n`;
}

function summarise() {
  const answered = entries.filter((entry) => entry.text).length;
  const warning = storageWorks ? "" : ". This browser cannot keep your work: save before you leave.";
  document.getElementById("progress").textContent = `${answered} of ${entries.length} answered${warning}`;
  document.getElementById("preview").textContent = answersFile();
}

document.getElementById("save").addEventListener("click", () => {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([answersFile()], { type: "text/plain;charset=utf-8" }));
  link.download = sheet.dataset.file;
  link.click();
});

function recallAll() {
  entries.forEach(recall);
  summarise();
}

addEventListener("storage", recallAll);
recallAll();
