// A house rule can only be ticked under an edition that it supports.

function fit(form) {
  for (const box of form.querySelectorAll("[data-editions]")) {
    box.disabled = !box.dataset.editions.split(" ").includes(form.elements.ruleset.value);
    if (box.disabled) box.checked = false;
  }
}

document.addEventListener("change", ({ target }) => target.name === "ruleset" && fit(target.form));
const fitAll = () => document.querySelectorAll("form.universe").forEach(fit);
document.addEventListener("dplus:shown", fitAll);
addEventListener("pageshow", fitAll);
