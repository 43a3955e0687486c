// The control-flow graph, with the chosen value's range and the exec regions on it. The blocks stand
// in one column; views/model/flow.h says how the edges run beside it.

const FLOW = {
    width: 480,
    left: 70,
    box: 220,
    height: 40,
    pitch: 58,
    track: 10,
    mostPieces: 3
};

const FLOW_TRACKS = data.edges.reduce((most, {track}) => Math.max(most, track), 0);

/** @typedef {{name: string, span: Span}} FlowBlock */

/** @param {State} state @returns {FlowBlock[]} */
function flowBlocks(state) {
    const headings = Array.from(state.rows).filter(([key]) => key % ROW_KINDS === RowKind.heading);
    return headings.map(([key, row], i) => {
        const end = i + 1 < headings.length ? headings[i + 1][1] : state.rows.size;
        return {name: state.blockName(key), span: [row, end]};
    });
}

/** @param {number} id @param {number} ancestor @returns {boolean} */
function descendsFrom(id, ancestor) {
    return id === ancestor || (data.parents[id] >= 0 && descendsFrom(data.parents[id], ancestor));
}

/** What holds the chosen value at this step: itself, or what was cut from it.
 * @param {View} view */
function chosenPieces({state, chosen}) {
    return state.values()
        .filter(({id, fate}) => chosen && fate !== "split" && descendsFrom(id, chosen.id))
        .map((value) => ({value, spans: state.spans(value.points)}));
}

/** @param {number} index */
function blockTop(index) {
    return index * FLOW.pitch + (FLOW.pitch - FLOW.height) / 2;
}

/** @param {FlowEdge} edge @param {boolean} isLive */
function edgeElement({from, to, route, track}, isLive) {
    const bottom = blockTop(from) + FLOW.height;
    const top = blockTop(to);
    const side = route === "back" ? FLOW.left : FLOW.left + FLOW.box;
    const beside = side + (route === "back" ? -1 : 1) * (track + 0.5) * FLOW.track;
    const d = route === "straight" ? `M${FLOW.left + FLOW.box / 2} ${bottom}V${top}` :
                                     `M${side} ${bottom - 7}H${beside}V${top + 7}H${side}`;
    return svg("path", {class: isLive ? "edge live" : "edge", d, "marker-end": "url(#arrow)"});
}

/** @param {Value[]} pieces @param {View} view */
function pieceLabels(pieces, view) {
    const labels = pieces.slice(0, FLOW.mostPieces).map(({name, place}) => {
        const words = `${shownName(name, view)}${place ? ":" + place : ""} `;
        const style = place ? registerColour(place) : "virtual";
        return svg("tspan", {class: style, "data-value": name}, [words]);
    });
    return pieces.length > FLOW.mostPieces ? [...labels, "…"] : labels;
}

/** What the block does with the chosen value, which is known only for the step's own.
 * @param {number} index @param {View} view */
function blockUses(index, {state, chosen}) {
    const uses = groups(state.entry(Table.uses, 0), 2).find(([block]) => block === index);
    return uses && chosen && chosen.id === state.step.values[0] ? text(uses[1]) : "";
}

/** @param {FlowBlock[]} blocks @param {number} index @param {Value[]} pieces @param {View} view */
function blockElement(blocks, index, pieces, view) {
    const {left: x, box: width, height} = FLOW;
    const y = blockTop(index);
    const {name} = blocks[index];
    const [above, change, below] = view.state.entry(Table.blocks, index).map(text);
    const unrouted = data.edges.filter(({from, route}) => from === index && route === "none");
    const remarks =
        [change, below || (change ? "" : above), ...unrouted.map(({to}) => `→ ${blocks[to].name}`)];
    /** @param {string} region @param {number} half */
    const shade = (region, half) => region ?
        [svg("rect", {class: "region", x, y: y + half * height / 2, width, height: height / 2})] :
        [];
    const remarkX = x + width + (FLOW_TRACKS + 1.5) * FLOW.track;
    return svg("g", {class: "block"}, [
        ...shade(above, 0),
        ...shade(below, 1),
        svg("rect", {class: pieces.length ? "box live" : "box", x, y, width, height, rx: 3}),
        svg("text", {class: "label", x: x + 6, y: y + 11, "data-block": name}, [name]),
        svg("text", {x: x + width - 6, y: y + 11, "text-anchor": "end"}, [blockUses(index, view)]),
        svg("text", {x: x + 6, y: y + 29}, pieceLabels(pieces, view)),
        ...remarks.filter(Boolean).map(
            (words, i) => svg("text", {class: "dim", x: remarkX, y: y + 8 + 13 * i}, [words])),
    ]);
}

/** @param {View} view @returns {Picture} */
function flowPicture(view) {
    const blocks = flowBlocks(view.state);
    const pieces = chosenPieces(view);
    /** @param {number} top @param {number} end */
    const liveWithin = (top, end) =>
        pieces.filter(({spans}) => spans.some(([from, to]) => from < end && to > top))
            .map(({value}) => value);
    const entered = blocks.map(({span: [top]}) => liveWithin(top, top + 0.5).length > 0);
    const shading = "Exec regions are shaded.";
    return {
        box: [0, 0, FLOW.width, blocks.length * FLOW.pitch],
        caption: view.chosen ?
            [
                "Thick lines are where ", nameElement(view.chosen.name, view),
                ` is live. ${shading}`
            ] :
            [shading],
        parts: [
            ...data.edges.filter(({route}) => route !== "none")
                .map((edge) => edgeElement(edge, entered[edge.to])),
            ...blocks.map(({span: [top, end]}, i) =>
                              blockElement(blocks, i, liveWithin(top, end), view)),
        ],
    };
}
