// One question on the page. Its text box is the answer: clicks edit the text, and the picture follows it.

class Entry {
  constructor(section, changed) {
    Object.assign(this, JSON.parse(section.dataset.entry));
    this.section = section;
    this.id = section.dataset.id;
    this.box = section.querySelector(".answer input");
    this.fields = [...section.querySelectorAll(".field")];
    this.buttons = [...section.querySelectorAll("[data-choice]")];
    this.changed = changed;
    this.shapes = this.clickable();
    this.box.addEventListener("input", () => {
      this.toFields();
      this.write(this.box.value);
    });
    for (const field of this.fields) field.addEventListener("input", () => this.write(this.fromFields()));
    for (const button of this.buttons) button.addEventListener("click", () => this.write(button.dataset.choice));
    section.querySelector(".undo")?.addEventListener("click", () => this.list(this.named().slice(0, -1)));
    section.querySelector(".clear").addEventListener("click", () => {
      for (const field of this.fields) field.value = "";
      this.write("");
    });
  }

  get text() {
    return this.box.value.trim();
  }

  // The shapes of the picture that can be picked, by name.
  clickable() {
    const shapes = new Map();
    if (this.mode === "fields") return shapes;
    const key = this.mode === "arcs" ? "arc" : "node";
    for (const shape of this.section.querySelectorAll(`.given [data-${key}]`)) {
      const name = this.labels[shape.dataset[key]];
      if (!this.choices.includes(name)) continue;
      shapes.set(name, shape);
      shape.classList.add("pick");
      shape.ownerSVGElement.setAttribute("role", "group");
      shape.setAttribute("role", "button");
      shape.setAttribute("tabindex", "0");
      shape.setAttribute("aria-label", key === "arc" ? `arc ${this.parent(name)}-${name}` : name);
      shape.addEventListener("click", () => this.pick(name));
      shape.addEventListener("keydown", (event) => {
        if (event.key !== "Enter" && event.key !== " ") return;
        event.preventDefault();
        this.pick(name);
      });
    }
    return shapes;
  }

  parent(name) {
    const place = this.labels.indexOf(name);
    return this.tree.find((node) => node.children.includes(place))?.name;
  }

  isBelow(name, others) {
    const parent = this.parent(name);
    return parent !== undefined && (others.includes(parent) || this.isBelow(parent, others));
  }

  // The answer's words, with `B-E` read as E and `SABG` as four names.
  words(text = this.text) {
    const known = this.choices.map((choice) => choice.toLowerCase());
    const lowerEnd = (whole, ...ends) => {
      const [a, b] = ends.slice(0, 2).map((end) => end.toUpperCase());
      return this.parent(b) === a ? b : this.parent(a) === b ? a : whole;
    };
    const namesArcs = this.tree && ["arcs", "one"].includes(this.mode);
    const spelt = namesArcs ? text.replace(/(\w+) *(?:-*>|[-–—→]) *(\w+)/g, lowerEnd) : text;
    const found = tokens(spelt.replace(/\( *[fgh] *=[^)]*\)|\b[hc](?=\([a-z])|\b(?:limit|depth|pass|cost)\b/gi, " "));
    const isList = ["order", "set"].includes(this.mode);
    const isRun = (word) => isList && [...word].every((letter) => known.includes(letter));
    const isWorking = (word) => isNumber(word) && !known.some(isNumber);
    return found.filter((word) => !isWorking(word)).flatMap((word) => (isRun(word) ? [...word] : [word]));
  }

  named() {
    return this.words().flatMap((word) => this.choices.filter((choice) => choice.toLowerCase() === word));
  }

  pick(name) {
    const named = this.named();
    const toggled = named.includes(name) ? named.filter((each) => each !== name) : [...named, name];
    if (this.mode === "one") this.write(name);
    else if (this.mode === "order") this.list([...named, name]);
    else this.list(this.mode === "verdict" ? ["no", ...toggled] : toggled);
  }

  list(names) {
    this.write(names.join(", "));
  }

  // For a row of zeros and ones, the digits may run together.
  values(text = this.text) {
    const isRow = this.choices.length > 1 && new RegExp(`^[01]{${this.choices.length}}$`).test(text.replace(/\s/g, ""));
    return isRow ? text.match(/[01]/g) : valuesIn(text, this.choices);
  }

  toFields() {
    const values = this.template ? rangeIn(this.text)?.map((end) => (Number.isFinite(end) ? end : "")) : this.values();
    this.fields.forEach((field, at) => (field.value = values?.[at] ?? ""));
  }

  fromFields() {
    const values = this.fields.map((field) => field.value.trim());
    if (!values.some(Boolean)) return "";
    if (!this.template) return values.flatMap((value, at) => (value ? [`${this.choices[at]}=${value}`] : [])).join(", ");
    return values.reduce((text, value, at) => text.replace("{}", () => value || this.blanks[at]), this.template);
  }

  write(text) {
    if (this.box.value !== text) this.box.value = text;
    this.draw();
    this.changed(this);
  }

  draw() {
    const named = this.named();
    for (const [name, shape] of this.shapes) {
      const steps = named.flatMap((each, step) => (each === name ? [step + 1] : []));
      shape.classList.toggle("chosen", steps.length > 0);
      if (this.mode !== "order") shape.setAttribute("aria-pressed", steps.length > 0);
      if (this.mode === "arcs") shape.classList.toggle("lost", this.isBelow(name, named));
      this.tag(shape, { order: steps.join(","), arcs: steps.length ? "✕" : "" }[this.mode]);
    }
    for (const button of this.buttons) {
      const choice = button.dataset.choice;
      button.setAttribute("aria-pressed", this.text.toLowerCase().split(/[ ,]/)[0] === choice);
    }
  }

  // A step number on a node, or a cross on an arc, so that colour is not the only sign.
  tag(shape, words) {
    shape.querySelector(".tag")?.remove();
    if (!words) return;
    const { x, y, width, height } = shape.querySelector(".shape, .line").getBBox();
    const tag = document.createElementNS(shape.namespaceURI, "text");
    tag.classList.add("tag");
    tag.setAttribute("x", x + width / 2);
    tag.setAttribute("y", this.mode === "arcs" ? y + height / 2 : y + (this.tree ? -7 : 6));
    tag.textContent = words;
    shape.append(tag);
  }
}
