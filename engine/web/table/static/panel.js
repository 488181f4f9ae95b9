// The actor's panel: choosing targets, and keeping their name and their rulings in sight.

// A list of targets takes one, until its "Several" is ticked.
function showTargets() {
  for (const several of document.querySelectorAll("[data-several]")) {
    const choices = [...several.form.elements].filter((it) => it.name === several.dataset.several);
    const chosen = choices.filter((it) => it.checked && (it.value || !several.checked));
    for (const it of choices) {
      // Of several, no one is meant more than the others.
      it.checked = chosen.includes(it) && (several.checked || chosen.length === 1);
      it.type = several.checked ? "checkbox" : "radio";
    }
  }
}

function tagFor(field) {
  const value = field.type === "checkbox" ? "" : (field.selectedOptions?.[0].text ?? field.value);
  const tag = document.createElement("span");
  tag.className = "tag warning";
  tag.textContent = `${field.closest("label").querySelector("span").textContent} ${value}`.trim();
  return tag;
}

function showWhatIsSet() {
  const isSet = (field) => (field.type === "checkbox" ? field.checked : field.value.trim());
  for (const place of document.querySelectorAll("summary > .set")) {
    const fields = [...place.closest("details").querySelectorAll("input, select")];
    place.replaceChildren(...fields.filter(isSet).map(tagFor));
  }
}

// While the GM types for one character, a turn played elsewhere does not take the panel away.
function stayWithActor() {
  history.replaceState(null, "", document.querySelector("#cast [aria-current]").href);
}

function refresh() {
  showTargets();
  showWhatIsSet();
}

document.addEventListener("input", ({ target }) => {
  if (target.closest(".modifiers")) stayWithActor();
  refresh();
});
document.addEventListener("dplus:shown", refresh);
addEventListener("pageshow", refresh);
// The actor's name sticks just under the toolbar, which may take several lines.
new ResizeObserver(([{ target }]) => {
  document.documentElement.style.setProperty("--toolbar-height", `${target.offsetHeight - 1}px`);
}).observe(document.getElementById("toolbar"), { box: "border-box" });
