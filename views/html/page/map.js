// The register map: a line for each register, on which position in the code runs left to right.
// Below them are the values that have no register yet.

const MAP = {
    width: 480,
    margin: 52,
    line: 17,
    bar: 13,
    letter: 6.7,
    mostUnplaced: 12,
    mostBars: 20
};

/**
 * @typedef {{span: Span, value?: Value}} Bar Without a value, the code itself names the register.
 * @typedef {{label: string, bars: Bar[], note: string}} MapLine
 */

/** Up to one past the highest in use, since a budget may be hundreds.
 * @param {View} view @returns {MapLine[]} */
function registerLines({state, bank}) {
    const {name, budget} = data.banks[bank];
    /** @type {Bar[][]} */
    const held = [];
    /** @param {number} number @param {number[]} points @param {Value} [value] */
    const hold = (number, points, value) => state.spans(points).forEach(
        (span) => (held[number] = held[number] || []).push({span, value}));
    state.tables[Table.registers].forEach((fields, key) => {
        if (key % BANKS === bank) {
            hold(Math.floor(key / BANKS), fields.slice(1));
        }
    });
    for (const value of state.values().filter((each) => each.bank === bank)) {
        for (const [number, from, to] of groups(state.entry(Table.stays, value.id), 3)) {
            hold(number, [from, to], value);
        }
    }
    const length = Math.max(held.length, Math.min(budget, Math.max(held.length + 1, 8)));
    return Array.from({length}, (_, number) => {
        const reserved = text(state.entry(Table.registers, number * BANKS + bank)[0]);
        const note = reserved && !held[number] ? `reserved: ${reserved}` : "";
        return {label: name[0] + number, bars: held[number] || [], note};
    });
}

/** Those of the step, then the queue; before any round, the first that there are.
 * @param {View} view @returns {MapLine[]} */
function unplacedLines({state, bank, chosen}) {
    const queue = state.entry(Table.queue, 0).slice(1);
    const ids = new Set([chosen ? chosen.id : -1, ...state.step.values, ...queue]);
    if (!queue.length) {
        state.tables[Table.values].forEach((_, id) => ids.add(id));
    }
    return state.values(ids)
        .filter((value) => value.bank === bank && !value.place && value.points.length)
        .slice(0, MAP.mostUnplaced)
        .map((value) => ({
                 label: value.fate,
                 bars: state.spans(value.points).map((span) => ({span, value})),
                 note: "",
             }));
}

/** @param {Span} span @param {View} view */
function mapStretch([from, to], view) {
    const scale = (MAP.width - MAP.margin - 1) / view.state.rows.size;
    return {x: MAP.margin + from * scale, width: Math.max((to - from) * scale, 2)};
}

/** @param {Bar} bar @param {number} y @param {View} view */
function barElement({span, value}, y, view) {
    const {x, width} = mapStretch(span, view);
    const box = svg("rect", {x, width, y: y - MAP.bar / 2, height: MAP.bar, rx: 2});
    if (!value) {
        return svg("g", {class: "dim"}, [svg("title", {}, ["named by the code"]), box]);
    }
    const style = view.chosen && view.chosen.id === value.id ? "chosen" : "range";
    const name = shownName(value.name, view);
    const fits = name.length * MAP.letter + 3 < width;
    return svg("g", {class: value.place ? style : `${style} unplaced`, "data-value": value.name}, [
        svg("title", {}, [name]),
        box,
        ...(fits ? [svg("text", {x: x + 2, y}, [name])] : []),
    ]);
}

/** On a crowded line, those too narrow to click on are one shape, which is far quicker to draw.
 * @param {Bar[]} bars @param {number} y @param {View} view */
function barElements(bars, y, view) {
    const elements = [];
    let d = "";
    for (const bar of bars) {
        const {x, width} = mapStretch(bar.span, view);
        const isChosen = view.chosen && bar.value && bar.value.id === view.chosen.id;
        if (bars.length > MAP.mostBars && width < MAP.bar && !isChosen) {
            d += `M${x.toFixed(1)} ${y}h${width.toFixed(1)}`;
        } else {
            elements.push(barElement(bar, y, view));
        }
    }
    return [svg("path", {class: "range crowd", d, "stroke-width": MAP.bar}), ...elements];
}

/** @param {MapLine} line @param {number} position @param {View} view */
function lineElements({label, bars, note}, position, view) {
    const y = (position + 0.5) * MAP.line;
    return [
        svg("text", {class: /\d/.test(label) ? "physical" : "dim", x: 0, y}, [label]),
        ...(note ? [svg("text", {class: "dim", x: MAP.margin + 2, y}, [note])] : []),
        ...barElements(bars, y, view),
    ];
}

/** @param {number} height @param {View} view */
function blockRuler(height, view) {
    /** @type {Element[]} */
    const marks = [];
    let freeFrom = 0;
    view.state.rows.forEach((row, key) => {
        const {x} = mapStretch([row, row], view);
        if (key % ROW_KINDS === RowKind.heading && x >= freeFrom) {
            const name = view.state.blockName(key);
            marks.push(svg("line", {x1: x, x2: x, y1: 0, y2: height}));
            marks.push(svg("text", {class: "label", x: x + 2, y: MAP.line / 2, "data-block": name},
                           [name]));
            freeFrom = x + name.length * MAP.letter + 4;
        }
    });
    return marks;
}

/** @param {View} view @returns {Picture} */
function registerPicture(view) {
    const {state, chosen} = view;
    const registers = registerLines(view);
    const unplaced = unplacedLines(view);
    const height = (registers.length + unplaced.length + 1.5) * MAP.line;
    const shadows =
        (chosen ? state.spans(chosen.points) : [])
            .map((span) => svg("rect", {class: "shadow", ...mapStretch(span, view), y: 0, height}));
    const waiting = `${state.entry(Table.queue, 0)[0]} in the queue.`;
    const where = chosen && (chosen.place ? ` is in ${chosen.place}. ` : ` is ${chosen.fate}. `);
    return {
        box: [0, 0, MAP.width, height],
        caption: chosen ? [nameElement(chosen.name, view), where + waiting] : [waiting],
        parts: [
            ...shadows,
            ...blockRuler(height, view),
            ...registers.flatMap((line, i) => lineElements(line, i + 1, view)),
            ...unplaced.flatMap((line, i) => lineElements(line, registers.length + i + 1.5, view)),
        ],
    };
}
