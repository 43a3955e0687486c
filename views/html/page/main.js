// Keys, buttons, the slider and links, which change the view and draw it again.

const EVENTS = ["evict", "split", "spill", "fail"];
const VECTOR_BANK = 1;

/** @type {View} */
const shown = {
    state: new State(),
    bank: VECTOR_BANK,
    plain: data.plain,
    picture: data.picture,
};
const slider = /** @type {HTMLInputElement} */ (byId("slider"));

/** @type {Record<string, (view: View) => Picture>} By the id of its button. */
const PICTURES = {
    registers: registerPicture,
    interference: interferencePicture,
    flow: flowPicture,
};

function drawPicture() {
    const {box, caption, parts} = PICTURES[shown.picture](shown);
    const attributes = {class: shown.picture, "aria-label": shown.picture, viewBox: box.join(" ")};
    fill(byId("picture"), attributes, parts);
    fill(byId("caption"), {}, caption);
    for (const id of Object.keys(PICTURES)) {
        byId(id).setAttribute("aria-pressed", String(id === shown.picture));
    }
}

function draw() {
    const {number} = shown.state;
    drawCode(shown);
    drawStep(shown);
    drawPicture();
    byId("plain").setAttribute("aria-pressed", String(shown.plain));
    slider.value = String(number);
    fill(byId("position"), {href: `#step=${number}`}, [`step ${number} of ${data.final}`]);
    for (const [id, target] of Object.entries(BUTTONS)) {
        byId(id).setAttribute("aria-disabled", String(heldStep(target()) === number));
    }
    Array.from(byId("banks").children)
        .forEach((button, bank) =>
                     button.setAttribute("aria-pressed", String(bank === shown.bank)));
}

/** @param {number} number */
function heldStep(number) {
    return Math.min(Math.max(number, data.first), lastStep);
}

/** @param {Value | undefined} value */
function choose(value) {
    shown.chosen = value;
    shown.bank = value && value.bank < data.banks.length ? value.bank : shown.bank;
    draw();
}

/** @param {number} number */
function showStep(number) {
    const {state} = shown;
    state.seek(heldStep(number));
    shown.bank = state.step.round === "sgpr" ? 0 : VECTOR_BANK;
    choose(state.value(state.step.values[0]));
    revealRow(shown, isFresh, isInRange);
}

/** Also names the step in the address, without filling the history.
 * @param {number} number */
function goTo(number) {
    showStep(number);
    try {
        history.replaceState(null, "", `#step=${shown.state.number}`);
    } catch (refusal) {
        // A sandboxed frame may not, and Safari limits how often. #position still has the link.
    }
}

/** @param {number} otherwise */
function stepInAddress(otherwise) {
    const match = /^#step=(\d+)$/.exec(location.hash);
    return match ? Number(match[1]) : otherwise;
}

/** The present step if there is none.
 * @param {number} direction @param {string[]} kinds */
function nextOfKind(direction, kinds) {
    const present = shown.state.number;
    for (let at = present + direction; at === heldStep(at); at += direction) {
        if (kinds.includes(data.steps[at - data.first].kind)) {
            return at;
        }
    }
    return present;
}

/** @type {Record<string, () => number>} Where each leads. */
const BUTTONS = {
    "to-first": () => data.first,
    "event-back": () => nextOfKind(-1, EVENTS),
    back: () => shown.state.number - 1,
    forward: () => shown.state.number + 1,
    "event-forward": () => nextOfKind(1, EVENTS),
    "to-last": () => lastStep,
};

/** @type {Map<string, () => number>} */
const STEP_KEYS = new Map([
    ["Home", BUTTONS["to-first"]],
    ["(", BUTTONS["to-first"]],
    ["{", BUTTONS["event-back"]],
    ["ArrowLeft", BUTTONS.back],
    ["[", BUTTONS.back],
    ["ArrowRight", BUTTONS.forward],
    ["]", BUTTONS.forward],
    ["}", BUTTONS["event-forward"]],
    ["End", BUTTONS["to-last"]],
    [")", BUTTONS["to-last"]],
]);
for (const [key, kinds] of Object.entries(
         {e: ["evict"], t: ["split"], s: ["spill"], r: ["round", "pass"]})) {
    STEP_KEYS.set(key, () => nextOfKind(1, kinds));
    STEP_KEYS.set(key.toUpperCase(), () => nextOfKind(-1, kinds));
}

/** @param {number} bank */
function showBank(bank) {
    shown.bank = bank % data.banks.length;
    draw();
}

/** @param {string} picture */
function showPicture(picture) {
    shown.picture = picture;
    draw();
}

function switchView() {
    shown.plain = !shown.plain;
    drawSurroundings(shown);
    draw();
}

function showGlossary() {
    const pane = byId("glossary-pane");
    const isOpen = pane.toggleAttribute("open");
    const side = byId("side");
    side.scrollTop = isOpen ? pane.offsetTop - side.offsetTop : 0;
}

const VIEW_KEYS = new Map([
    ["v", () => showBank(shown.bank + 1)],
    ["V", switchView],
    ["3", () => showPicture("registers")],
    ["I", () => showPicture("interference")],
    ["F", () => showPicture("flow")],
    ["K", showGlossary],
]);

/** @param {string} name A value's or a block's. */
function reveal(name) {
    if (name.startsWith("bb.")) {
        revealRow(shown, (look) => look.words === `${name}:`);
    } else {
        choose(shown.state.values().find((value) => value.name === name));
        revealRow(shown, isInRange);
    }
}

/** What a key or a `:` command of the explorer does here, if anything.
 * @param {string} typed @returns {(() => void) | undefined} */
function actionFor(typed) {
    const target = STEP_KEYS.get(typed);
    const step = /^:(?:step )?(\d+)$/.exec(typed);
    if (target || step) {
        return () => goTo(target ? target() : Number(step && step[1]));
    }
    return /^:(%\w+|bb\.\d+)$/.test(typed) ? () => reveal(typed.slice(1)) : VIEW_KEYS.get(typed);
}

/** Many keyboards need AltGr or Option for brackets.
 * @param {KeyboardEvent} event */
function isBrowserShortcut(event) {
    const typesBracket = event.altKey && "[]{}".includes(event.key);
    return event.metaKey || ((event.ctrlKey || event.altKey) && !typesBracket);
}

/** @param {KeyboardEvent} event */
function onKey(event) {
    const action = actionFor(event.key);
    if (action && !isBrowserShortcut(event)) {
        event.preventDefault();
        action();
    }
}

/** @param {MouseEvent} event */
function onClick(event) {
    const link = event.target instanceof Element &&
        event.target.closest("[data-key], [data-value], [data-block]");
    if (!link) {
        return;
    }
    const action = actionFor(link.getAttribute("data-key") || "");
    const value = link.getAttribute("data-value");
    if (action) {
        action();
    } else if (value && byId("code").contains(link)) {
        choose(shown.state.values().find(({name}) => name === value));
    } else {
        reveal(value || link.getAttribute("data-block") || "");
    }
}

function onScroll() {
    if (codeLooks.length > CODE.mostRows) {
        drawRows(shown);
    }
}

function drawTimeline() {
    fill(slider, {min: data.first, max: lastStep}, []);
    const ticks = data.steps.flatMap(({kind}, x) => EVENTS.includes(kind) ?
                                         [svg("line", {class: kind, x1: x, x2: x, y1: 0, y2: 1})] :
                                         []);
    fill(byId("events"), {viewBox: `0 0 ${Math.max(lastStep - data.first, 1)} 1`}, ticks);
}

function start() {
    drawSurroundings(shown);
    drawTimeline();
    data.banks.forEach(({name}, bank) => {
        const button = html("button", {title: "v changes the bank"}, [name]);
        button.addEventListener("click", () => showBank(bank));
        byId("banks").append(button);
    });
    for (const [id, target] of Object.entries(BUTTONS)) {
        byId(id).addEventListener("click", () => goTo(target()));
    }
    for (const id of Object.keys(PICTURES)) {
        byId(id).addEventListener("click", () => showPicture(id));
    }
    byId("plain").addEventListener("click", switchView);
    slider.addEventListener("input", () => goTo(slider.valueAsNumber));
    byId("code").addEventListener("scroll", onScroll);
    document.addEventListener("keydown", onKey);
    document.addEventListener("click", onClick);
    window.addEventListener("hashchange", () => showStep(stepInAddress(data.start)));
    showStep(stepInAddress(data.start));
}

start();
