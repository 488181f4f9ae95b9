// A preview's choices live in its address, so that a reload, another language and a live update keep them.

document.addEventListener("change", ({ target }) => {
  if (!target.name?.startsWith("choice.")) return;
  const address = new URL(location);
  if (target.value) address.searchParams.set(target.name, target.value);
  else address.searchParams.delete(target.name);
  history.replaceState(null, "", address);
  const refresh = document.getElementById("refresh");
  refresh.href = address;
  refresh.click();
});
