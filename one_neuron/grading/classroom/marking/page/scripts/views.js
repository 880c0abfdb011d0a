// The server draws every view, and this swaps it into the page.
import { $, $$, request, say } from "./common.js";
import { inTurn, markStale, refuse, save, showProgress, unsavedForms, watchForms } from "./saving.js";

export let here = location.pathname;

/** Leaves the view, but only once all that was typed in it is saved. */
export async function go(address, method = "pushState") {
  const main = $("main");
  if (main.inert) return;
  main.inert = true;
  await inTurn(() => {}); // a form may be on its way already
  for (const form of unsavedForms())
    if (form.dataset.confirm) refuse(form, form.dataset.confirm);
    else await save(form);
  const [unsaved] = unsavedForms();
  if (!unsaved && "stale" in main.dataset) await redraw();
  else if (!unsaved) await inTurn(() => open(address, method));
  main.inert = false;
  history.replaceState(null, "", here);
  unsaved?.closest("details")?.toggleAttribute("open", true);
  unsaved?.querySelector("[type=text], textarea")?.focus();
}

async function open(address, method) {
  const view = await fetchView(address);
  if (!view) return;
  const question = (main) => main.querySelector("[data-question]")?.dataset.question;
  swap(view, question(view.main) && question(view.main) === question($("main")));
  history[method](null, "", here);
  arrive();
}

export function arrive() {
  watchForms();
  showProgress();
  scrollTo(0, 0);
  ($("[data-start]") ?? $("main")).focus({ preventScroll: true });
  if ($("#files")) checkStatus();
}

/** Draws the view again. Each unsaved form stays as it is, but for the `dropped` one. */
export const redraw = (dropped) =>
  inTurn(async () => {
    const view = await fetchView(here);
    if (!view) return;
    const [focused, kept] = [document.activeElement.id, unsavedForms()];
    swap(view, true);
    for (const form of kept.filter((form) => form !== dropped))
      $$("form:not(.conflict)").find((fresh) => topic(fresh) === topic(form))?.replaceWith(form);
    watchForms();
    showProgress();
    (document.getElementById(focused) ?? $("main")).focus({ preventScroll: true });
    if ($("#files")) checkStatus();
  });

const topic = ({ elements }) => `${elements.subject.value} ${elements.field.value}`;

async function fetchView(address) {
  const response = await request(address).catch(() => null);
  const text = (await response?.text().catch(() => null)) ?? "";
  const page = new DOMParser().parseFromString(text, "text/html");
  const main = page.querySelector("main.view");
  $("#offline").hidden = main !== null;
  return main && { main, title: page.title, address: response.url };
}

/** A marker who has found the numbers that matter wants the same ones for the next student. */
function swap(view, keepFolds) {
  const folds = keepFolds ? $$("details[id]") : [];
  const scrolled = keepFolds ? $(".work")?.scrollTop : 0;
  $("main").replaceWith(view.main);
  say($("#notice"), "");
  [document.title, here] = [view.title, view.address];
  for (const { id, open } of folds) document.getElementById(id)?.toggleAttribute("open", open);
  $(".work")?.scrollTo(0, scrolled);
}

/** Which mark and comment are on show, and as of which changes. */
function versions() {
  const forms = $$("[data-instant]:not([inert])").map((form) => form.elements);
  return JSON.stringify(forms.map((f) => [f.subject.value, f.field.value, f.version.value.split(" ")]));
}

export async function checkStatus() {
  const forms = versions();
  const status = await request(`/mark/status?${new URLSearchParams({ forms })}`)
    .then((response) => response.json())
    .catch(() => null);
  const isBack = status && !$("#offline").hidden;
  $("#offline").hidden = status !== null;
  if (!status) return;
  for (const form of isBack ? unsavedForms() : [])
    if (form.matches("[data-instant]:not(:has(#points:focus))")) save(form);
  // In turn, as the change may be one of this window's own that is still on its way.
  if (status.stale)
    inTurn(() => forms === versions() && !("stale" in $("main").dataset) && markStale());
  say($("#trouble"), status.error);
  // A link that was replaced while it was being pressed would lose the click.
  const fresh = [...new DOMParser().parseFromString(status.files ?? "", "text/html").body.children];
  $$("#files > *").forEach((part, place) => {
    if (!part.isEqualNode(fresh[place])) part.innerHTML = fresh[place]?.innerHTML ?? "";
  });
}
