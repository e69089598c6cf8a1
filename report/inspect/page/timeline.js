// Under the slider, for each search: where its choice changes, and where it stops.

function timelineOf(search, index) {
  const mark = (step, kind, words, explanation) => element("button", {
    class: kind, style: `left: ${(100 * step) / Math.max(lastStep, 1)}%`, title: explanation, "aria-label": explanation,
    onclick: () => goTo(step, index),
  }, element("span", {}, words));
  const end = search.steps.length - 1;
  const changes = search.changes.map((step, place) => {
    const { move } = search.steps[step];
    const hasRoom = (search.changes[place + 1] ?? end) - step > (lastStep * (2 + move.length)) / 100;
    return mark(step, "change", hasRoom ? move : "", `${search.name} changes from ${search.steps[step - 1].move} to ${move} in simulation ${step}`);
  });
  const reason = search.is_proven ? "with a proof" : "at the end of its budget";
  return element("div", { class: "track" },
    element("span", { class: "name" }, search.name), mark(end, "stop", "stops", `${search.name} stops after simulation ${end}, ${reason}`), ...changes);
}

function goToChange(direction) {
  const { changes } = searches[view.tree];
  const step = direction > 0 ? changes.find((each) => each > view.step) : changes.findLast((each) => each < view.step);
  if (step !== undefined) goTo(step);
}
