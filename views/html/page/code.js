// The code, with each row's exec mask and pressure, and the chosen value's live range.

const CODE = {
    rowHeight: 18 /* as in page.css */,
    mostRows: 4000,
    nearRows: 200
};
const CODE_TOKEN =
    /(%(?:bb|stack)\.\d+|[%$]\w+|:[a-z]\w+|\b[A-Z][A-Z0-9]*(?:_\w+|[A-Z]{2})\b|\b[a-z][\w-]*|-?\b\d+\b)/;
const FORMULA_TOKEN = /(%?\b(?:bb|stack)\.\d+|%\w+|\$\w+(?:\[\d+:\d+\])?|-?\b\d+(?:\.\d+)?\b)/;
const MIR_FLAG = /^(:|implicit|killed$|dead$|undef$|renamable$|nofpexcept$|early-clobber$)/;

/** @param {string} token @param {View} view */
function codeToken(token, view) {
    if (token[0] === "%") {
        return nameElement(token, view);
    }
    if (token[0] === "$") {
        return span("physical", token);
    }
    if (/^[A-Z]/.test(token)) {
        return span("opcode", token);
    }
    if (/^[-\d]/.test(token)) {
        return span("number", token);
    }
    return MIR_FLAG.test(token) ? span("keyword", token) : token;
}

/** @param {string} token @param {View} view */
function formulaToken(token, view) {
    if (token[0] === "$") {
        return span("physical", token.slice(1));
    }
    return /^[-\d]/.test(token) ? span("number", token) : nameElement(token, view);
}

/** Gives each def the register that its value has by now.
 * @param {string} formula @param {Map<string, string>} places */
function withPlaces(formula, places) {
    return formula.replace(/(%\w+):\$/g,
                           (_, name) => (places.get(name) ? `${name}:$${places.get(name)}` : name));
}

/** @param {number} live @param {number} budget */
function pressureCell(live, budget) {
    const style = live > budget ? "error" : live === budget ? "warning" : "";
    return html("span", {class: "pressure"}, [span(style, live + (live > budget ? "*" : " "))]);
}

/** @param {number} step The one that inserted the row, or 0. @param {View} view */
function insertionMark(step, view) {
    const link = {class: "mark", href: `#step=${step}`, title: `Inserted at step ${step}`};
    return step ? html("a", link, [step === view.state.number ? "»" : "+"]) : span("mark", "");
}

/**
 * What to draw in one row. Rows that are alike share an element from one step to the next.
 * @typedef {object} RowLook
 * @property {number} kind
 * @property {string} mask
 * @property {string} words
 * @property {boolean} [isFormula]
 * @property {string} style Of a remark.
 * @property {number} inserted
 * @property {number} live Negative for none.
 * @property {boolean} inRange
 */

/** @param {View} view @returns {RowLook[]} */
function rowLooks(view) {
    const {state, chosen} = view;
    const spans = chosen ? state.spans(chosen.points) : [];
    /** @type {RowLook[]} */
    const looks = [];
    const places = new Map(view.plain ? state.values().map(({name, place}) => [name, place]) : []);
    let live = 0;
    let lastSource = "";
    state.rows.forEach((row, key) => {
        const kind = key % ROW_KINDS;
        const [mask, words, more, inserted, formula] = state.entry(Table.rows, key);
        const inRange = spans.some(([from, to]) => from < row + 1 && to > row);
        const look =
            {kind, mask: text(mask), words: text(words), style: "", inserted: 0, live: -1, inRange};
        if (kind !== RowKind.instruction) {
            lastSource = kind === RowKind.heading ? "" : lastSource;
            looks.push({...look, style: kind === RowKind.finding ? SEVERITIES[more] : "prologue"});
            return;
        }
        if (text(more) && text(more) !== lastSource) {
            lastSource = text(more);
            const crosses = spans.some(([from, to]) => from <= row && to > row);
            looks.push({...look, kind: -1, words: lastSource, style: "label", inRange: crosses});
        }
        live += state.entry(Table.pressure, key)[view.bank];
        const isFormula = view.plain && text(formula) !== "";
        const spelling = isFormula ? `  ${withPlaces(text(formula), places)}` : look.words;
        looks.push({...look, words: spelling, isFormula, inserted, live});
    });
    return looks;
}

/** @param {RowLook} look @param {View} view */
function rowBody(look, view) {
    if (look.kind === RowKind.heading) {
        return span("line heading", look.words);
    }
    if (look.kind === RowKind.instruction) {
        const tokens = look.isFormula ?
            marked(look.words, FORMULA_TOKEN, (token) => formulaToken(token, view)) :
            marked(look.words, CODE_TOKEN, (token) => codeToken(token, view));
        return html("span", {class: "line"}, tokens);
    }
    return span(`remark ${look.style}`, look.words);
}

/** @param {RowLook} look @param {View} view */
function isFresh(look, view) {
    return look.inserted > 0 && look.inserted === view.state.number;
}

/** @param {RowLook} look */
function isInRange(look) {
    return look.inRange;
}

/** The chosen value's name, if the row may have it.
 * @param {RowLook} look @param {View} view */
function chosenNameIn(look, {chosen}) {
    return chosen && look.words.includes(chosen.name) ? chosen.name : "";
}

/** @param {RowLook} look @param {View} view */
function rowElement(look, view) {
    const shade = isFresh(look, view) ? "fresh" : look.mask.trim() ? "masked" : "";
    return html("div", {class: `row ${shade}`}, [
        span("mask", look.mask),
        look.live < 0 ? span("pressure", "") :
                        pressureCell(look.live, data.banks[view.bank].budget),
        span(look.inRange ? "life live" : "life", ""),
        insertionMark(look.inserted, view),
        rowBody(look, view),
    ]);
}

/** @type {RowLook[]} All rows, at the step on show. */
let codeLooks = [];
/** @type {Map<string, HTMLElement[]>} Their elements, by all that decides how they look. */
let drawnRows = new Map();

/** A huge function has elements only near what is in sight. Any other has all, to be searched. */
function rowsToDraw() {
    if (codeLooks.length <= CODE.mostRows) {
        return [0, codeLooks.length];
    }
    const top = Math.min(Math.floor(byId("code").scrollTop / CODE.rowHeight), codeLooks.length);
    return [Math.max(top - CODE.nearRows, 0), Math.min(top + CODE.nearRows, codeLooks.length)];
}

/** Leaves alone the rows that stay as they are, since a function may have thousands.
 * @param {View} view */
function drawRows(view) {
    const [from, to] = rowsToDraw();
    const spare = drawnRows;
    drawnRows = new Map();
    const rows = codeLooks.slice(from, to).map((look) => {
        const key =
            JSON.stringify([look, chosenNameIn(look, view), isFresh(look, view), view.bank]);
        const row = (spare.get(key) || []).shift() || rowElement(look, view);
        const alike = drawnRows.get(key) || [];
        alike.push(row);
        drawnRows.set(key, alike);
        return row;
    });
    spare.forEach((unused) => unused.forEach((row) => row.remove()));
    const holder = byId("rows");
    holder.style.paddingTop = `${from * CODE.rowHeight}px`;
    let next = holder.firstElementChild;
    for (const row of rows) {
        if (row === next) {
            next = row.nextElementSibling;
        } else {
            holder.insertBefore(row, next);
        }
    }
}

/** @param {View} view */
function drawCode(view) {
    const bank = data.banks[view.bank];
    byId("code-legend").textContent = `with live ${bank.name.toUpperCase()}s, of ${bank.budget}`;
    codeLooks = rowLooks(view);
    byId("rows").style.height = `${codeLooks.length * CODE.rowHeight}px`;
    drawRows(view);
}

/** To the first row that passes the first test that any does. It scrolls the code alone, so that a
 * page in a frame does not move its host.
 * @param {View} view @param {((look: RowLook, view: View) => unknown)[]} tests */
function revealRow(view, ...tests) {
    const row = tests.map((test) => codeLooks.findIndex((look) => test(look, view)))
                    .find((found) => found >= 0);
    const code = byId("code");
    const top = row === undefined ? code.scrollTop : row * CODE.rowHeight;
    if (top < code.scrollTop || top + CODE.rowHeight > code.scrollTop + code.clientHeight) {
        code.scrollTop = top - code.clientHeight / 3;
        drawRows(view);
    }
}
