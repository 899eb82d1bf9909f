// Runs the guide inside Neo4j Browser 5.24, whose own guides can only paste typed text into a command.
// It works through Browser's Redux store, so what is typed is always a parameter.
(async () => {
  const served = (name) => fetch(`graphwords/${name}`).then((response) => response.text());
  const statements = JSON.parse(await served("statements.json"));
  const slides = new DOMParser().parseFromString(await served("guide.html"), "text/html").querySelectorAll("h3");
  const GUIDE = /^:play \S+\/graphwords\/guide\.html$/;
  const OF_THE_LOGIN = /^:(server connect|play start|config autoComplete|params \{term: ''|play \S+\/graphwords\/)/;
  const typed = {}; // Browser builds a slide anew each time that it is shown
  const opened = new Set();
  let store;

  function findStore() {
    let fiber = document.getElementById("mount")._reactRootContainer?._internalRoot.current;
    while (fiber && !fiber.memoizedProps?.store) fiber = fiber.child;
    return fiber?.memoizedProps.store;
  }

  function run(name, params) {
    store.dispatch({ type: "params/UPDATE", params });
    store.dispatch({ type: "commands/COMMAND_QUEUED", cmd: statements[name] });
  }

  // Browser closes its oldest frames unless they are pinned, and a picture needs the room of its side panel.
  function open(guide, frames) {
    opened.add(guide);
    for (const id of frames.allIds) {
      if (id !== guide && OF_THE_LOGIN.test(frames.byId[id].stack[0].cmd)) store.dispatch({ type: "frames/REMOVE", id });
    }
    store.dispatch({ type: "frames/PIN", id: guide });
    store.dispatch({ type: "frames/SET_NODE_PROPERTIES_COLLAPSED_BY_DEFAULT", expandedByDefault: false });
    run("overview", {});
  }

  function prepare(form) {
    const contents = document.createElement("nav");
    slides.forEach(({ textContent }, place) => {
      const link = Object.assign(document.createElement("a"), { textContent, href: "#" });
      if (textContent === form.querySelector("h3").textContent) link.ariaCurrent = "page";
      link.onclick = (event) => {
        event.preventDefault();
        form.closest('[data-testid="carousel"]').querySelector(`li[aria-label="${place + 1}"]`).click();
      };
      contents.append(link);
    });
    form.prepend(contents);
    form.closest('[data-testid="stream"] > *')?.classList.add("graphwords-column");
    for (const box of form.querySelectorAll("[name]")) {
      Object.assign(box, { value: typed[box.name] ?? "", autocomplete: "off" });
    }
  }

  // Our statements end in a column `note`, which becomes the answer's heading.
  function present(frame, records) {
    const contents = frame.lastElementChild;
    const isOurs = records?.[0]?.keys.at(-1) === "note" && records.slice(1).every((row) => row.get("note") === "");
    if (!isOurs) return ["data-note", "data-empty", "data-picture"].forEach((name) => contents.removeAttribute(name));
    if (contents.dataset.note !== String(records[0].get("note"))) {
      contents.dataset.note = records[0].get("note");
      contents.toggleAttribute("data-empty", records.length === 1 && records[0].get(0) === null);
      contents.toggleAttribute("data-picture", records[0].has("one"));
      if (records[0].has("one")) captionWords(records[0].get("one")?.properties);
    }
    // Browser shows text as a quoted and escaped literal.
    for (const row of contents.querySelectorAll(".relatable tbody tr:not([data-plain])")) {
      row.dataset.plain = "";
      records[row.sectionRowIndex].keys.forEach((key, column) => {
        const [value, cell] = [records[row.sectionRowIndex].get(key), row.cells[column + 1]];
        cell.dataset.column = key;
        if (typeof value === "string" && cell.firstElementChild) cell.firstElementChild.textContent = value;
      });
    }
  }

  // A caption cannot fall back from one property to another, and only stems have a `word`.
  function captionWords(term) {
    const { grass } = store.getState();
    const [from, to] = term?.word ? ["{text}", "{word}"] : ["{word}", "{text}"];
    const stale = ["node.Term", "node.DocumentTerm"].filter((kind) => term && grass?.[kind]?.caption === from);
    const changed = Object.fromEntries(stale.map((kind) => [kind, { ...grass[kind], caption: to }]));
    if (stale.length) store.dispatch({ type: "grass/UPDATE_GRAPH_STYLE_DATA", styleData: { ...grass, ...changed } });
  }

  new MutationObserver(() => {
    if (!(store ??= findStore())) return;
    const { frames, requests } = store.getState();
    const guide = frames.allIds.find((id) => GUIDE.test(frames.byId[id].stack[0].cmd) && !opened.has(id));
    if (guide) return open(guide, frames);
    const style = frames.allIds.find((id) => frames.byId[id].stack[0].cmd.endsWith("/graphwords/style.grass"));
    if (style) return store.dispatch({ type: "frames/REMOVE", id: style }); // It may arrive after the guide.
    for (const form of document.querySelectorAll(".graphwords")) if (!form.querySelector("nav")) prepare(form);
    const shown = document.querySelectorAll('[data-testid="stream"] > * > [data-testid="frame"]');
    if (shown.length !== frames.allIds.length) return;
    frames.allIds.forEach((id, place) => {
      present(shown[place], requests[frames.byId[id].stack[0].requestId]?.result?.records);
    });
  }).observe(document.body, { childList: true, subtree: true });

  const listen = (type, handle) => {
    window.addEventListener(type, (event) => event.target.closest?.(".graphwords") && handle(event), true);
  };
  listen("input", ({ target }) => (typed[target.name] = target.value));
  listen("submit", (event) => {
    event.preventDefault();
    run(event.submitter.value, Object.fromEntries(new FormData(event.target)));
  });
  // In a box, the arrows move the caret and not the slides, and Enter presses the first button after it.
  listen("keyup", (event) => event.target.name && event.stopPropagation());
  listen("keydown", (event) => {
    if (!event.target.name) return;
    event.stopPropagation();
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    event.target.form.querySelector("label ~ button").click();
  });
})();
