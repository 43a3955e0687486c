"use strict";
// The page's data, and its state at one step. views/html/*.c writes the data. The scripts in this
// folder are joined into one, so they share their top-level names.

/**
 * @typedef {number} TextId A position in PageData.texts.
 * @typedef {number[]} Change A table, a key, and the entry's new fields.
 *
 * @typedef {object} Step
 * @property {string} kind
 * @property {string} round
 * @property {TextId} title
 * @property {TextId[]} source Where its value is in the user's source.
 * @property {TextId[]} why
 * @property {TextId[]} plainly The same for a beginner.
 * @property {number[]} values The one that it is about, then its victims or products.
 * @property {Change[]} changes
 * @property {boolean} [approximate]
 *
 * @typedef {object} Passage
 * @property {"heading" | "paragraph" | "code"} kind
 * @property {number} depth
 * @property {string} marker
 * @property {string} text
 *
 * @typedef {object} FlowEdge
 * @property {number} from A block's position.
 * @property {number} to
 * @property {"straight" | "forwards" | "back" | "none"} route
 * @property {number} track
 *
 * @typedef {object} PageData
 * @property {(string | number[])[]} texts A list is a form's TextId, and a number for each tab in it.
 * @property {Step[]} steps
 * @property {number} first The number of steps[0].
 * @property {number} start The step to open at.
 * @property {number} final The allocation's last step, which the page may not hold.
 * @property {TextId} name
 * @property {TextId} command
 * @property {TextId[]} setup
 * @property {TextId[]} origin
 * @property {{name: string, budget: number}[]} banks
 * @property {{severity: number, story: TextId[]}[]} findings
 * @property {number} findingCount
 * @property {Passage[]} lesson
 * @property {[string, string][]} glossary Each term and its meaning.
 * @property {boolean} plain
 * @property {string} picture
 * @property {Record<string, string>} shortNames
 * @property {number[]} parents For each value, the one that it was cut from, or -1.
 * @property {FlowEdge[]} edges
 *
 * @typedef {[number, number]} Span From and to, counted in rows of code.
 *
 * @typedef {object} Value A virtual register.
 * @property {number} id
 * @property {string} name
 * @property {number} bank
 * @property {string} place Its physical register, or "".
 * @property {string} fate
 * @property {number[]} points
 */

/** @type {PageData} */
const data = JSON.parse(byId("data").textContent || "");
const lastStep = data.first + data.steps.length - 1;

// A point is a row's key times ROW_PARTS, plus 0, 1 or 2 for its top, middle or bottom.
const Table = {
    order: 0, // row key: the next row's key
    rows: 1, // row key: mask, text; then an instruction's source, step and formula, or a severity
    pressure: 2, // row key: for each bank, the rise since the instruction above
    values: 3, // value: name, bank, place, fate, then pairs of points
    stays: 4, // value: triples of a register's number and two points
    registers: 5, // number * BANKS + bank: what it is reserved for, then pairs of points
    queue: 6, // 0: its length, then its first values
    // bank: 0, 0, then pairs of a node and its neighbours; or, if there are too many values, their
    // count, how many the step's value meets, and then only nodes
    interference: 7,
    blocks: 8, // block: the exec region at its top, what it does to exec, the region at its bottom
    uses: 9, // 0: pairs of a block and what it does with the step's value
};
const RowKind = {
    heading: 0,
    instruction: 1,
    boundary: 2,
    finding: 3
};
const ROW_KINDS = 4;
const ROW_PARTS = 3;
const BANKS = 3;
const SEVERITIES = ["dim", "warning", "error"];

/** The tables, which move to a step by making or undoing changes. */
class State {
    constructor() {
        /** @type {Map<number, number[]>[]} */
        this.tables = Object.keys(Table).map(() => new Map());
        /** @type {Change[][]} For each step that is made, what undoes it. */
        this.undoings = [];
        /** @type {Map<number, number>} From a row's key to its position, in order. */
        this.rows = new Map();
        this.seek(data.first);
    }

    get number() {
        return data.first + this.undoings.length - 1;
    }

    get step() {
        return data.steps[this.number - data.first];
    }

    /** @param {number} table @param {number} key */
    entry(table, key) {
        return this.tables[table].get(key) || [];
    }

    /** @param {Change[]} changes @returns {Change[]} What undoes them. */
    apply(changes) {
        const undoing = changes.map((change) => {
            const [table, key] = change;
            const before = [table, key].concat(this.entry(table, key));
            this.tables[table].set(key, change.slice(2));
            return before;
        });
        return undoing.reverse();
    }

    /** @param {number} number */
    seek(number) {
        while (this.number < number) {
            this.undoings.push(this.apply(data.steps[this.undoings.length].changes));
        }
        while (this.number > number) {
            this.apply(this.undoings.pop() || []);
        }
        this.rows.clear();
        for (let key = 0; key !== undefined; key = this.entry(Table.order, key)[0]) {
            this.rows.set(key, this.rows.size);
        }
    }

    /** @param {number} key That of a heading. */
    blockName(key) {
        return text(this.entry(Table.rows, key)[1]).replace(":", "");
    }

    /** @param {number[]} points @returns {Span[]} */
    spans(points) {
        /** @param {number} point */
        const position = (point) =>
            (this.rows.get(Math.floor(point / ROW_PARTS)) || 0) + (point % ROW_PARTS) / 2;
        return groups(points, 2).map(([from, to]) => [position(from), position(to)]);
    }

    /** @param {number} id @returns {Value | undefined} */
    value(id) {
        const fields = this.entry(Table.values, id);
        const [name, bank, place, fate] = fields;
        if (!fields.length) {
            return undefined;
        }
        const points = fields.slice(4);
        return {id, name: text(name), bank, place: text(place), fate: text(fate), points};
    }

    /** @param {Iterable<number>} [ids] All by default. @returns {Value[]} */
    values(ids = this.tables[Table.values].keys()) {
        return Array.from(ids).flatMap((id) => this.value(id) || []);
    }
}

/**
 * What is drawn.
 * @typedef {object} View
 * @property {State} state
 * @property {number} bank
 * @property {boolean} plain Whether it is the beginner's view.
 * @property {string} picture
 * @property {Value} [chosen]
 *
 * @typedef {object} Picture
 * @property {number[]} box Its left, top, width and height.
 * @property {(Node | string)[]} caption
 * @property {Element[]} parts
 */

/** @param {TextId} id @returns {string} */
function text(id) {
    const entry = data.texts[id];
    if (!Array.isArray(entry)) {
        return entry;
    }
    let next = 1;
    return (data.texts[id] = text(entry[0]).replace(/\t/g, () => String(entry[next++])));
}

/** @param {number[]} fields @param {number} size */
function groups(fields, size) {
    return Array.from({length: fields.length / size},
                      (_, i) => fields.slice(i * size, (i + 1) * size));
}
