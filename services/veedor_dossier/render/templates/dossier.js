// Without this script a finding's link still leads to its turn, in the last annex.
"use strict";
const panel = document.querySelector("dialog");
let home = null;

function putBack() {
  if (home) home.append(panel.querySelector(".turns"));
  home = null;
}

function openFinding(link) {
  putBack();
  const turn = document.getElementById(link.hash.slice(1));
  home = turn.closest(".conversation");
  const title = home.querySelector("summary").cloneNode(true);
  panel.querySelector("h2").replaceChildren(...title.childNodes);
  panel.lastElementChild.append(turn.parentElement);
  for (const each of panel.querySelectorAll("[data-findings]")) {
    each.classList.toggle("current", each.dataset.findings.split(" ").includes(link.dataset.finding));
  }
  panel.showModal();
  turn.focus({ preventScroll: true });
  const quote = turn.querySelector("mark.current") || turn;
  quote.scrollIntoView({ block: quote.offsetHeight > innerHeight / 2 ? "start" : "center" });
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-finding]");
  if (link) {
    event.preventDefault();
    openFinding(link);
  } else if (event.target === panel || event.target.closest("dialog button")) {
    panel.close();
  }
});
// The event comes late: by then another finding may be open.
panel.addEventListener("close", () => panel.open || putBack());

let unfolded = [];
addEventListener("beforeprint", () => {
  unfolded = [...document.querySelectorAll("details.long:not([open])")];
  for (const each of unfolded) each.open = true;
});
addEventListener("afterprint", () => {
  for (const each of unfolded) each.open = false;
});
